// A lost computer.

#include <csignal>

#include "tests/support/world.h"

namespace mwif::test {
namespace {

TEST_CASE("an identity comes back from under its passphrase") {
  const Player anna("Anna");
  const TempFolder& machine = anna.machine();
  const Path backup = machine / "anna.age";
  const Path phrase = machine.file("phrase", "four words and a bit\r\n");
  const auto in_new_home = [&](Strings arguments) {
    arguments.insert(arguments.begin(), {player_program(), "--home", machine / "new"});
    return run(arguments);
  };
  check_fails(anna.tries({"key", "--backup", backup}), 1, "no terminal");
  check_fails(
      anna.tries({"key", "--backup", backup, "--passphrase-file", machine.file("short", "secret")}),
      1, "at least 10 characters");
  check_fails(
      anna.tries({"key", "--backup", anna.home() / "identity.txt", "--passphrase-file", phrase}), 1,
      "is left as it is");
  check_has(anna.on_terminal({"key", "--backup", backup}, "four words and a bit\nfour words\n"),
            "the two passphrases differ");
  check_has(
      anna.on_terminal({"key", "--backup", backup}, "four words and a bit\nfour words and a bit\n"),
      "holds your identity");
  check_lacks(contents(backup), "AGE-SECRET-KEY");
  CHECK(!others_can_read(backup));

  check_fails(in_new_home({"init", "--restore", backup, "--passphrase-file", machine / "short"}), 1,
              "this passphrase does not open it");
  CHECK(in_new_home({"init", "--restore", backup, "--passphrase-file", phrase}).code == 0);
  CHECK(in_new_home({"key"}).out == anna.does({"key"}));
  check_has(contents(machine / "new/player.ini"), "anna@example.org");
  check_fails(Player("Boris").tries({"init", "--restore", backup, "--passphrase-file", phrase}), 1,
              "another identity is in");

  run({"script", "-qec",
       "age -d -o '" + (machine / "plain").string() + "' '" + backup.string() + "'", "/dev/null"},
      machine.file("typed", "four words and a bit\n"));
  check_has(contents(machine / "plain"), contents(anna.home() / "identity.txt"));
}

TEST_CASE("the founder's folder is rebuilt from the emails that she has received") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  anna.orders("choosing-tables: blitz\n");
  game.begin_impulse();
  anna.does({"attach", anna.machine().file("mine.sav", "panzers")});
  const Path own = game.end_impulse("Anna");
  boris.does({"receive", own});
  const Path sent = anna.machine().file("sent.eml", contents(own));
  game.begin_reply();
  boris.does({"attach", boris.machine().file("his.sav", "guards")});
  anna.does({"receive", game.end_impulse("Boris")});
  anna.does({"add", "Note, made final"});
  anna.does({"roll", "weather"});
  const std::string log = anna.log();

  std::filesystem::remove_all(anna.folder());
  const Path mail = boris.folder() / "outbox";
  const Player stranger("Zed");
  check_fails(stranger.tries({"rebuild", stranger.folder(), mail}), 1,
              "no player's email that this identity can open");
  check_fails(stranger.tries({"rebuild", stranger.folder(), game.invitation("Boris")}), 1,
              "holds no seat in");
  const Json rebuilt = anna.json({"rebuild", anna.folder(), mail});
  CHECK(rebuilt.at("absent_attachments").text() == R"(["mine.sav"])");
  CHECK(rebuilt.at("emails").text() == "[]");
  CHECK(anna.log() == log);
  CHECK(contents(anna.status("save")) == "guards");
  check_has(anna.does({"orders", "show", "choosing-tables"}), "blitz");
  CHECK(anna.json({"rebuild", anna.folder(), mail, sent}).at("absent_attachments").text() == "[]");
  game.play_to_end();
  game.check_same_log();
}

TEST_CASE("a briefing rebuilds a folder with no other mail and no server") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  anna.does({"add", "Note, by Anna"});
  game.reach_production();
  daemon.stop(SIGKILL);
  std::filesystem::remove_all(anna.folder());
  boris.does({"resend", "--briefing", "--to", "Anna"});
  const Path briefing = boris.new_emails().at(0);
  check_fails(anna.tries({"join", briefing, anna.folder()}), 1, "`mwif-pbem rebuild DIR FILE`");
  check_fails(anna.tries({"rebuild", anna.folder(), briefing}), 75,
              "no answer from the dice server");
  game.check_same_log();

  const Daemon fresh;
  game.agree("Anna", {"move", fresh.url()});
  anna.does({"fetch"});
  for (Player* player : {&anna, &boris}) {
    player->does({"done"});
    game.deliver(*player);
  }
  game.check_same_log();
}

TEST_CASE("rebuild asks which game is meant") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Game other(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const std::string id = anna.status("game");
  const Strings rebuild = {"rebuild", anna.machine() / "again", game.invitation("Boris"),
                           other.invitation("Boris")};
  check_fails(anna.tries(rebuild), 1, "the mail is of several games");
  Strings picked = rebuild;
  picked.insert(picked.end(), {"--game", id.substr(0, 12)});
  CHECK(anna.json(picked).at("game").string() == id);
}

}  // namespace
}  // namespace mwif::test
