// What the founder or a player of another game writes: a rules file, Skirmish's files, and
// commands.

#include "common/platform/text_file.h"
#include "mwif_pbem/games/skirmish/commands.h"
#include "mwif_pbem/games/skirmish/drawing.h"
#include "mwif_pbem/games/skirmish/kit_files.h"
#include "mwif_pbem/games/skirmish/umpire.h"
#include "mwif_pbem/rulebook/outline.h"
#include "mwif_pbem/rulebook/review.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

using skirmish::Kit;

/// An input's first byte says which kind of text the rest is.
enum class Written : std::uint8_t { rules, values, map, armies, typed, batch, kit };
constexpr int kinds_written = 7;

std::string skirmish_file(const std::string& name) {
  return std::string(shipped_file("skirmish/" + name));
}

const Kit& usual_kit() {
  static const Kit kit = [] {
    Kit made{{}, skirmish::read_values(skirmish_file("pieces.yaml"), "pieces"), {}};
    made.maps.push_back(
        skirmish::read_map(made.values, "lakes", skirmish_file("maps/lakes.map"), "map"));
    skirmish::read_armies(made.values,
                          "1 armor E2\n1 air A1\n1 artillery D2\n2 infantry G2\n2 armor F2",
                          "armies", made.maps.front());
    made.values.resources = 20;
    return made;
  }();
  return kit;
}

const Json& usual_commands() {
  static const Json typed =
      "attack 1 F2; move 2 G1 attack 2 4; attack 3 (6, 2)\ncreate infantry; buy armor at F1";
  return typed;
}

void skirmish_with(const Kit& kit, const Json& given) {
  static const Ruleset ruleset = read_rulebook(skirmish_file("rules.yaml"), "rules").ruleset;
  const Table table{&ruleset, nullptr, {"Anna", "Boris"}, {{"Blues"}, {"Greens"}}};
  check_kit(kit, 2);
  Board board;
  Changes changes;
  const auto roll = [&](const Purpose& purpose) {
    must("a roll that is due is taken", [&] {
      skirmish::Umpire(kit, table, "Blues", board, changes)
          .take(Throw{1, Seat(), "Anna", Kind::roll, purpose, Result{{}, "", {1, 1}, {}}});
    });
  };
  roll({.step = skirmish::map_step});
  roll({.step = skirmish::first_step});
  for (const Command& command : skirmish::read_commands(given)) {
    const Board before = board;
    if (!passes([&] {
          skirmish::Umpire(kit, table, "Blues", board, changes)
              .take(entry_for(skirmish::Field(kit, board), "Blues", command));
        })) {
      expect(board == before, "a refused command changes nothing");
    } else if (const skirmish::Field field(kit, board); field.attacker() != nullptr) {
      roll(combat_roll(*field.attacker()));
    }
  }
  must("a turn can be ended and drawn", [&] {
    static_cast<void>(skirmish::Umpire(kit, table, "Blues", board, changes).finish());
    const skirmish::Field field(kit, board);
    return join(map_lines(field, table, nullptr)) + map_svg(field, table);
  });
  expect(Board::parse(board.text()) == board, "a board is read back as it was");
  board.undo(changes);
  expect(board == Board(), "all can be undone");
}

Strings game_seeds() {
  const auto seed = [](Written kind, const std::string& text) {
    return static_cast<char>(kind) + text;
  };
  return {
      seed(Written::rules, example("take-turns.yaml")),
      seed(Written::rules, skirmish_file("rules.yaml")),
      seed(Written::rules, read_text_file(Path(MWIF_SOURCE) / "tests/games/third_ruleset.yaml")),
      seed(Written::values, skirmish_file("pieces.yaml")),
      seed(Written::map, skirmish_file("maps/passes.map")),
      seed(Written::armies, skirmish_file("maps/lakes.armies")),
      seed(Written::typed, usual_commands().string()),
      seed(
          Written::batch,
          R"([{"unitId":1,"action":"attack","X":6,"Y":2},{"unitId":2,"action":"move","X":4,"Y":4},{"action":"create","type":"air"}])"),
      seed(Written::kit, encode(usual_kit()))};
}

void run_game(ByteView input) {
  const auto kind = static_cast<Written>(
      input.empty() ? 0 : static_cast<unsigned char>(input.front()) % kinds_written);
  const std::string text = decode_text(input.substr(input.empty() ? 0 : 1));
  Kit kit = usual_kit();
  skirmish::Map& map = kit.maps.front();
  Json commands = usual_commands();
  switch (kind) {
    case Written::rules: {
      const Rulebook book = read_rulebook(text, "rules");
      must("rules that are taken can be reviewed and shown", [&] {
        return review(book).size() + outline(book.ruleset).size() +
               as_graphviz(book.ruleset).size();
      });
      return;
    }
    case Written::values:
      kit.values = skirmish::read_values(text, "pieces");
      break;
    case Written::map:
      map = skirmish::read_map(kit.values, "map", text, "map");
      map.armies = usual_kit().maps.front().armies;
      break;
    case Written::armies:
      map.armies.clear();
      skirmish::read_armies(kit.values, text, "armies", map);
      break;
    case Written::typed:
      commands = text;
      break;
    case Written::batch:
      commands = Json::parse(text);
      break;
    case Written::kit:
      kit = from_json<Kit>(Json::parse(text));
      break;
  }
  skirmish_with(kit, commands);
}

}  // namespace

Target games_target() { return {"games", game_seeds, run_game}; }

}  // namespace mwif::fuzz
