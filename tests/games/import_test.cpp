#include "tests/support/world.h"

namespace mwif::test {
namespace {

struct Importing {
  Importing() { game.begin_impulse(); }

  /// How many entries the file adds.
  [[nodiscard]] std::size_t added(const std::string& text,
                                  const std::string& name = "game.log") const {
    return anna.json({"add", "--file", anna.machine().file(name, text)})
        .at("entries")
        .items()
        .size();
  }

  /// Both finish an impulse, and Anna is in her next land action.
  void go_round(const Strings& boris_adds) const {
    boris.does({"receive", game.end_impulse("Anna")});
    game.begin_reply();
    for (const std::string& entry : boris_adds) {
      boris.does({"add", entry});
    }
    anna.does({"receive", game.end_impulse("Boris")});
    game.begin_impulse();
  }

  Daemon daemon;
  Game game{daemon.url(), cast_of(2)};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(Importing, "a growing log adds only what is new") {
  std::string log = "E1, Mode, PBEM, 2026-01-01, 10:00, Anna\nE2, ULMv, T1, P1, U1, H1, H2\n";
  CHECK(added(log) == 1);
  CHECK(added(log) == 0);
  anna.does({"add", "Note, typed by hand"});
  anna.does({"roll", "9.6/X.4", "--for", "H3"});
  log += "E3, ULMv, T2, P1, U1, H2, H1\nE4, ULMv, T3, P1, U1, H1, H2\n";
  CHECK(added(log, "renamed.log") == 2);
  anna.does({"undo"});
  CHECK(added(log) == 1);

  go_round(
      {"ULMv, P2, U9, H8, H7", "Reor, USSR", "Reor, China", "Note, not in the game's own log"});
  log += "E5, ULMv, T4, P2, U9, H8, H7\nE6, ULMv, T5, P1, U1, H2, H1\n";
  const std::string before = anna.log();
  check_fails(anna.tries({"add", "--file",
                          anna.machine().file("game.log", log + "E7, ULMv, T6, P1, U1\n")}),
              1, "game.log:7: ULMv takes 4 fields");
  CHECK(anna.log() == before);
  CHECK(added(log) == 1);
  CHECK(anna.log().ends_with(", P1, U1, H2, H1\n"));
  // The tool's own log is such a file too.
  CHECK(added(anna.log() + "Note, =1+1\n") == 1);
  CHECK(added(anna.log()) == 0);
}

TEST_CASE_FIXTURE(Importing, "a file with no numbers can grow or be new each time") {
  const std::string there_and_back = "ULMv, P1, U1, H1, H2\nULMv, P1, U1, H2, H1\n";
  CHECK(added(there_and_back) == 2);
  CHECK(added(there_and_back + "Note, a\n") == 1);
  go_round({});
  CHECK(added(there_and_back + "Note, a\nNote, b\n") == 1);
  go_round({});
  // The same first move in a later impulse is a move like any other.
  CHECK(added("ULMv, P1, U1, H1, H2\nNote, c\n") == 2);
  CHECK(added("Note, d\n") == 1);
  const Path again = anna.machine().file("note.txt", "Note, d\n");
  check_has(anna.does({"add", "--file", again}),
            "Nothing is new. To add them all the same, use --all.");
  check_has(anna.does({"add", "--file", again, "--all"}), "Added: Note, d");
}

TEST_CASE_FIXTURE(Importing, "a file is not skipped by chance or added twice after a correction") {
  anna.does({"add", "Reor, Germany", "LCDi, Germany, U1"});
  CHECK(added("1, Reor, Germany\n2, Note, draft\n3, LAtU, Germany, U1\n") == 3);
  const std::string corrected = "1, Reor, Germany\n2, Note, final\n3, LAtU, Germany, U1\n";
  check_fails(anna.tries({"add", "--file", anna.machine().file("game.log", corrected)}), 1,
              "game.log:2: this is not what was added");
  anna.does({"undo"});
  anna.does({"undo"});
  CHECK(added(corrected) == 2);
}

TEST_CASE("a growing log can have a sealed phase in another order than the record log") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.end_first_turn();
  std::string log = "ULMv, P2, U9, H8, H7\n";
  boris.does({"add", "--file", boris.machine().file("game.log", log)});
  anna.does({"add", "Move, Germany, U1, H1, H2"});
  for (Player* player : {&anna, &boris, &anna}) {
    player->does({"done"});
    game.deliver(*player);
  }
  log += "Move, Germany, U1, H1, H2\nNote, new\n";
  check_has(boris.does({"add", "--file", boris.machine().file("game.log", log)}),
            "game.log:2.\nAdded: Note, new\n");
}

TEST_CASE_FIXTURE(Importing, "a log saved in any encoding adds the same entries") {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string("Move\tgermany\t1\tK\xF6ln\t2\r\n")) {
    utf16 += {c, '\0'};
  }
  for (const std::string& text : {std::string("\xEF\xBB\xBFMove, Germany, U1, Köln, H2\r\n"),
                                  std::string("Moves\r\rMove;GERMANY;1;K\xF6ln;2;;\r"), utf16}) {
    CHECK(
        anna.json({"add", "--file", anna.machine().file("moves.csv", text)}).at("entries").text() ==
        R"(["Move, Germany, U1, Köln, H2"])");
    anna.does({"undo"});
  }
}

}  // namespace
}  // namespace mwif::test
