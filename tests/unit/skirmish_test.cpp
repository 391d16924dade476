// Skirmish's rules, with dice that the test chooses.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mwif_pbem/games/shipped_games.h"
#include "mwif_pbem/games/skirmish/field.h"
#include "mwif_pbem/games/skirmish/kit_files.h"
#include "mwif_pbem/settings/game_ini.h"
#include "tests/support/arena.h"

namespace mwif::test {
namespace {

Charter charter_of(const TempFolder& folder, const std::string& settings, std::size_t players) {
  return read_game_ini(folder.file("game.ini", game_ini("http://127.0.0.1:1",
                                                        each_for_themselves(players), settings)),
                       {})
      .charter(Seat(), {});
}

/// The arena, set up. Anna is the Blues, Boris the Greens, and Chen the Oranges.
class Sandbox {
 public:
  explicit Sandbox(std::size_t players = 2)
      : charter_(charter_of(folder_, with_arena(folder_), players)),
        referee_(referee_of(charter_)) {
    table_ = {&*charter_.ruleset, &charter_.setup, {}, {}};
    for (const SeatTerms& seat : charter_.seats) {
      table_.names.push_back(seat.name);
      table_.powers.push_back(seat.powers);
    }
    take({.step = "first", .round = 1}, {1});
  }

  /// Returns what the referee tells.
  std::string does(const std::string& side, const std::string& typed) {
    Changes changes;
    for (const Command& command : referee_->read_commands(typed)) {
      referee_->take_entry(table_, side, referee_->entry_for(table_, side, command, board_), board_,
                           changes);
    }
    return join(changes.told, ". ");
  }

  void refuses(const std::string& side, const std::string& typed, std::string_view words) {
    const Board before = board_;
    check_refused([&] { does(side, typed); }, words);
    CHECK(board_ == before);
  }

  std::string rolls(int attacker, int defender) {
    return take(referee_->roll_due(board_).value(), {attacker, defender});
  }

  std::string take(const Purpose& purpose, const std::vector<int>& dice) {
    Changes changes;
    referee_->take_throw(table_, {1, Seat(), "Anna", Kind::roll, purpose, Result{{}, "", dice, {}}},
                         board_, changes);
    return join(changes.told, ". ");
  }

  Seats ends(const std::string& side) {
    Changes changes;
    return referee_->finish(table_, side, board_, changes);
  }

  [[nodiscard]] std::int64_t value(const std::string& id, const char* field) const {
    return referee_->describe(table_, *board_.find(id)).at(field).integer();
  }
  [[nodiscard]] std::string fact(const std::string& subject) const {
    return board_.facts().at(subject);
  }
  [[nodiscard]] bool sees(const std::string& side, const std::string& id) const {
    return referee_->seen_by(side, board_).find(id) != nullptr;
  }

 private:
  TempFolder folder_;
  Charter charter_;
  std::unique_ptr<const Referee> referee_;
  Table table_;
  Board board_;
};

TEST_CASE("a piece moves once a turn, as far as its points pay for the ground") {
  Sandbox box;
  box.refuses("Blues", "move 2 G2", "has 5 movement points, and A1 to G2 takes 6");
  box.refuses("Blues", "move 1 D2", "D2 is water, which is impassable");
  box.refuses("Blues", "move 1 A1", "a piece already stands in A1");
  box.refuses("Blues", "move 1 A4", "off the map");
  box.refuses("Blues", "move 3 H2", "the Blues have no piece 3");
  CHECK(box.does("Blues", "move 1 B3") == "Anna's 1st Infantry moves from A2 to B3");
  CHECK(box.value("U1", "movement") == 1);
  box.refuses("Blues", "move 1 C3", "has already moved");
  box.ends("Blues");
  CHECK(box.value("U1", "movement") == 3);
  box.does("Blues", "move U1 to 5, 3");
  CHECK(box.value("U1", "X") == 5);
}

TEST_CASE("an enemy piece bars the way") {
  Sandbox box(3);
  box.does("Blues", "move 1 D1");
  box.does("Greens", "move 4 E1");
  box.refuses("Blues", "move 2 F1", "cannot get from A1 to F1");
}

TEST_CASE("combat goes by skill and type, and a defender in range hits back") {
  Sandbox box;
  box.refuses("Blues", "attack 2 G1", "the Blues see no piece in G1");
  box.does("Blues", "move 2 E1");
  box.refuses("Blues", "attack 2 G1", "weapon range of 1, and G1 is 2 squares away");
  box.ends("Blues");
  box.does("Greens", "move 3 F1; attack 3 2");
  box.refuses("Greens", "move 4 G2", "has not been rolled");
  check_refused([&] { box.ends("Greens"); }, "has not been rolled");
  CHECK(
      box.rolls(6, 8) ==
      "Boris's 3rd Infantry hits (6, needing 6 or less), and the 2nd Armor has 65 health left. "
      "Anna's 2nd Armor hits back (8, needing 8 or less), and the 3rd Infantry has 30 health left");
  box.refuses("Greens", "attack 3 2", "has already attacked");
  check_refused(
      [&] {
        box.take({.step = "combat", .subject = "U3", .round = 2, .dice = Dice{2, 10}}, {1, 1});
      },
      "no attack calls for this roll");
  box.ends("Greens");

  box.does("Blues", "attack 2 F1");
  check_has(box.rolls(9, 7), "misses (9, needing 8 or less). Boris's 3rd Infantry misses (7");
  box.refuses("Blues", "move 2 D1", "a piece moves before it attacks");
}

TEST_CASE("artillery fires from afar, as far as it senses, and cover hides and protects") {
  Sandbox box(3);
  box.does("Oranges", "attack 5 A2");
  CHECK(
      box.rolls(7, 1) ==
      "Chen's 5th Artillery hits (7, needing 7 or less), and the 1st Infantry has 50 health left");
  box.ends("Oranges");
  box.does("Blues", "move 1 B3");
  box.does("Oranges", "move 5 E3");
  CHECK(!box.sees("Oranges", "U1"));
  box.refuses("Oranges", "attack 5 1", "see no piece 1");
  box.ends("Oranges");
  box.does("Oranges", "move 5 D3; attack 5 B3");
  check_has(box.rolls(7, 1), "misses (7, needing 6 or less)");
}

TEST_CASE("a region keeps its owner, and yields what buys a piece for the next turn") {
  Sandbox box;
  box.refuses("Blues", "create infantry", "infantry costs 8 resources, and the Blues have 4");
  box.does("Blues", "move 1 D1; move 2 E1");
  box.ends("Blues");
  CHECK(box.fact("Owner of West") == "Blues");
  box.refuses("Blues", "create infantry F3", "F3 is not in a region of the Blues");
  box.refuses("Blues", "create archer", "\"archer\" is not infantry, armor, air or artillery");
  CHECK(box.does("Blues", "create infantry") ==
        "Anna raises the 5th Infantry in C1, for 8 resources");
  CHECK(box.fact("Resources of the Blues") == "1");
  box.refuses("Blues", "move 5 B1", "can be used from the next turn");
  box.does("Blues", "move 2 F2");
  CHECK(box.fact("Owner of East") == "Greens");
  box.ends("Blues");
  box.does("Blues", "move 5 B1");

  box.does("Greens", "move 3 E3; move 4 E1");
  box.ends("Blues");
  CHECK(box.fact("Owner of East") == "Blues");
  CHECK(box.fact("Resources of the Blues") == "16");
}

TEST_CASE("a player with no pieces is out, and both can go in one fight") {
  Sandbox box;
  const auto duel = [&](const std::string& typed, int die, int rounds) {
    std::string told;
    for (int round = 0; round < rounds; ++round) {
      CHECK(box.ends("Blues").empty());
      box.does("Blues", typed);
      told = box.rolls(die, die);
    }
    return told;
  };
  box.does("Blues", "move 2 F1; move 1 D3");
  box.does("Greens", "move 3 E3");
  check_has(duel("attack 2 4", 1, 2), "the 4th Armor is destroyed");
  CHECK(box.value("U2", "health") == 0);
  check_has(duel("attack 1 3", 1, 2), "Boris has been eliminated. Anna has been eliminated");
  box.refuses("Blues", "create infantry", "a player with no pieces is out");
  CHECK(box.ends("Blues") == Seats{Seat(0), Seat(1)});
}

TEST_CASE("a batch moves a piece before it attacks, whatever their order") {
  Sandbox box;
  check_has(box.does("Blues", "attack 2 G1 move B2t F1"),
            "moves from A1 to F1. Anna's 2nd Armor attacks");
  box.refuses("Blues", "mvoe 1 B2", "Did you mean move?");
  box.refuses("Blues", "move B2 C2", "\"B2\" is not a piece's number");
  box.refuses("Blues", "move 1", "names no square");
}

TEST_CASE("the shipped maps are even, and seat six") {
  const TempFolder folder;
  const Charter charter = charter_of(folder, "rules = skirmish", 6);
  CHECK(remarks_on_rules(charter) == Strings());
  const auto kit = decode<skirmish::Kit>(charter.referee.value().data);
  CHECK(kit.maps.size() == 2);
  for (const skirmish::Map& map : kit.maps) {
    const auto opposite = [&](skirmish::Square square) {
      return skirmish::Square{map.width() + 1 - square.x, map.height() + 1 - square.y};
    };
    for (const skirmish::Square square : map.squares()) {
      CHECK(map.symbol_at(square) == map.symbol_at(opposite(square)));
    }
    for (const skirmish::StartingPiece& piece : map.armies) {
      const auto twin =
          std::ranges::find(map.armies, opposite(piece.square), &skirmish::StartingPiece::square);
      REQUIRE(twin != map.armies.end());
      CHECK(
          (twin->type == piece.type && twin->army == piece.army + (piece.army % 2 == 1 ? 1 : -1)));
    }
  }
  check_has(join(remarks_on_rules(charter_of(folder, with_arena(folder), 2))),
            "the founder's own maps or armies");
  check_refused([&] { charter_of(folder, "rules = skirmish\nmax_players = 7", 2); },
                "Skirmish is for 2 to 6 players");
  check_refused([&] { charter_of(folder, "rules = skirmish\nmap = lake", 2); },
                "Did you mean lakes?");
  check_refused([&] { charter_of(folder, with_arena(folder), 4); }, "has no army 4");
}

TEST_CASE("a faulty map, army or value is refused with its line") {
  const std::string pieces(shipped_file("skirmish/pieces.yaml"));
  const skirmish::Values values = skirmish::read_values(pieces, "p.yaml");
  const std::string good =
      "[terrain]\n..f~\n.^..\n[regions]\nAABB\nAAB.\n[names]\nA, West, 1\nB, East, 2\n";
  const auto map_of = [&](const std::string& text) {
    return skirmish::read_map(values, "m", text, "m.map");
  };
  CHECK(encode(map_of("My map\n[Terrain]\n. . f ~  # lake\n.,^,.,.\n\n[ REGIONS "
                      "]\naabb\nAAB.\n[names]\nA;West;1\nb\tEast\t2\n")) == encode(map_of(good)));
  for (const auto& [from, to, words] : std::vector<std::array<const char*, 3>>{
           {".^..", ".^.", "m.map:3: this row has 3 squares"},
           {"..f~", "..x~", R"(m.map:2: "..x~" holds "x")"},
           {"AAB.", "AAC.", "m.map:6: the region \"C\" has no line"},
           {"East, 2", "East, many", "m.map:9: \"many\" is not a whole number"},
           {"AAB.\n", "", "[regions] has 1 row"},
           {"[names]", "[nmaes]", "Did you mean names?"}}) {
    check_refused([&, text = edited(good, from, to)] { static_cast<void>(map_of(text)); }, words);
  }
  for (const auto& [text, words] : std::vector<std::array<const char*, 2>>{
           {"army type square\n1 armor D1", "a.txt:2: D1 is water"},
           {"1, armor, A1\n2, air, a1", "a.txt:2: two pieces start in A1"},
           {"1, amror, A1", "Did you mean armor?"},
           {"1, armor, E1", "E1 is off the map"},
           {"one, armor, A1", "\"one\" is not a whole number"}}) {
    check_refused(
        [&, given = text] {
          skirmish::Map map = map_of(good);
          skirmish::read_armies(values, given, "a.txt", map);
        },
        words);
  }
  check_refused(
      [&] { static_cast<void>(skirmish::read_values(edited(pieces, "air: 25, ", ""), "p.yaml")); },
      "p.yaml:16: infantry has no damage for \"air\"");
}

}  // namespace
}  // namespace mwif::test
