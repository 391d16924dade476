// A seat goes to a substitute or to a new key.

#include "tests/support/world.h"

namespace mwif::test {
namespace {

Strings reseat(const std::string& seat, const Player& newcomer) {
  return {"propose",
          "reseat",
          seat,
          "--name",
          newcomer.name(),
          "--email",
          slug(newcomer.name()) + "@example.org",
          "--keys",
          newcomer.machine().file("keys.txt", newcomer.does({"key"}))};
}

/// Takes the briefing out of `emails`, and joins with it.
void take_over(const Player& newcomer, std::vector<Path>& emails) {
  const auto briefing = std::ranges::find_if(
      emails, [](const Path& email) { return has_text(email.string(), "briefing"); });
  REQUIRE(briefing != emails.end());
  newcomer.does({"join", *briefing, newcomer.folder()});
  emails.erase(briefing);
}

TEST_CASE("a substitute takes over a vanished player's seat with its history and secrets") {
  const Daemon daemon;
  Game game(daemon.url(), cast_of(3), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Player& dana = game["Dana"];
  dana.orders("choosing-tables: blitz\n");
  anna.does({"pool", "make", "entry", "--from", "alpha,bravo"});
  anna.does({"attach", anna.machine().file("first.sav", "the map")});
  game.end_first_turn();
  const std::string chit =
      dana.json({"draw", "entry-markers", "--pool", "entry"}).at("drawn").items().at(0).string();
  dana.does({"add", "Note, Overlord", "--secret=me"});
  for (Player* player : {&dana, &boris, &anna, &anna}) {
    player->does({"done"});
    game.deliver(*player);
  }

  auto enzo = std::make_unique<Player>("Enzo");
  check_fails(anna.tries({"propose", "reseat", "Dana", "--keys", enzo->home() / "identity.txt"}), 1,
              "secret identity");
  check_fails(anna.tries({"propose", "reseat", "Dana", "--keys", boris.does({"key"})}), 1,
              "already holds Boris's seat");
  anna.does(reseat("Dana", *enzo));
  boris.does({"receive", anna.new_emails().at(0)});
  check_has(boris.does({"status"}), split(enzo->does({"key", "--fingerprint"}), "\n").at(2));
  check_has(boris.does({"consent"}), "It is agreed to hand Dana's seat to Enzo");
  std::vector<Path> emails = boris.new_emails();
  take_over(*enzo, emails);
  for (const Path& email : emails) {
    enzo->does({"receive", email});
    anna.does({"receive", email});
  }
  CHECK(enzo->log() == anna.log());
  CHECK(contents(enzo->status("save")) == "the map");
  check_has(enzo->does({"pool"}), chit);
  check_has(enzo->does({"secrets"}), "Overlord");
  check_has(enzo->does({"orders", "show", "choosing-tables"}), "blitz");
  check_has(enzo->does({"log"}), "by Dana");
  check_has(anna.does({"board"}), "played by Enzo");
  CHECK(enzo->json({"board"}).at("facts").text() == anna.json({"board"}).at("facts").text());

  check_has(dana.does({"fetch"}), "your seat was handed on");
  check_fails(dana.tries({"dispute", "-m", "I am back"}), 1, "your seat was handed on");
  const std::string last_seen = dana.status("serial");
  const auto gone = game.replace("Dana", std::move(enzo));
  anna.does({"address", "anna@new.example"});
  const Path late = game.deliver(anna).back();
  game.play_to_end();
  game.check_same_log();
  CHECK(game["Enzo"].json({"audit"}).at("unchecked").text() == "[]");
  gone->does({"fetch"});
  CHECK(gone->status("serial") == last_seen);
  check_fails(gone->tries({"receive", late}), 3, "not encrypted to your key");
}

TEST_CASE("an email that was waiting when a seat changed hands is encrypted anew") {
  const Daemon daemon;
  Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.begin_impulse();
  static_cast<void>(game.end_impulse("Anna"));
  const Player enzo("Enzo");
  anna.does(reseat("Boris", enzo));
  game.deliver(anna);
  boris.does({"consent"});
  std::vector<Path> emails = boris.new_emails();
  take_over(enzo, emails);
  anna.does({"fetch"});
  enzo.does({"receive", anna.json({"resend", "--to", "Enzo"}).at("emails").items().at(0).string()});
  CHECK(enzo.log() == anna.log());
}

TEST_CASE("the dice server tells a replaced player the outcome") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  game["Anna"].does(reseat("Boris", Player("Enzo")));
  game.deliver(game["Anna"]);
  game["Boris"].does({"consent"});
  wait_until([&] {
    return std::ranges::any_of(files_in(daemon.data() / "outbox"), [](const Path& file) {
      return file.string().ends_with("-former-P2.eml") &&
             has_text(contents(file), "To: Boris <boris@example.org>") &&
             has_text(contents(file), "It is agreed");
    });
  });
}

TEST_CASE("a player with no teammate is replaced once the notice has passed") {
  Daemon daemon;
  Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1\nnotice_days = 14");
  Player& boris = game["Boris"];
  game.begin_impulse();
  boris.does({"receive", game.end_impulse("Anna")});
  boris.does({"done"});
  boris.does({"done", "--choose", "land"});
  game.deliver(boris);
  const Json lost_roll = boris.json({"roll", "land-combat"});

  // His laptop is gone, with two phases that he had not yet mailed, and a third half played.
  auto again = std::make_unique<Player>("Boris");
  Player& anna = game["Anna"];
  const Run proposed = anna.tries({"propose", "reseat", "Boris", "--keys", again->does({"key"})});
  check_has(proposed.out, "hand Boris's seat to a new key");
  check_has(proposed.out, "and rewind to the start of Sep/Oct 1939 impulse 2, L1");
  check_has(proposed.err, "the game still needs Boris's email");
  check_has(anna.does({"consent"}), "You have already consented");

  // Her own clock decides nothing.
  anna.wait_days(15);
  daemon.restart_after(13);
  check_has(anna.does({"consent"}), "paused");
  daemon.restart_after(15);
  check_has(anna.does({"consent"}), "Boris let the notice pass");
  std::vector<Path> emails = anna.new_emails();
  again->wait_days(15);
  take_over(*again, emails);
  game.replace("Boris", std::move(again));
  check_fails(game["Boris"].tries({"done"}), 75, "you have not received Boris's email");
  game.agree("Boris", {"rewind", "W1"});
  game.play_to_end();
  game.check_same_log();
  check_has(anna.does({"audit"}), "Undone: Roll #" + lost_roll.at("serial").text());
}

TEST_CASE("a player hands over their own seat, and their unsent moves go out") {
  const Daemon daemon;
  Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  anna.does({"add", "Note, my last move"});
  game.begin_impulse();
  auto enzo = std::make_unique<Player>("Enzo");
  boris.does(reseat("Anna", *enzo));
  game.deliver(boris);
  anna.does({"consent"});
  std::vector<Path> emails = anna.new_emails();
  take_over(*enzo, emails);
  for (const Path& email : emails) {
    check_has(contents(email), "From: Anna <anna@example.org>");
    boris.does({"receive", email});
  }
  const auto first = game.replace("Anna", std::move(enzo));

  // The seat goes on again, and its first holder's folder is none the worse.
  auto faye = std::make_unique<Player>("Faye");
  boris.does(reseat("Enzo", *faye));
  game.deliver(boris);
  game["Enzo"].does({"consent"});
  emails = game["Enzo"].new_emails();
  take_over(*faye, emails);
  game.replace("Enzo", std::move(faye));
  first->does({"fetch"});
  CHECK(!path_exists(first->folder() / "evidence"));
  game["Faye"].does({"roll", "land-combat"});
  game.play_to_end();
  check_has(boris.log(), "my last move");
  game.check_same_log();
}

}  // namespace
}  // namespace mwif::test
