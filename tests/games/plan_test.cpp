#include <csignal>

#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

/// Anna has finished impulse 1, and plans while Boris moves.
struct Waiting {
  Waiting() {
    game.begin_impulse();
    boris.does({"receive", game.end_impulse("Anna")});
    anna.does({"plan", "add", "ULMv, P2, Zhukov, H2020, H2019", "ULMv, P1, Guderian, H2010, H2011",
               "ULMv, P1, Guderian, H2011, Nowhere", "ULMv, P1, U200, H2010, H2009",
               "Buil, Germany, U250, Force pool, Spiral"});
  }

  /// Boris throws U200 back, and control returns to Anna's land action.
  void boris_moves() const {
    game.begin_reply();
    boris.does({"add", "ULMv, P2, Zhukov, H2020, H2021", "LCRe, Germany, U200, H2010, Berlin"});
    anna.does({"receive", game.end_impulse("Boris")});
    game.begin_impulse();
  }

  Daemon daemon;
  Game game{daemon.url(), cast_of(2), with_example_units()};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(Waiting, "a plan moves either side on a scratch board with no server") {
  daemon.stop(SIGTERM);
  check_has(anna.does({"plan"}),
            "  1. Guess: USSR moves U500 (Zhukov) from H2020 to H2019\n  2. Germany moves");
  check_has(anna.does({"plan", "board", "--unit", "Zhukov"}), "H2019");
  check_has(anna.does({"board", "--unit", "Zhukov"}), "H2020");
  game.check_same_log();
  check_fails(anna.tries({"plan", "add", "Note, first", "ULMv, P1, Guderian, H2010, H1"}), 1,
              "is in Nowhere, not H2010");
  check_fails(anna.tries({"plan", "add", "ULMv, P2, Zhukov, H2020, H1"}), 1,
              "is in H2019, not H2020");
  check_fails(anna.tries({"plan", "add", "PAAR, MWIF, 10"}), 1, "a roll cannot be planned");
  check_fails(anna.tries({"plan", "yes"}), 1, "Boris is due");
  check_fails(anna.tries({"plan", "undo", "6"}), 1, "your plan has 5 moves");
  anna.does({"plan", "undo", "2"});
  check_has(anna.does({"plan"}), "No longer valid: U199 (Guderian) is in H2010, not H2011");
  CHECK(anna.json({"plan", "clear"}).at("removed").integer() == 4);
  check_has(anna.does({"plan"}), "Your plan is empty");
}

TEST_CASE_FIXTURE(Waiting, "planned moves are offered one at a time and the rest never leaves") {
  boris_moves();
  check_has(anna.does({"status"}), "Your plan has 3 moves for this phase");
  check_has(anna.does({"plan"}), "1 guess is gone");
  CHECK(anna.json({"plan", "review"}).at("next").at("entries").text() ==
        R"(["ULMv, P1, U199, H2010, H2011"])");
  check_has(anna.does({"plan", "yes"}), "from H2011 to Nowhere");
  check_has(anna.does({"plan", "no"}),
            "No longer valid: U200 (4th Army) is in H2008 (Berlin), not H2010");
  check_fails(anna.tries({"plan", "yes"}), 1, "is no longer valid");
  check_has(anna.does({"plan", "no"}), "no further move for this phase. 1 move waits for another.");
  check_fails(anna.tries({"plan", "yes"}), 1, "no move for this phase");
  const Path email = game.end_impulse("Anna");
  boris.does({"receive", email});
  check_has(boris.log(), "P1, U199, H2010, H2011");

  // The server keeps only what a packet holds, and the packets are all that the email carries.
  const Bundle bundle = DishonestClient(boris).open(email);
  REQUIRE(!bundle.cargo.packets.empty());
  for (const char* planned : {", Nowhere", ", Spiral", ", H2019"}) {
    for (const auto& [serial, packet] : bundle.cargo.packets) {
      check_lacks(packet, planned);
    }
    for (const Path& folder : {anna.folder(), boris.folder(), daemon.data()}) {
      for (const Path& file : files_in(folder)) {
        check_lacks(contents(file), planned);
      }
    }
  }
}

TEST_CASE_FIXTURE(Waiting, "on a terminal the review asks yes or no for each move") {
  boris_moves();
  check_has(anna.on_terminal({"plan", "review"}, "what\ny\nq\n"), "The rest stays in your plan");
  const std::string rest = anna.on_terminal({"plan", "review"}, "n\ny\n");
  check_has(rest, "Drop it?");
  check_has(rest, "1 move waits for another");
  CHECK(anna.log().ends_with(", P1, U199, H2010, H2011\n"));
}

TEST_CASE("a planned move waits for an earlier one of its unit") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  anna.does({"plan", "add", "ULMv, P1, U1, H1, H2", "Move, Germany, U1, H2, H3",
             "Move, Germany, U2, H1, H2"});
  check_has(anna.does({"plan", "review"}), "3 moves wait for another");
  game.begin_impulse("air");
  check_has(anna.does({"plan", "yes"}),
            "Added: Germany moves U2 from H1 to H2\nYour plan has no further move");
}

TEST_CASE("planned production waits for the production phase") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& boris = game["Boris"];
  boris.does({"plan", "add", "--together", "Buil, USSR, U1, Force pool, Spiral", "Note, 5 BP"});
  game.reach_production();
  check_has(boris.does({"status"}), "Your plan has 1 move for this phase");
  boris.does({"plan", "yes"});
  CHECK(boris.json({"undo"}).at("entries").items().size() == 2);
}

}  // namespace
}  // namespace mwif::test
