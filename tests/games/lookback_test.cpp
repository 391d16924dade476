#include "tests/support/world.h"

namespace mwif::test {
namespace {

std::string place_of(const Json& board, std::string_view id) {
  for (const Json& unit : board.at("units").items()) {
    if (unit.at("id").string() == id) {
      return unit.at("place").string() + " " + unit.at("state").string();
    }
  }
  return "absent";
}

Strings codes_in(const Player& player, Strings filters) {
  filters.insert(filters.begin(), "log");
  Strings codes;
  const Json log = player.json(filters);
  for (const Json& line : log.at("lines").items()) {
    codes.push_back(line.at("code").string());
  }
  return codes;
}

/// Anna takes Lodz in impulse 1 (E15 to E24). Boris sails in impulse 2, which is still his draft.
struct TwoImpulses {
  TwoImpulses() {
    game.begin_impulse();
    anna.does({"add", "ULMv, P1, Guderian, H2010, H2011"});
    anna.does({"roll", "land-combat", "--for", "H2012"});
    anna.does({"add", "--together", "LCUX, Poland, U301, Lodz, Force pool",
               "LCAd, Germany, 1, U199, Yes, H2011, Lodz"});
    anna.does({"add", "Fort, Germany, Lodz"});
    digest = boris.does({"receive", game.end_impulse("Anna")});
    game.begin_reply();
    boris.does({"add", "UJTF, 1, Hood", "TFMv, 1, Scapa Flow, North Sea, 5, 4, 3, 2, 2, 1"});
  }

  Daemon daemon;
  Game game{daemon.url(), cast_of(2), with_example_units()};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  std::string digest;
};

TEST_CASE_FIXTURE(TwoImpulses, "the log reads in words and can be filtered") {
  check_has(digest, "  E18 Germany moves U199 (Guderian) from H2010 to H2011\n  Roll #6: Anna");
  check_has(digest, "E22 Germany builds a fort in H2012 (Lodz) (added after roll #6)");
  const std::string log = boris.does({"log"});
  check_has(log, "Sep/Oct 1939 impulse 1, L1 Land action, by Anna\n  E18    Germany moves U199");
  check_has(log, "Your draft (the numbers are provisional)\n  E27    U410 (Hood) joins TF1");
  check_lacks(anna.does({"log"}), "Hood");
  CHECK(codes_in(boris, {"--unit", "guderian"}) == Strings{"ULMv", "LCAd"});
  CHECK(codes_in(boris, {"--unit", "410"}) == Strings{"UJTF", "TFMv"});
  CHECK(codes_in(boris, {"--player", "CW"}) == Strings{"Done", "Done", "UJTF", "TFMv"});
  CHECK(codes_in(boris, {"--turn", "sep/oct 1939", "--impulse", "1", "--code", "roll"}).size() ==
        3);
  CHECK(codes_in(boris, {"--turn", "2"}).empty());
  CHECK(codes_in(boris, {"--flagged"}).empty());
  CHECK(boris.does({"log", "--csv", "--from", "E20", "--to", "21"}) ==
        "E20, LCUX, T8, Poland, U301, H2012, Force pool\nE21, LCAd, T8, Germany, 1, U199, Yes, "
        "H2011, H2012\n");
  check_fails(boris.tries({"log", "--unit", "Guderain"}), 1, "Did you mean Guderian?");
  check_fails(boris.tries({"log", "--turn", "Sep/Oct 1938"}), 1, "is not a turn of this game");
  check_fails(boris.tries({"log", "--player", "Ana"}), 1, "Did you mean Anna?");
  check_has(boris.does({"codes", "rail"}), "Rail, Country, Unit, Old location, New location");
}

TEST_CASE_FIXTURE(TwoImpulses, "the board and the replay go to any entry and change nothing") {
  const std::string before = boris.snapshot();
  const Json now = boris.json({"board"});
  CHECK(place_of(now, "U199") == "H2012 disrupted");
  CHECK(place_of(now, "U410") == "North Sea ready");
  CHECK(now.at("facts").at("H2012 (Lodz)").string() == "fortified by Germany");
  CHECK(place_of(anna.json({"board"}), "U410") == "Scapa Flow ready");
  CHECK(place_of(boris.json({"board", "--at", "0"}), "U199") == "H2010 ready");
  CHECK(place_of(boris.json({"board", "--at", "E19"}), "U301") == "H2012 ready");
  check_has(boris.does({"board", "--at", "20"}), "after E21, which ends E20's transaction");
  CHECK(boris.json({"board", "--at", "28"}).text() == now.text());
  CHECK(boris.json({"board", "--owner", "allies", "--place", "force pool"})
            .at("units")
            .items()
            .size() == 1);
  check_fails(boris.tries({"board", "--at", "29"}), 1, "the log ends at E28");

  const Json back = boris.json({"replay", "--turn", "1", "--back"});
  CHECK(back.at("entry").integer() == 14);
  CHECK(back.at("units").text() == boris.json({"board", "--at", "0"}).at("units").text());
  const Json first = boris.json({"replay", "--impulse", "1"});
  CHECK(first.at("units").text() == anna.json({"board"}).at("units").text());
  check_has(boris.does({"replay", "--from", "21", "--to", "21"}),
            "U301 (Lodz Army): H2012 (Lodz) -> Force pool, destroyed");
  check_has(boris.does({"replay", "--from", "18", "--to", "17"}),
            "U199 (Guderian): H2011 -> H2010");
  check_has(boris.does({"replay"}), "TF1: Scapa Flow -> North Sea");
  check_lacks(boris.does({"replay"}), "Guderian");
  check_fails(boris.tries({"replay", "--impulse", "3"}), 1, "no entries in that stretch");
  CHECK(boris.snapshot() == before);
}

TEST_CASE_FIXTURE(TwoImpulses, "a named save stays out of the log and catches up from it") {
  const Json save = anna.json({"save", "After Lodz"}).at("save");
  CHECK(save.at("entry").integer() == 24);
  CHECK(save.at("log").string() == anna.status("game"));
  check_fails(boris.tries({"save", "mine", "--at", "28"}), 1, "the shared log ends at E26");
  anna.does({"receive", game.end_impulse("Boris")});
  game.check_same_log();
  check_has(anna.does({"save"}), "After Lodz: at E24, 6 entries behind");
  CHECK(place_of(anna.json({"board", "--save", "after lodz"}), "U410") == "Scapa Flow ready");
  CHECK(codes_in(anna, {"--since", "After Lodz"}).size() == 6);
  CHECK(place_of(anna.json({"save", "After Lodz", "--catch-up"}), "U410") == "North Sea ready");
  check_has(anna.does({"save", "After Lodz", "--catch-up"}), "is up to date, at E30");
  check_fails(anna.tries({"board", "--save", "After Lods"}), 1, "Did you mean After Lodz?");
  anna.does({"save", "After Lodz", "--delete"});
  CHECK(anna.json({"save"}).at("saves").items().empty());
}

TEST_CASE_FIXTURE(TwoImpulses, "add refuses what does not fit the board and undo gives it back") {
  const std::string before = boris.log();
  const Path file = boris.machine().file(
      "moves.csv", "ULMv, P2, U302, Warsaw, H2014\nULMv, P2, U301, Lodz, H2014\n");
  check_fails(boris.tries({"add", "--file", file}), 1,
              "moves.csv:2: U301 (Lodz Army) is destroyed and in Force pool, not H2012 (Lodz)");
  check_fails(boris.tries({"add", "Move, USSR, U199, Lodz, H1"}), 1,
              "belongs to the Axis, not the Allies");
  check_fails(boris.tries({"add", "Move, CW, Hood, Scapa Flow, H1"}), 1, "is in North Sea");
  CHECK(boris.log() == before);
  boris.does({"undo"});
  boris.does({"add", "Move, CW, Hood, Scapa Flow, H1"});
  boris.does({"roll", "land-combat", "--for", "H2012"});
  check_has(boris.tries({"add", "ULMv, P2, U302, Warsaw, H2014"}).err,
            "The others will see it flagged");
  const Json received = anna.json({"receive", game.end_impulse("Boris")});
  CHECK(received.at("flagged").items().at(0).at("flags").items().at(0).at("kind").string() ==
        "late");
  CHECK(place_of(anna.json({"board"}), "U302") == "H2014 ready");
}

TEST_CASE("a digest counts a long run of moves and picks out what befalls the reader") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), with_example_units());
  game.begin_impulse();
  Strings add = {"add", "Sunk, CW, Hood, Scapa Flow, Force pool"};
  for (int unit = 1; unit <= 40; ++unit) {
    add.push_back("ULMv, P1, U" + std::to_string(unit) + ", H1, H2");
  }
  game["Anna"].does(add);
  game["Anna"].does({"add", "Note, and then"});
  add = {"add"};
  for (int unit = 601; unit <= 640; ++unit) {
    add.push_back("LCDi, France, U" + std::to_string(unit));
  }
  game["Anna"].does(add);
  const std::string digest = game["Boris"].does({"receive", game.end_impulse("Anna")});
  check_has(digest,
            "E18 U410 (Hood) of Commonwealth is sunk in Scapa Flow\n  40 other entries: a land "
            "unit moves (40). See `mwif-pbem log --from 18 --to 58`");
  check_has(digest, "Anna finishes W3: land");
  check_has(digest, "11 more entries change your side's units");
}

TEST_CASE("sealed packets that clash give every player the same log and board") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.reach_production();
  boris.does({"add", "Buil, USSR, U9, Force pool, Spiral", "Buil, USSR, U10, Force pool, Spiral"});
  boris.does({"draw", "building-units", "--from", "a,b,c"});
  boris.does({"done"});
  game.deliver(boris);
  check_has(boris.does({"log"}), "Your sealed moves");
  CHECK(place_of(boris.json({"board"}), "U9") == "Spiral ready");
  CHECK(place_of(anna.json({"board"}), "U9") == "absent");
  check_lacks(anna.does({"replay", "--turn", "1"}), "U10");

  anna.does({"add", "Buil, Germany, U9, Force pool, Berlin"});
  const std::string flag =
      "Flagged: it has no effect, since U9 belongs to the Axis, not the Allies";
  check_has(anna.does({"done"}), flag);
  anna.does({"roll", "initiative", "--set", "axis=0", "--set", "allies=0"});
  Strings receive = {"receive"};
  std::ranges::copy(anna.new_emails(), std::back_inserter(receive));
  check_has(boris.does(receive), flag);
  game.check_same_log();
  CHECK(anna.does({"log"}) == boris.does({"log"}));
  CHECK(anna.does({"board"}) == boris.does({"board"}));
  CHECK(place_of(boris.json({"board"}), "U9") == "Berlin ready");
  CHECK(place_of(boris.json({"board"}), "U10") == "Spiral ready");
  CHECK(contents(anna.json({"export"}).at("csv").string()) ==
        contents(boris.json({"export"}).at("csv").string()));
}

}  // namespace
}  // namespace mwif::test
