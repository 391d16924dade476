#include "tests/support/world.h"

namespace mwif::test {
namespace {

constexpr const char* quick = "setup = none\npace = quick\nturns = 2\noptions = 46";

/// Plays on from the email that has ended the impulses. Returns how many more there are until the
/// next turn has begun.
std::size_t emails_to_next_turn(const Game& game) {
  std::size_t emails = 0;
  for (bool moved = true; moved;) {
    moved = false;
    for (const auto& player : game.players()) {
      for (Json now = player->json({"status"}); !now.at("next").items().empty();
           now = player->json({"status"})) {
        if (now.at("phase").string() == "W1") {
          return emails;
        }
        player->does(from_json<std::vector<Strings>>(now.at("next")).front());
        emails += game.deliver(*player).size();
        moved = true;
      }
    }
  }
  FAIL("nobody has the move");
  return emails;
}

TEST_CASE_FIXTURE(InProcess, "the quick end of a turn takes 4 emails at most, or 8 with four") {
  const Daemon daemon;
  for (const int players : {2, 4}) {
    for (const bool allies_end : {false, true}) {
      const Game game(daemon.url(), cast_of(players), quick);
      Player& last = game[allies_end ? "Boris" : "Anna"];
      game.begin_impulse("pass");
      if (allies_end) {
        game["Anna"].does({"done", "--for-side"});
        game["Anna"].does({"roll", "12", "--set", "needs=0"});
        game.deliver(game["Anna"]);
        game.begin_reply();
      }
      last.does({"done", "--for-side"});
      last.does({"roll", "12", "--set", "needs=10"});
      last.does({"roll", "partisans"});
      last.does({"done", "--choose", "partisans"});
      if (!allies_end) {
        last.does({"done"});
      }
      const std::vector<Path> ending = game.deliver(last);
      REQUIRE(ending.size() == 1);
      check_has(contents(ending.front()), "E1: Sep/Oct 1939 has ended");
      const std::size_t emails = emails_to_next_turn(game);
      MESSAGE(players, " players: ", emails, " emails");
      CHECK(emails <= static_cast<std::size_t>(2 * players));
    }
  }
}

TEST_CASE_FIXTURE(InProcess, "production stays sealed in the email that returns the ships") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\npace = quick\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.end_first_turn();
  anna.does({"done"});
  game.deliver(anna);
  boris.does({"ask", "naval-interception", "--for", "North Sea"});
  boris.does({"done", "-m", "home to Scapa"});
  CHECK(boris.new_emails().empty());
  boris.does({"done", "-m", "two carriers"});
  CHECK(game.deliver(boris).size() == 1);
  check_has(anna.log(), "home to Scapa");
  check_lacks(anna.log(), "two carriers");
  game.play_to_end();
  check_has(anna.log(), "two carriers");
  game.check_same_log();
  CHECK(anna.json({"audit"}).at("faults").items().empty());
}

TEST_CASE_FIXTURE(InProcess, "a naval combat of three rounds is one email, and raises no flag") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), quick);
  Player& anna = game["Anna"];
  game["Boris"].does({"orders", "set", source_folder() / "ini_examples/orders-naval.yaml"});
  game.begin_impulse("naval");
  for (const char* round : {"1", "2", "3"}) {
    const auto in_round = [&](Strings words) {
      words.insert(words.end(), {"--for", "North Sea", "--round", round});
      return anna.json(words);
    };
    CHECK(in_round({"ask", "10.4.3", "--set", "cargo=troops"}).at("answer").string() == "yes");
    CHECK(from_json<Strings>(in_round({"roll", "search"}).at("targets")).size() == 2);
    CHECK(in_round({"ask", "10.4.6", "--set", "points=5"}).at("answer").string() == "avoid-combat");
    CHECK(in_round({"ask", "10.4.14", "--set", "carriers=0", "--options",
                    "Hood BB cost=4 strength=7, Kent CA cost=2 strength=2"})
              .at("answer")
              .string() == "Kent");
    in_round({"roll", "10.4.14", "--each", "Kent"});
    CHECK(in_round({"ask", "10.4.16", "--set", std::string("losses=") + round})
              .at("answer")
              .string() == (round == std::string("3") ? "abort" : "stay"));
  }
  anna.does({"ask", "naval-interception", "--for", "Faeroes Gap"});
  game.hand_over("Anna");
  CHECK(game.deliver(anna).size() == 1);
  CHECK(game["Boris"].json({"log", "--flagged"}).at("lines").items().empty());

  game["Boris"].does({"done"});
  anna.does({"orders", "set", source_folder() / "ini_examples/orders-naval.yaml"});
  game["Boris"].does({"done", "--choose", "naval"});
  CHECK(game["Boris"]
            .json({"ask", "10.4.14", "--for", "Baltic", "--set", "carriers=1", "--options",
                   "Zeppelin CV cost=4 strength=1"})
            .at("awaited")
            .boolean());
}

TEST_CASE_FIXTURE(InProcess, "a teammate who sits a phase out is skipped, but never a whole side") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(4), "setup = none\npace = quick\nturns = 1");
  check_fails(game["Chen"].tries({"sit-out", "W3"}), 1, "is no phase that can be sat out");
  for (const char* name : {"Chen", "Boris", "Dana"}) {
    game[name].does({"sit-out", "return to base"});
    CHECK(game[name].new_emails().empty());
  }
  check_has(game["Chen"].does({"status"}), "You leave these to your teammates in this turn");
  game.end_first_turn();
  game["Anna"].does({"done"});
  game.deliver(game["Anna"]);
  CHECK(game["Chen"].status("phase") == "E5");
  CHECK(from_json<Strings>(game["Chen"].json({"status"}).at("waiting_for")) == Strings{"Dana"});
  game.play_to_end();
  game.check_same_log();
}

TEST_CASE_FIXTURE(InProcess, "a scenario fixes the first weather, and option 43 the land dice") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nfirst_weather = 4\noptions = 43");
  Player& anna = game["Anna"];
  anna.does({"fetch"});
  check_has(anna.does({"status"}), "first weather roll is 4");
  CHECK(anna.tries({"roll", "weather"}).code == 1);
  anna.does({"done"});
  anna.does({"done", "--choose", "land"});
  const Json strike = anna.json(
      {"roll", "9.6/X.4", "--for", "Lodz", "--each", "Poznan INF, Rydz", "--dice", "2d10"});
  CHECK(strike.at("dice").items().size() == 4);
  CHECK(strike.find("total") == nullptr);
  CHECK(anna.json({"roll", "land-combat", "--for", "Lodz"}).at("dice").items().size() == 2);
  game.hand_over("Anna");
  game.deliver(anna);
  check_has(game["Boris"].does({"log"}), " for Poznan INF; ");
  CHECK(game["Boris"].json({"log", "--flagged"}).at("lines").items().empty());
  game["Boris"].does({"done"});
  game["Boris"].does({"done", "--choose", "pass"});
  game.hand_over("Boris");
  game.deliver(game["Boris"]);
  anna.does({"roll", "weather"});
}

TEST_CASE_FIXTURE(InProcess, "US entry is checked in any phase, and chits are won and lost") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Player& dana = game["Dana"];
  game.begin_impulse();
  anna.does({"pool", "make", "entry", "--from", "1,2,3,4"});
  anna.does({"roll", "land-combat", "--for", "Changsha"});
  anna.does({"roll", "us-entry-check", "--for", "Changsha", "--set", "needs=20"});
  anna.does({"roll", "land-combat", "--for", "Sian"});
  game.hand_over("Anna");
  game.deliver(anna);

  CHECK(dana.json({"draw", "owed", "--pool", "entry"}).at("drawn").items().size() == 2);
  CHECK(dana.new_emails().empty());
  boris.does({"fetch"});
  boris.does({"roll", "us-entry-check", "--for", "Iran", "--set", "needs=-10"});
  boris.does({"done", "--choose", "reserves"});
  game.deliver(boris);
  anna.does({"draw", "setting-up-a-minor", "--for", "Iran", "--from", "1st CAV,2nd CAV"});
  anna.does({"done"});
  game.deliver(anna);

  check_has(dana.does({"status"}), "You are to lose 1 chit");
  dana.does({"draw", "forfeit"});
  CHECK(dana.json({"draw", "forfeit"}).at("repeat").boolean());
  CHECK(dana.json({"pool"}).at("pools").items().at(0).at("held").items().size() == 1);
  check_lacks(dana.does({"status"}), "chit");
  game.play_to_end();
  game.check_same_log();
  CHECK(boris.json({"audit"}).at("faults").items().empty());
  CHECK(anna.json({"log", "--flagged"}).at("lines").items().empty());
}

}  // namespace
}  // namespace mwif::test
