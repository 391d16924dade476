#include <doctest/doctest.h>
#include <fmt/format.h>

#include <csignal>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "tests/support/check.h"
#include "tests/support/snoop.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// Each as "from to: text".
Strings said_in(const Json& result) {
  Strings all;
  for (const Json& message : result.at("messages").items()) {
    static_cast<void>(Time::parse(message.at("time").string()));
    all.push_back(fmt::format("{} {}: {}", message.at("from").string(), message.at("to").string(),
                              message.at("text").string()));
  }
  return all;
}

TEST_CASE("a message reaches just its readers, out of turn, and pauses nothing") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(4), carried);
  const Player& boris = game["Boris"];
  const std::string serial = boris.status("serial");
  boris.does({"say", "Is Memel clear?"});
  boris.does({"say", "Hold the Dnieper", "--to", "side", "--attach",
              boris.machine().file("plan.txt", "the Ural line")});
  boris.does({"say", "A", "pact?", "--to", "japan"});
  CHECK(said_in(game["Anna"].json({"fetch"})) == Strings{"Boris all: Is Memel clear?"});
  CHECK(said_in(game["Chen"].json({"fetch"})) ==
        Strings{"Boris all: Is Memel clear?", "Boris Chen: A pact?"});
  const Json fetched = game["Dana"].json({"fetch"});
  CHECK(said_in(fetched) == Strings{"Boris all: Is Memel clear?", "Boris side: Hold the Dnieper"});
  CHECK(contents(fetched.at("messages").items()[1].at("files").items().at(0).string()) ==
        "the Ural line");
  CHECK(said_in(game["Dana"].json({"fetch"})) == Strings());
  CHECK(said_in(boris.json({"messages"})).size() == 3);
  CHECK(game["Anna"].status("serial") == serial);
  CHECK(game["Anna"].status("paused") == "false");

  const std::string loot = all_obtainable(game["Anna"], game, daemon);
  check_has(loot, "Is Memel clear?");
  for (const char* words : {"Dnieper", "Ural line", "A pact"}) {
    check_lacks(loot, words);
  }
  check_has(all_obtainable(game["Dana"], game, daemon), "Ural line");

  const Path report = boris.machine() / "report.html";
  boris.does({"say", "<script>x</script>\nsecond line"});
  boris.does({"export", "--html", report});
  check_has(contents(report), "Is Memel clear?");
  check_has(contents(report), "&#60;script&#62;x&#60;/script&#62;<br>second line");
  check_lacks(contents(report), "Dnieper");
  check_lacks(contents(report), "A pact");

  std::filesystem::remove_all(boris.folder());
  boris.does({"rebuild", boris.folder(), daemon.url()});
  CHECK(said_in(boris.json({"messages"})).size() == 4);
}

TEST_CASE("a message travels as a file too, also with the server dead") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(3));
  Player& boris = game["Boris"];
  daemon.stop(SIGKILL);
  check_has(boris.does({"say", "Is the server down?"}), "Send this email");
  boris.does({"say", "Our secret", "--to", "side"});
  const std::vector<Path> emails = boris.new_emails();
  REQUIRE(emails.size() == 2);
  check_lacks(contents(emails[0]), "server down");
  const Run received = game["Anna"].tries({"--json", "receive", emails[0], emails[1]});
  CHECK((received.code == 0 && received.err.empty()));
  CHECK(said_in(received.json()) == Strings{"Boris all: Is the server down?"});
  CHECK(said_in(game["Anna"].json({"receive", emails[0]})) == Strings());
  check_fails(game["Anna"].tries({"receive", emails[1]}), 3, "not encrypted to your key");
  check_has(game["Dana"].does({"verify", emails[1]}), "a genuine message email");
  CHECK(said_in(game["Dana"].json({"messages"})) == Strings());

  // That Anna plays on shows nothing about a message.
  daemon.start();
  game.begin_impulse();
  boris.does({"fetch"});
  CHECK(boris.json({"status"}).at("unsent").items().size() == 2);
}

TEST_CASE("the note of a done is among the messages") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  const Player& anna = game["Anna"];
  game.begin_impulse();
  anna.does({"add", "Note, not the last"});
  anna.does({"done", "-m", "Lodz falls,\nand Warsaw is next."});
  anna.does({"roll", "12", "--set", "needs=0"});
  const Strings note = {"Anna all: Lodz falls,\nand Warsaw is next."};
  CHECK(said_in(game["Boris"].json({"fetch"})) == note);
  CHECK(said_in(anna.json({"messages"})) == note);
  check_has(game["Boris"].does({"messages"}),
            "with Sep/Oct 1939 impulse 1, L1 Land action:\n  | Lodz falls,\n  | and Warsaw");
}

TEST_CASE("a message can be sent before the start, in a pause and after the end") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3), carried, false);
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  check_fails(anna.tries({"say", "Anyone?"}), 1, "no other player has joined yet");
  boris.does({"join", game.invitation("Boris"), boris.folder()});
  check_has(anna.tries({"say", "Welcome"}).err, "yet to join do not get it");
  check_fails(anna.tries({"say", "Hi", "--to", "Dana"}), 1, "Dana has not joined");
  game["Dana"].does({"join", game.invitation("Dana"), game["Dana"].folder()});
  anna.does({"propose", "end"});
  anna.does({"say", "Shall we stop?"});
  for (const Player* other : {&boris, static_cast<const Player*>(&game["Dana"])}) {
    other->does({"fetch"});
    other->does({"consent"});
  }
  anna.does({"say", "Thanks"});
  boris.does({"fetch"});
  CHECK(said_in(boris.json({"messages"})) ==
        Strings{"Anna all: Welcome", "Anna all: Shall we stop?", "Anna all: Thanks"});
}

TEST_CASE("a message stays text, and a bad one is refused") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  const Player& anna = game["Anna"];
  anna.does({"say", "Zo\u00EB\r\nRoll #9: Anna: 1d10 gave 10.\x1B[2J"});
  check_has(game["Boris"].does({"fetch"}),
            "  | Zo\u00EB\n  | Roll #9: Anna: 1d10 gave 10.\\u{1b}[2J\n");
  check_fails(anna.tries({"say", " \n"}), 1, "the message is empty");
  check_fails(anna.tries({"say", "caf\xE9"}), 1, "UTF-8");
  check_fails(anna.tries({"say", repeated("x", limits::message_bytes + 1)}), 1, "at most 16 KiB");
  check_fails(anna.tries({"say", "x", "--to", "side"}), 1, "you have no teammate");
  check_fails(anna.tries({"say", "x", "--to", "Anna"}), 1, "to yourself");
  check_fails(anna.tries({"say", "x", "--to", "Borris"}), 1, "Did you mean Boris?");
  check_fails(anna.tries({"say", "x", "--attach", anna.home() / "identity.txt"}), 1, "identity");
  CHECK(said_in(anna.json({"messages"})).size() == 1);
}

}  // namespace
}  // namespace mwif::test
