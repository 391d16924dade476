#include <csignal>

#include "common/base/limits.h"
#include "tests/support/dishonest_server.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

wire::Reply lose_the_reply(const wire::Submission& /*submission*/,
                           const std::function<wire::Reply()>& honest) {
  honest();
  return {502, "Bad Gateway"};
}

TEST_CASE("after a lost reply the same command finishes the job") {
  DishonestServer server;
  Player anna("Anna");
  Player boris("Boris");
  const auto twice = [&](const Player& player, const Strings& command) {
    server.play(lose_the_reply);
    check_fails(player.tries(command), 75, "HTTP 502");
    server.play({});
    return player.json(command);
  };
  twice(anna,
        {"new", anna.machine().file("game.ini", game_ini(server.url(), cast_of(2), "setup = none")),
         anna.folder()});
  twice(boris, {"join", anna.new_emails().at(0), boris.folder()});
  CHECK(!twice(anna, {"roll", "weather"}).at("repeat").boolean());
  twice(anna, {"done"});
  CHECK(anna.status("phase") == "W3");
  twice(anna, {"done", "--choose", "land"});

  anna.does({"add", "Note, lodged"});
  server.play(lose_the_reply);
  check_fails(anna.tries({"roll", "land-combat"}), 75, "HTTP 502");
  check_fails(anna.tries({"undo"}), 75, "has no answer");
  CHECK(anna.status("next") == R"([["fetch"]])");
  server.play({});
  anna.does({"fetch"});

  twice(anna, {"done", "-m", "once"});
  CHECK(twice(anna, {"roll", "12", "--set", "needs=0"}).at("emails").items().size() == 1);
  boris.does({"receive", anna.new_emails().at(0)});
  CHECK(boris.status("serial") == "8");
  CHECK(boris.log() == anna.log());
}

TEST_CASE("a server that is killed has stored what it answered") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  anna.back_up();
  const Json first = anna.json({"roll", "weather"});
  daemon.stop(SIGKILL);
  anna.restore();
  check_fails(anna.tries({"roll", "weather"}), 75, "no answer from the dice server");
  daemon.start();
  const Json again = anna.json({"roll", "weather"});
  CHECK(again.at("repeat").boolean());
  CHECK(again.at("dice").text() == first.at("dice").text());
  check_has(contents(daemon.dice_email(first.at("serial").integer(), 2)),
            "To: Boris <boris@example.org>");
}

TEST_CASE("a roll does not wait for the server's mail and the mail is not lost") {
  Daemon daemon;
  write_file(daemon.data() / "outbox", "a file where the folder should be");
  const Game game(daemon.url(), cast_of(2));
  const Json roll = game["Anna"].json({"roll", "weather"});
  daemon.stop(SIGTERM);
  std::filesystem::remove(daemon.data() / "outbox");
  daemon.start();
  check_has(contents(daemon.dice_email(roll.at("serial").integer(), 1)), "Weather");
}

TEST_CASE("a folder made anew from the invitation finishes the phase") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.end_first_turn();
  boris.does({"add", "Note, before the crash"});
  const Json draw = boris.json({"draw", "13.2", "--from", "0,1,2,3,4"});

  std::filesystem::remove_all(boris.folder());
  boris.does({"join", game.invitation("Boris"), boris.folder()});
  for (const Path& email : files_in(anna.folder() / "outbox")) {
    boris.does({"receive", email});
  }
  CHECK(boris.json({"draw", "13.2", "--from", "4"}).at("drawn").text() == draw.at("drawn").text());
  for (Player* player : {&boris, &anna}) {
    player->does({"done"});
    game.deliver(*player);
  }
  check_has(anna.log(), "before the crash");
  game.check_same_log();
}

TEST_CASE("a restored folder does not ask for a save that has already been delivered") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.reach_production();
  anna.back_up();
  anna.does({"attach", anna.machine().file("builds.sav", "panzers")});
  anna.does({"done"});
  game.deliver(anna);
  boris.does({"done"});
  const std::string rolled =
      boris.does({"roll", "initiative", "--set", "axis=+5", "--set", "Allies=-5"});
  check_has(rolled, "Initiative: Axis ");
  anna.restore();
  game.deliver(boris);
  check_lacks(anna.does({"fetch"}), "builds.sav");
  game.begin_impulse();
  CHECK(anna.status("phase") == "L1");
}

TEST_CASE("each missing email is named") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  boris.back_up();
  for (Player* player : {&anna, &boris, &anna}) {
    player->does({"done"});
    game.deliver(*player);
  }
  game.end_first_turn();
  boris.restore();
  const std::string said = boris.does({"fetch"});
  check_has(said, "not received: Anna's email for Sep/Oct 1939, S1");
  check_has(said, "not received: Anna's email for Sep/Oct 1939 impulse 1, P1");
  check_lacks(said, ", W3");
}

TEST_CASE("a roll cannot make a full draft too large to send") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  anna.does(
      {"add", "--file",
       anna.machine().file("moves.csv", join(Strings(limits::packet_items, "ACRd, 1"), "\n"))});
  check_fails(anna.tries({"add", "ACRd, 2"}), 1, "at most 60000 entries");
  anna.does({"roll", "weather"});
  anna.does({"done", "--choose", "reserves"});
  game.deliver(anna);
  CHECK(game["Boris"].status("log_head") == anna.status("log_head"));
}

TEST_CASE("an email that comes early is held") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const Player& dana = game["Dana"];
  anna.does({"roll", "weather"});
  anna.does({"done", "--choose", "reserves"});
  const Path first = anna.new_emails().at(0);
  boris.does({"receive", first});
  boris.does({"done"});
  const Path second = boris.new_emails().at(0);
  anna.does({"receive", second});
  anna.does({"done", "--choose", "pass"});
  anna.does({"done"});
  anna.does({"roll", "12", "--set", "needs=0"});

  check_has(dana.does({"receive", anna.new_emails().at(0)}), "held until an earlier email");
  check_has(dana.does({"receive", second}),
            "not received: Anna's email for Sep/Oct 1939 impulse 1, W1");
  check_has(dana.does({"receive", first}), "your move");
  CHECK(dana.log() == anna.log());
}

}  // namespace
}  // namespace mwif::test
