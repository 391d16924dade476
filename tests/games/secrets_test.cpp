#include <csignal>

#include "tests/support/world.h"

namespace mwif::test {
namespace {

Strings secrets_of(const Player& player) {
  Strings words;
  const Json listed = player.json({"secrets"});
  for (const Json& secret : listed.at("secrets").items()) {
    words.push_back(secret.at("secret").string());
  }
  return words;
}

TEST_CASE("a shared pool gives each chit once and takes returns") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  check_fails(anna.tries({"draw", "free", "--for", "x", "--pool", "entry"}), 1, "there is no pool");
  anna.does({"pool", "make", "Entry", "--from", "a,b,c,d"});
  check_fails(anna.tries({"pool", "make", "entry", "--from", "a"}), 1, "there is already a pool");
  check_fails(anna.tries({"undo"}), 1, "cannot undo past pool 3");
  check_fails(boris.tries({"pool", "add", "entry", "--from", "a"}), 1, "Anna is due");
  check_fails(anna.tries({"draw", "free", "--for", "x", "--pool", "entry", "--count", "5"}), 1,
              "which has 4");
  auto hers = from_json<Strings>(
      anna.json({"draw", "free", "--for", "pact", "--pool", "entry", "--count", "2"}).at("drawn"));
  CHECK(from_json<Strings>(
            anna.json({"draw", "free", "--for", "PACT", "--pool", "entry"}).at("drawn")) == hers);
  check_fails(anna.tries({"pool", "return", "entry", hers[0], hers[0]}), 1,
              "you hold no further chit");
  check_has(anna.does({"pool", "return", "entry", hers[1]}),
            "returns 1 chit (4.2) to the pool entry");
  anna.does({"pool", "add", "entry", "--from", "e"});
  game.end_first_turn();
  check_has(boris.does({"pool"}), "entry: 4 chits left\n  Anna holds 1: ? (#4.1)");

  // Both draw under seal, so neither knows that the pool will run out.
  Strings all = {hers[0]};
  for (Player* player : {&boris, &anna}) {
    const Json draw = player->json({"draw", "entry-markers", "--pool", "entry", "--count", "3"});
    std::ranges::copy(from_json<Strings>(draw.at("drawn")), std::back_inserter(all));
    CHECK((draw.find("notices") != nullptr) == (player == &anna));
    player->does({"done"});
    game.deliver(*player);
  }
  std::ranges::sort(all);
  CHECK(all == Strings{"a", "b", "c", "d", "e"});
  check_has(boris.does({"pool"}), "entry: 0 chits left\n  Anna holds 2: ? (#4.1), ? (#");
  check_has(boris.log(), "3 from the pool entry, secret\n");
  game.check_same_log();
}

TEST_CASE("a chit that the USA earns in the other side's impulse is owed at its next phase") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3));
  const Player& anna = game["Anna"];
  const Player& dana = game["Dana"];
  anna.does({"pool", "make", "entry", "--from", "0,1,2,3,4"});
  anna.does({"roll", "weather"});
  check_fails(anna.tries({"roll", "7.1.1", "--for", "Poland", "--secret=me"}), 1,
              "cannot be secret");
  check_fails(anna.tries({"roll", "7.1.1", "--for", "Poland", "--dice", "2d10"}), 1,
              "is always 1d10");
  check_fails(anna.tries({"roll", "7.1.1", "--for", "Poland", "--set", "needs=nine"}), 1,
              "must be a whole number");
  check_fails(anna.tries({"draw", "7.1.1", "--for", "Poland", "--from", "1,2"}), 1,
              "is a roll, not a draw");
  check_has(anna.tries({"roll", "7.1.1", "--for", "Denmark"}).err, "With no --set needs=N");
  const bool lucky = anna.json({"roll", "us-entry-check", "--for", "Poland", "--set", "needs=15"})
                         .at("total")
                         .integer() <= 5;
  const std::string chits = lucky ? "2 chits" : "1 chit";
  check_has(anna.does({"status"}), "Dana is owed " + chits);
  check_fails(anna.tries({"draw", "owed", "--pool", "entry"}), 1, "Anna is owed 0 chits");
  anna.does({"done"});
  anna.does({"done", "--choose", "pass"});
  const Path email = game.end_impulse("Anna");
  dana.does({"receive", email});
  check_has(
      dana.does({"status"}),
      "You are owed " + chits + ", to draw on your next move: mwif-pbem draw owed --pool entry");
  check_has(dana.on_terminal({"done"}, "\n"), "You have not drawn the " + chits);
  check_fails(dana.tries({"draw", "owed", "--from", "9,9"}), 1, "is drawn from a pool");
  for (int draws = lucky ? 2 : 1; draws > 0; --draws) {
    CHECK(!dana.json({"draw", "owed", "--pool", "entry", "--count", "1"}).at("repeat").boolean());
  }
  CHECK(dana.status("chits_owed") == "0");
  dana.does({"done"});
  check_fails(dana.tries({"draw", "owed", "--pool", "entry"}), 1, "Dana is owed 0 chits");
}

/// Anna keeps five secrets in her land action, of which her teammate Chen can open three.
struct Secrets {
  Secrets() {
    game.begin_impulse();
    anna.does({"add", "--secret=me", "Note, mine alone"});
    anna.does({"add", "--secret=side", "Move, Germany, U1, H1, H2"});
    anna.does({"attach", "--secret=side", anna.machine().file("plans.txt", "Barbarossa")});
    own_roll = anna.json({"roll", "free", "--for", "spies", "--dice", "1d1000", "--secret=me"})
                   .at("total")
                   .text();
    side_draw =
        anna.json({"draw", "free", "--for", "code", "--from", "red,blue", "--secret", "SIDE"})
            .at("drawn")
            .items()
            .at(0)
            .string();
  }

  void end_impulse() const {
    anna.does({"done", "--for-side"});
    anna.does({"roll", "12", "--set", "needs=0"});
    game.deliver(anna);
  }

  Daemon daemon;
  Game game{daemon.url(), cast_of(4), "setup = none\nturns = 1"};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Player& chen = game["Chen"];
  std::string own_roll;
  std::string side_draw;
};

TEST_CASE_FIXTURE(
    Secrets, "secrets are open to their owner or side and the shared log is the same for all") {
  end_impulse();
  chen.does({"fetch"});
  boris.does({"fetch"});
  const Strings shared = {"Germany moves U1 from H1 to H2", "plans.txt (10 bytes)"};
  CHECK(secrets_of(anna) ==
        Strings{"Anna notes: mine alone", shared[0], shared[1], own_roll, side_draw});
  CHECK(secrets_of(chen) == Strings{shared[0], shared[1], side_draw});
  CHECK(secrets_of(boris).empty());
  CHECK(contents(chen.json({"secrets"}).at("secrets").items().at(1).at("file").string()) ==
        "Barbarossa");
  check_has(boris.does({"log"}), "Anna keeps an attachment secret");
  check_has(anna.does({"board"}), "The log names no units yet");
  check_lacks(contents(anna.json({"export"}).at("html").string()), "mine alone");
  game.check_same_log();
  CHECK(anna.json({"audit"}).at("counts").at("rolls").text() == R"({"all":3,"checked":3})");
  check_has(boris.does({"audit"}),
            "Not checked yet:\n  1 roll: covered until the phase or the game ends.\n  1 draw:");
}

TEST_CASE_FIXTURE(Secrets, "disclose proves a secret by a new entry") {
  check_fails(anna.tries({"disclose", "E1"}), 1, "you hold no secret \"E1\"");
  anna.does({"disclose", "E23", "E24", "9"});
  check_fails(anna.tries({"disclose", "#9"}), 1, "already disclosed");
  anna.does({"undo"});
  anna.does({"disclose", "9"});
  end_impulse();
  const std::string log = boris.does({"log"});
  check_has(log, "Germany moves U1 from H1 to H2 (kept secret since E23)");
  check_has(log, "Anna discloses #9 (Free roll (off-sequence), spies): it gave " + own_roll +
                     " (kept secret since E25)");
  check_has(boris.does({"board"}), "U1  H2");
  CHECK(contents(boris.status("save")) == "Barbarossa");
  check_has(boris.does({"audit"}), "3 of 3 rolls");
  check_has(anna.does({"secrets"}), own_roll + " (disclosed)");
  game.check_same_log();
}

TEST_CASE("a restored folder gets its secrets back and a secret attachment can be supplied again") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  game.begin_impulse();
  anna.back_up();
  const Path file = anna.machine().file("plans.txt", "Barbarossa");
  const std::string total =
      anna.json({"roll", "free", "--for", "spies", "--secret=me", "--attach", file})
          .at("total")
          .text();
  anna.restore();
  check_fails(anna.tries({"done"}), 1, "this folder lacks \"plans.txt\"");
  anna.does({"attach", file});
  game["Boris"].does({"receive", game.end_impulse("Anna")});
  CHECK(secrets_of(anna) == Strings{"plans.txt (10 bytes)", total});
}

TEST_CASE_FIXTURE(Secrets, "the end uncovers everything and a referee with no key can audit it") {
  anna.does({"pool", "make", "entry", "--from", "0,1,2,3,4,5,6,7"});
  const std::string chit = anna.json({"draw", "free", "--for", "chit", "--pool", "entry"})
                               .at("drawn")
                               .items()
                               .at(0)
                               .string();
  anna.does({"pool", "return", "entry", chit});
  anna.does({"draw", "free", "--for", "again", "--pool", "entry", "--count", "3"});
  end_impulse();
  anna.orders("Choosing tables: blitz");
  game.begin_reply();
  boris.does({"ask", "choosing-tables", "--for", "H1", "--power", "Germany"});
  check_fails(boris.tries({"orders", "show", "--player", "Anna"}), 1,
              "secret until the game is over");
  game.play_to_end();

  const Strings uncovered = secrets_of(boris);
  CHECK(uncovered == secrets_of(anna));
  CHECK(uncovered.size() == 7);
  check_has(contents(boris.json({"export"}).at("html").string()),
            "The secret: Anna notes: mine alone");
  check_has(boris.does({"orders", "show", "--player", "Anna"}), "rule 1:  always: blitz");
  const std::string key = daemon.key();
  daemon.stop(SIGTERM);
  const Json audit = boris.json({"audit"});
  CHECK(audit.at("unchecked").text() == "[]");
  CHECK(audit.at("log_head").string() == anna.status("log_head"));
  for (const auto& [kind, count] : std::map<std::string, int>{
           {"draws", 3}, {"answers", 1}, {"secrets", 3}, {"attachments", 1}}) {
    CHECK(audit.at("counts").at(kind).at("checked").integer() == count);
  }

  const Path evidence = boris.json({"export", "--evidence"}).at("evidence").string();
  const TempFolder nobody;
  const Run referee =
      run({player_program(), "--home", nobody / "none", "audit", evidence, "--server-key", key});
  CHECK(referee.code == 0);
  check_has(referee.out, "  3 of 3 draws, recomputed\n  1 of 1 answers");
  check_has(referee.out, "Not checked:\n  1 attachment: known only by hash.\nDice:\n  Axis, ");
  check_fails(run({player_program(), "audit", evidence, "--server-key", Daemon().key()}), 3,
              "not the one that you gave");
}

}  // namespace
}  // namespace mwif::test
