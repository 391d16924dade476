// Games whose emails the dice server carries.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <csignal>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "common/platform/sqlite.h"
#include "tests/support/check.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// Anna's impulse, with a save of so many bytes that do not compress. Returns the save.
Bytes play_with_save(const Game& game, std::size_t bytes) {
  const Bytes save = random_bytes(bytes);
  game.begin_impulse();
  game["Anna"].does({"attach", game["Anna"].machine().file("war.sav", save)});
  game["Anna"].does({"done"});
  return save;
}

Run end_with_roll(const Player& player) { return player.tries({"roll", "12", "--set", "needs=0"}); }

Json newest_carried(const Player& player) {
  return player.json({"status"}).at("carried").items().back();
}

Path carried_mail(const Daemon& daemon, const std::string& seat) {
  Path found;
  wait_until([&] {
    for (const Path& file : files_in(daemon.data() / "outbox")) {
      found = has_text(file.string(), "-parcel-") && file.string().ends_with(seat + ".eml") ? file
                                                                                            : found;
    }
    return !found.empty();
  });
  return found;
}

TEST_CASE(
    "four players finish a turn with no mail account and no file passed, one after losing their "
    "folder") {
  const Daemon daemon;
  const Cast cast = cast_of(4);
  const Game game(daemon.url(), cast, "turns = 1\ndelivery = server", false);
  const Json invitations = game["Anna"].json({"status"}).at("invitations");
  REQUIRE(invitations.items().size() == 3);
  for (const Json& invitation : invitations.items()) {
    const Player& guest = game[invitation.at("name").string()];
    CHECK(
        guest.json({"join", invitation.at("code").string(), guest.folder()}).at("seat").string() ==
        invitation.at("seat").string());
  }
  const Player& dana = game["Dana"];
  const InProcess quickly;
  int moves = 0;
  for (bool moved = true; std::exchange(moved, false);) {
    for (const auto& player : game.players()) {
      player->does({"fetch"});
      const Json status = player->json({"status"});
      const auto next = from_json<std::vector<Strings>>(status.at("next"));
      if (next.empty()) {
        continue;
      }
      if (status.at("phase").string().starts_with("S")) {
        player->does({"attach", player->machine().file("map.sav", player->name() + "'s set-up")});
      }
      player->does(status.at("phase").string() == "12" ? next.back() : next.front());
      CHECK(player->new_emails().empty());
      moved = true;
      if (++moves == 12) {
        std::filesystem::remove_all(dana.folder());
        const Json rebuilt = dana.json({"rebuild", dana.folder(), daemon.url()});
        CHECK(rebuilt.at("missing").text() == "[]");
        CHECK(rebuilt.at("absent_attachments").text() == "[]");
      }
    }
  }
  CHECK(moves > 12);
  CHECK(dana.status("status") == "finished");
  game.check_same_log();
  for (const auto& player : game.players()) {
    check_has(player->does({"audit"}), "Nothing false was found");
  }
  check_has(daemon.does({"check"}), "All is well");
}

TEST_CASE("status says who has collected an email, by their own signature") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3), carried);
  const Player& anna = game["Anna"];
  game.begin_impulse();
  anna.does({"done"});
  check_has(end_with_roll(anna).out,
            "Handed to the dice server for boris@example.org and dana@example.org");
  check_has(anna.does({"status"}), "Not collected by Boris or Dana");
  CHECK(anna.status("unsent") == "[]");
  check_has(game["Dana"].does({"fetch"}), "The turn email from Anna is verified and applied");
  anna.does({"fetch"});
  CHECK(newest_carried(anna).at("collected").text() == R"(["Dana"])");
  CHECK(newest_carried(anna).at("awaited").text() == R"(["Boris"])");
  check_lacks(game["Dana"].does({"fetch"}), "email");
}

TEST_CASE("the server mails an email on, and says whose move it is") {
  const Daemon daemon(Hosting{.sections = "[delivery]\nattach_megabytes = 1"});
  const Game game(daemon.url(), cast_of(2), carried);
  const Player& boris = game["Boris"];
  SUBCASE("with the payload") {
    game.begin_impulse();
    game["Anna"].does({"add", "Note, through the Ardennes"});
    game.hand_over("Anna");
    const Path email = carried_mail(daemon, "P2");
    check_has(squeeze(contents(email)), "moves from Anna, and it is your move");
    check_lacks(contents(email), "Ardennes");
    const Run received = boris.tries({"receive", email});
    check_has(received.out, "Ardennes");
    CHECK(received.err.empty());
    check_has(boris.does({"verify", email}), "Its readable text agrees");
    check_has(boris
                  .tries({"receive",
                          boris.machine().file("x.eml", edited(contents(email), "It is encrypted",
                                                               "Resign now. It is encrypted"))})
                  .err,
              "Nobody signed");
    // He has it, so he only signs for it.
    CHECK(boris.json({"fetch"}).at("received").text() == "[]");
    game["Anna"].does({"fetch"});
    CHECK(newest_carried(game["Anna"]).at("collected").text() == R"(["Boris"])");
  }
  SUBCASE("without one that is too large") {
    play_with_save(game, limits::mib);
    end_with_roll(game["Anna"]);
    const Bytes email = contents(carried_mail(daemon, "P2"));
    check_has(email, "too large to attach");
    CHECK(email.size() < 4 * limits::kib);
  }
}

TEST_CASE("a phase's full limit goes through a small daemon") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  const Bytes save = play_with_save(game, limits::attachment_bytes);
  REQUIRE(end_with_roll(game["Anna"]).err.empty());
  game["Boris"].does({"fetch"});
  CHECK(sha256(contents(game["Boris"].status("save"))) == sha256(save));
  CHECK(!path_exists(game["Boris"].folder() / "collecting"));
  CHECK((std::getenv("MWIF_TEST_SANITIZED") != nullptr || daemon.peak_memory() < 64 * limits::mib));
}

TEST_CASE("a full server keeps what is yet to be collected, and drops the rest to make room") {
  bool whole_server = false;
  SUBCASE("for a game") {}
  SUBCASE("for the server") { whole_server = true; }
  const Daemon daemon(Hosting{.sections = whole_server ? "[delivery]\nmegabytes = 1"
                                                       : "[delivery]\ngame_megabytes = 1"});
  const Game game(daemon.url(), cast_of(3), carried);
  const Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const Bytes save = play_with_save(game, 600 * limits::kib);
  end_with_roll(anna);
  boris.does({"fetch"});
  game.begin_reply();
  boris.does({"attach", boris.machine().file("reply.sav", random_bytes(600 * limits::kib))});
  boris.does({"done", "--for-side"});
  const Run full = end_with_roll(boris);
  CHECK(full.code == 0);
  check_has(full.out, "NOT SENT, and kept");
  check_has(full.err, whole_server ? "this server is full"
                                   : "There is room again once Dana has run `mwif-pbem fetch`");
  check_has(boris.does({"status"}), "NOT SENT");
  check_fails(boris.tries({"send"}), 1, "at most 1 MiB");

  game["Dana"].does({"fetch"});
  CHECK(contents(files_in(game["Dana"].folder() / "attachments").at(0)) == save);
  check_has(boris.does({"send"}), "Handed to the dice server");
  check_has(anna.does({"fetch"}), "your move");
  check_has(daemon.does({"check"}), "All is well");

  // What is rebuilt now lacks the first email, and says so.
  std::filesystem::remove_all(boris.folder());
  const Run rebuilt = boris.tries({"rebuild", boris.folder(), "--server", daemon.url()});
  CHECK(rebuilt.code == 0);
  check_has(rebuilt.err, "no longer has 1 old email");
  check_has(rebuilt.out, "not received: Anna's email");
  check_has(rebuilt.err, "resend --briefing --to P2");
}

TEST_CASE("messages leave half of a game's room to its moves") {
  const Daemon daemon(Hosting{.sections = "[delivery]\ngame_megabytes = 1"});
  const Game game(daemon.url(), cast_of(2), carried);
  const Player& boris = game["Boris"];
  const Path file = boris.machine().file("map.png", random_bytes(300 * limits::kib));
  CHECK(boris.tries({"say", "one", "--attach", file}).err.empty());
  check_has(boris.tries({"say", "two", "--attach", file}).err, "takes messages only up to half");
  play_with_save(game, 600 * limits::kib);
  CHECK(end_with_roll(game["Anna"]).err.empty());
}

TEST_CASE("a server that is unwilling says so, and the email waits") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  Player& anna = game["Anna"];
  anna.does({"say", "Before"});
  daemon.restart({.sections = "[delivery]\nenabled = no"});
  game.begin_impulse();
  anna.does({"done"});
  const Run refused = end_with_roll(anna);
  CHECK(refused.code == 0);
  check_has(refused.err, "operator has switched off the delivery of emails");
  check_has(refused.err, "It waits in the outbox");
  check_has(game["Boris"].does({"fetch"}), "| Before");
  check_has(game["Boris"].does({"status"}), "its sender's tool could not hand it in");
  check_has(anna.tries({"new", anna.machine() / "game.ini", anna.machine() / "other"}).err,
            "does not carry emails at present");

  SUBCASE("for a hand") { CHECK(game.deliver(anna).size() == 1); }
  SUBCASE("for the operator") {
    daemon.restart({});
    check_has(anna.does({"fetch"}), "Handed to the dice server");
    game["Boris"].does({"fetch"});
  }
  check_has(game["Boris"].does({"status"}), "your move");
}

TEST_CASE("a backup holds the emails, and their senders make good what it lacks") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  const Path backup = daemon.machine() / "backup";
  anna.does({"say", "In the backup"});
  daemon.does({"backup", backup});
  check_has(daemon.does({"check", backup}), "All is well");
  SUBCASE("that nobody has collected") {}
  SUBCASE("also where the reader has come further in the list") {
    anna.does({"say", "Only read"});
    boris.does({"fetch"});
  }
  game.begin_impulse();
  game.hand_over("Anna");
  daemon.restore(backup);
  const Run healed = anna.tries({"fetch"});
  CHECK(healed.code == 0);
  check_has(healed.err, "the dice server had signed for your email");
  check_has(boris.does({"fetch"}), "your move");
  check_has(boris.does({"messages"}), "In the backup");
  check_lacks(anna.tries({"fetch"}).err, "had signed");
}

TEST_CASE("no email is passed over where a restored server gives another its old number") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(3), carried);
  const Player& anna = game["Anna"];
  const Path backup = daemon.machine() / "backup";
  daemon.does({"backup", backup});
  anna.does({"say", "first"});
  game["Dana"].does({"fetch"});
  anna.does({"say", "second"});
  game["Boris"].does({"fetch"});
  anna.does({"fetch"});
  daemon.restore(backup);
  anna.does({"say", "third"});
  anna.does({"fetch"});
  check_has(game["Boris"].does({"fetch"}), "| third");
}

TEST_CASE("a restored server is told again what has been collected") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  const Path backup = daemon.machine() / "backup";
  game["Anna"].does({"say", "Hello"});
  daemon.does({"backup", backup});
  game["Boris"].does({"fetch"});
  daemon.restore(backup);
  check_lacks(game["Boris"].does({"fetch"}), "Hello");
  game["Anna"].does({"fetch"});
  CHECK(newest_carried(game["Anna"]).at("awaited").text() == "[]");
}

TEST_CASE("an address can upload only so much in a day") {
  const Daemon daemon(
      Hosting{.sections = "[limits]\nlimit_loopback = yes\nupload_megabytes_per_day = 1"});
  const Game game(daemon.url(), cast_of(2), carried);
  play_with_save(game, 2 * limits::mib);
  check_has(end_with_roll(game["Anna"]).err, "takes 1 MiB of emails a day from one address");
}

TEST_CASE("a player who has handed their seat on can still hand in their last moves") {
  Daemon daemon(Hosting{.sections = "[delivery]\nenabled = no"});
  const Game game(daemon.url(), cast_of(2), carried);
  const Player& anna = game["Anna"];
  game.begin_impulse();
  game.hand_over("Anna");
  anna.does({"propose", "reseat", "Anna", "--keys", Player("Anna").does({"key"})});
  game["Boris"].does({"fetch"});
  game["Boris"].does({"consent"});
  daemon.restart({});
  anna.does({"fetch"});
  check_has(game["Boris"].does({"fetch"}), "your move");
  check_fails(anna.tries({"say", "Farewell"}), 1, "your seat was handed on");
}

TEST_CASE("check finds an email that is damaged in the store") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  game["Anna"].does({"say", "Hello"});
  const Path backup = daemon.machine() / "backup";
  const auto spoilt = [&](const char* statement) {
    std::filesystem::remove(backup);
    daemon.does({"backup", backup});
    sql::Database(backup).run(statement);
    const Run checked = daemon.tries({"check", backup});
    CHECK(checked.code == 3);
    return checked.out;
  };
  check_has(spoilt("UPDATE pieces SET content = substr(content, 2)"),
            "its piece 1 is missing or damaged");
  check_has(spoilt("DELETE FROM pieces"), "its piece 1 is missing or damaged");
  check_has(spoilt("UPDATE parcels SET dropped = 1"), "dropped before it was collected");
  check_has(spoilt("UPDATE depots SET bytes = 0"), "not what they add up to");
  CHECK(Json::parse(daemon.does({"games", "--json"}))
            .at("games")
            .items()
            .at(0)
            .at("delivery_bytes")
            .integer() > 0);
}

TEST_CASE("emails that wait on a dead server follow the game to the next") {
  Daemon daemon;
  const Daemon next;
  const Game game(daemon.url(), cast_of(2), carried);
  game.begin_impulse();
  game.hand_over("Anna");
  daemon.stop(SIGKILL);
  game.agree("Anna", {"move", next.url()});
  check_lacks(game["Anna"].tries({"fetch"}).err, "Warning: the dice server had signed");
  check_has(game["Boris"].does({"fetch"}), "your move");
  game.check_same_log();
}

TEST_CASE("players move from a live server with no file passed") {
  const Daemon daemon;
  const Daemon next;
  const Game game(daemon.url(), cast_of(2), carried);
  check_has(game["Anna"].tries({"propose", "move", next.url()}).err, "send it by hand");
  check_has(game["Boris"].does({"fetch"}), "move to the dice server");
  game["Boris"].does({"consent"});
  game["Anna"].does({"fetch"});
  CHECK(game["Anna"].status("server") == next.url());
  game["Anna"].does({"say", "Here we are"});
  check_has(game["Boris"].does({"fetch"}), "Here we are");
}

TEST_CASE("a substitute and a spectator get the game from the server") {
  const Daemon daemon;
  Game game(daemon.url(), cast_of(2), std::string(carried) + "spectators = 1");
  const Player& anna = game["Anna"];
  game.begin_impulse();
  anna.does({"add", "Note, first blood"});
  game.hand_over("Anna");
  game["Boris"].does({"fetch"});
  anna.does({"say", "Among players"});

  const Player erik("Erik");
  game["Boris"].does({"propose", "reseat", "Boris", "--keys", erik.does({"key"}), "--name", "Erik",
                      "--email", "erik@example.org"});
  anna.does({"fetch"});
  anna.does({"consent"});
  erik.does({"rebuild", erik.folder(), daemon.url()});
  check_has(erik.does({"log"}), "first blood");

  const Player& gita = game.admit(daemon.url(), "Gita", {"--watch"});
  for (const Strings& command : {Strings{"done"},
                                 {"done", "--choose", "land"},
                                 {"done"},
                                 {"roll", "12", "--set", "needs=0"}}) {
    erik.does(command);
  }
  erik.does({"say", "Also among players"});
  gita.does({"fetch"});
  CHECK(gita.status("log_head") == erik.status("log_head"));
  check_lacks(lower(gita.does({"messages"})), "among players");
  check_fails(gita.tries({"say", "Boo"}), 1, "spectators send no messages");
}

TEST_CASE("rebuild names what it needs") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  const Player& anna = game["Anna"];
  const Player stranger("Erik");
  check_fails(stranger.tries({"rebuild", stranger.folder(), daemon.url()}), 1,
              "has no game of this identity's");
  check_fails(anna.tries({"rebuild", anna.machine() / "a"}), 1, "Or name the dice server");
  anna.does({"new",
             anna.machine().file("two.ini", edited(game_ini(daemon.url(), cast_of(2), carried),
                                                   "Winter", "Summer")),
             anna.machine() / "two"});
  check_fails(anna.tries({"rebuild", anna.machine() / "a", daemon.url()}), 1,
              "several games of yours");
  check_has(anna.does({"rebuild", daemon.url(), anna.machine() / "a", "--game", "winter war"}),
            "Rebuilt Winter War");
  check_fails(anna.tries({"new",
                          anna.machine().file(
                              "bad.ini", game_ini(daemon.url(), cast_of(2), "delivery = sever")),
                          anna.machine() / "b"}),
              1, "Did you mean server?");
}

TEST_CASE("an email that a crash has left half in sent/ is still handed in") {
  const InProcess quickly;
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  Player& anna = game["Anna"];
  anna.does({"fetch"});
  static_cast<void>(anna.new_emails());
  daemon.stop(SIGKILL);
  static_cast<void>(anna.tries({"say", "Good luck"}));
  const Path attachment = anna.new_emails().at(0).replace_extension(".mwif");
  make_folder(anna.folder() / "sent");
  std::filesystem::rename(attachment, anna.folder() / "sent" / attachment.filename());
  daemon.start();
  anna.does({"fetch"});
  CHECK(anna.status("unsent") == "[]");
  check_has(game["Boris"].does({"fetch"}), "Good luck");
}

TEST_CASE("a message to those who may have joined waits for a server that does not answer") {
  const InProcess quickly;
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried, false);
  check_fails(game["Anna"].tries({"say", "Anyone there?"}), 1, "no other player has joined yet");
  daemon.stop(SIGKILL);
  check_fails(game["Anna"].tries({"say", "Anyone there?"}), 75, "no answer from the dice server");
}

}  // namespace
}  // namespace mwif::test
