// What grows with a game must not outgrow an email.

#include <csignal>
#include <ranges>

#include "common/crypto/primitives.h"
#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/post/email_checks.h"
#include "mwif_pbem/post/journal_part.h"
#include "mwif_pbem/post/out/briefing.h"
#include "mwif_pbem/settings/home.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// Briefs as the program would if the game were some thousand times as long.
std::vector<Path> brief_in_small_emails(Player& sender, Seat to, std::size_t email_bytes) {
  News news;
  Session session(sender.folder(), Home(sender.home()).identity(), news);
  static_cast<void>(sender.new_emails());
  outbox::write_briefing(session.folder(), to, news, email_bytes);
  return sender.new_emails();
}

Bundle bundle_in(Path email, const Player& reader) {
  return open_payload(contents(email.replace_extension(".mwif")),
                      [&] { return Home(reader.home()).identity(); })
      .bundle;
}

Path saved_together(const std::vector<Path>& emails, const Player& reader) {
  Path saved = reader.machine() / "saved";
  make_folder(saved);
  for (const Path& email : emails) {
    std::filesystem::copy_file(email, saved / email.filename());
  }
  return saved;
}

void roll_often(const Player& player, int times) {
  for (int roll = 0; roll < times; ++roll) {
    player.does({"roll", "free", "--for", "roll " + std::to_string(roll)});
  }
}

TEST_CASE("a substitute joins from a briefing that is too long for one email, in a moved game") {
  Daemon old_server;
  const Daemon new_server;
  Game game(old_server.url(), cast_of(2), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  const Bytes save = random_bytes(5 * limits::kib);
  anna.does({"attach", anna.machine().file("first.sav", save)});
  game.begin_impulse();
  roll_often(anna, 20);
  game["Boris"].does({"receive", game.end_impulse("Anna")});
  old_server.stop(SIGKILL);
  game.agree("Anna", {"move", new_server.url()});
  anna.does({"fetch"});

  auto enzo = std::make_unique<Player>("Enzo");
  anna.does({"propose", "reseat", "Boris", "--name", "Enzo", "--email", "enzo@example.org",
             "--keys", enzo->does({"key"})});
  game.deliver(anna);
  game["Boris"].does({"consent"});
  const std::vector<Path> emails = brief_in_small_emails(game["Boris"], Seat(1), 6 * limits::kib);
  REQUIRE(emails.size() >= 2);
  for (const Path& email : emails) {
    CHECK(bundle_in(email, *enzo).events.size() == 2);
    enzo->does({"verify", email, "--server-key", new_server.key()});
  }
  check_has(contents(emails.front()), "mwif-pbem join FILE NEW-FOLDER");
  check_has(contents(emails.back()), "mwif-pbem receive FILE");
  check_has(contents(emails.back()), R"(drop them together on "Join a game")");

  const std::string terms = enzo->does({"join", emails.front(), "--terms"});
  check_has(terms, "Enzo (you)");
  check_has(terms, "The dice server is " + new_server.url());
  check_has(enzo->does({"join", emails.front(), enzo->folder()}), "not received: ");
  for (const Path& email : emails | std::views::drop(1)) {
    enzo->does({"receive", email});
  }
  CHECK(contents(enzo->status("save")) == save);
  anna.does({"fetch"});
  const auto gone = game.replace("Boris", std::move(enzo));
  game.play_to_end();
  game.check_same_log();
  check_has(game["Enzo"].does({"audit"}), "Nothing false was found");
}

TEST_CASE("a substitute joins with all of a briefing whose first email has the whole journal") {
  const InProcess quickly;
  const Daemon daemon;
  const Game game(daemon.url(), each_for_themselves(2), with_rules("ini_examples/take-turns.yaml"));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  for (Player* player : {&anna, &boris}) {
    player->does({"attach", player->machine().file("war.sav", random_bytes(30 * limits::kib))});
    player->does({"done"});
    game.deliver(*player);
  }
  const Player enzo("Enzo");
  anna.does({"propose", "reseat", "Boris", "--name", "Enzo", "--email", "enzo@example.org",
             "--keys", enzo.does({"key"})});
  game.deliver(anna);
  boris.does({"consent"});
  const std::vector<Path> emails = brief_in_small_emails(boris, Seat(1), 40 * limits::kib);
  REQUIRE(emails.size() == 2);
  REQUIRE(bundle_in(emails.front(), enzo).events.front().serial() == 1);

  check_lacks(enzo.does({"join", saved_together(emails, enzo), enzo.folder()}), "not received");
  CHECK(enzo.log() == anna.log());
}

TEST_CASE("a briefing of several emails rebuilds a folder with no server, in any order") {
  Daemon old_server;
  Daemon daemon;
  const Game game(old_server.url(), cast_of(2));
  Player& anna = game["Anna"];
  const Bytes save = random_bytes(60 * limits::kib);
  anna.does({"attach", anna.machine().file("first.sav", save)});
  game.agree("Anna", {"move", daemon.url()});
  anna.does({"fetch"});
  game.reach_production();
  daemon.stop(SIGKILL);
  old_server.stop(SIGKILL);
  const std::vector<Path> emails = brief_in_small_emails(game["Boris"], Seat(0), 20 * limits::kib);
  REQUIRE(emails.size() >= 2);
  CHECK(bundle_in(emails.back(), anna).events.front().serial() > 1);

  std::filesystem::remove_all(anna.folder());
  Strings rebuild = {"rebuild", anna.folder()};
  rebuild.insert(rebuild.end(), emails.rbegin(), emails.rend());
  check_fails(anna.tries(rebuild), 75, "no answer from the dice server");
  game.check_same_log();
  CHECK(contents(anna.status("save")) == save);
}

/// Its journal is too long for one email, and it has left a dice server that is dead.
struct MovedGame {
  MovedGame() {
    anna.does({"attach", anna.machine().file("first.sav", save)});
    game.begin_impulse();
    roll_often(anna, 30);
    boris.does({"receive", game.end_impulse("Anna")});
    old_server.stop(SIGKILL);
    game.agree("Anna", {"move", daemon.url()});
    anna.does({"fetch"});
    game.begin_reply();
    roll_often(boris, 30);
    anna.does({"receive", game.end_impulse("Boris")});
  }

  InProcess quickly;
  Daemon old_server;
  Daemon daemon;
  Game game{old_server.url(), cast_of(2), "setup = none\nturns = 1"};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Bytes save = random_bytes(limits::kib);
};

TEST_CASE_FIXTURE(MovedGame, "a journal of many emails rebuilds a folder with no server") {
  daemon.stop(SIGKILL);
  const std::vector<Path> emails = brief_in_small_emails(boris, Seat(0), 6 * limits::kib);
  REQUIRE(emails.size() >= 8);
  CHECK(journal_part::start_in(bundle_in(emails.front(), anna)) == 1);
  CHECK(journal_part::start_in(bundle_in(emails.back(), anna)) == 0);
  for (const bool backwards : {false, true}) {
    std::filesystem::remove_all(anna.folder());
    Strings rebuild = {"rebuild", anna.folder()};
    rebuild.insert(rebuild.end(), emails.begin(), emails.end());
    std::reverse(rebuild.begin() + 2, backwards ? rebuild.end() : rebuild.begin() + 2);
    const Run rebuilt = anna.tries(rebuild);
    check_fails(rebuilt, 75, "no answer from the dice server");
    check_lacks(rebuilt.err, "forged");
    game.check_same_log();
    CHECK(contents(anna.status("save")) == save);
    check_has(anna.does({"audit"}), "Nothing false was found");
  }
  check_lacks(anna.does({"receive", emails.front()}), "nobody signed");

  // As the emails say: one to rebuild from, and then each of the others.
  std::filesystem::remove_all(anna.folder());
  check_fails(anna.tries({"rebuild", anna.folder(), emails.front()}), 75, "no answer");
  for (const Path& email : emails | std::views::drop(1)) {
    anna.does({"receive", email});
  }
  daemon.start();
  anna.does({"fetch"});
  game.play_to_end();
  game.check_same_log();
}

TEST_CASE_FIXTURE(MovedGame, "a changed or shortened part of a journal is rejected whole") {
  daemon.stop(SIGKILL);
  const std::vector<Path> emails = brief_in_small_emails(boris, Seat(0), 6 * limits::kib);
  std::filesystem::remove_all(anna.folder());
  check_fails(anna.tries({"rebuild", anna.folder(), emails.front()}), 75, "no answer");
  const std::string before = anna.status("serial");
  const DishonestClient cheat(boris);
  const auto received = [&](const std::function<void(Strings&)>& change) {
    Bundle bundle = bundle_in(emails.at(1), anna);
    Strings lines = split(bundle.cargo.files.begin()->second, "\n");
    change(lines);
    bundle.cargo.files = {{sha256(join(lines, "\n")), join(lines, "\n")}};
    const Run run = anna.tries({"receive", cheat.send(bundle)});
    CHECK(anna.status("serial") == before);
    return run;
  };
  check_fails(received([](Strings& lines) { lines.erase(lines.begin() + 2); }), 3,
              "its journal leaves out event");
  check_fails(received([](Strings& lines) {
                lines.at(2) = edited(lines.at(2), R"("subject":"roll )", R"("subject":"toll )");
              }),
              3, "its request is not the one that the server answered");
  anna.does({"receive", emails.at(1)});
  CHECK(anna.status("serial") != before);
}

TEST_CASE_FIXTURE(MovedGame, "a part of a journal lends no name or dice to a forged email") {
  const Bundle sound =
      bundle_in(brief_in_small_emails(boris, Seat(0), 6 * limits::kib).at(0), anna);
  const DishonestClient cheat(boris);
  const auto with_part = [](Bundle bundle, const std::string& part) {
    bundle.cargo.files = {{sha256(part), part}};
    return bundle;
  };
  Bundle forged = sound;
  const SigningKey own_server(random_secret());
  forged.events.resize(1);
  Receipt receipt = forged.events.front().receipt.document;
  receipt.server_key = own_server.public_key();
  receipt.serial = 5000;
  forged.events.front().receipt = sign(receipt, own_server);
  const std::string before = anna.does({"status"});
  for (const char* part : {"mwif-journal 1 1\n", "mwif-journal 1 4000\n"}) {
    check_fails(anna.tries({"receive", cheat.send(with_part(forged, part))}), 3,
                "a dice server that this folder does not know");
  }
  check_fails(anna.tries({"receive", cheat.send(with_part(sound, "mwif-journal 1 4000\n"))}), 3,
              "its journal starts after its own events");
  CHECK(anna.does({"status"}) == before);
}

TEST_CASE_FIXTURE(MovedGame,
                  "a substitute takes a long game from its emails with the server dead") {
  const Player enzo("Enzo");
  anna.does({"propose", "reseat", "Boris", "--name", "Enzo", "--email", "enzo@example.org",
             "--keys", enzo.does({"key"})});
  game.deliver(anna);
  boris.does({"consent"});
  daemon.stop(SIGKILL);
  const std::vector<Path> emails = brief_in_small_emails(boris, Seat(1), 6 * limits::kib);
  check_fails(enzo.tries({"join", emails.front(), enzo.folder()}), 75,
              "The briefing's other emails hold the game too");
  const Run joined = enzo.tries({"join", saved_together(emails, enzo), enzo.folder()});
  check_fails(joined, 75, "You have the game, and can read it");
  check_has(joined.out, "Its folder is");
  CHECK(enzo.log() == anna.log());
  daemon.start();
  enzo.does({"fetch"});
  CHECK(enzo.json({"status"}).at("missing").items().empty());
  check_has(anna.does({"fetch"}), "Enzo has taken over");
}

TEST_CASE("of very many entries that arrive at once, the newest are told and the rest counted") {
  const InProcess quickly;
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  anna.does({"add", "--file",
             anna.machine().file("notes.csv", "Zzzz, 1\n" + repeated("Note, old\n", 10'001))});
  game.begin_impulse();
  anna.does({"add", "Note, the newest"});
  const Run told = game["Boris"].tries({"receive", game.end_impulse("Anna")});
  check_has(told.out, "Note: the newest");
  check_lacks(told.out, "Note: old");
  check_has(told.out + told.err, "entries before them, 1 is flagged");
  game.check_same_log();
}

TEST_CASE("a player who was eliminated long ago swells neither a vote nor a briefing") {
  Daemon old_server;
  const Daemon new_server;
  const Game game(old_server.url(), each_for_themselves(3),
                  with_rules("ini_examples/take-turns.yaml"));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Player& chen = game["Chen"];
  const auto act = [&](Player& player, const Strings& command) {
    player.does(command);
    return game.deliver(player).back();
  };
  act(anna, {"done", "--eliminate", "Boris"});
  for (int turn = 0; turn < 5; ++turn) {
    for (Player* player : {&chen, &anna}) {
      roll_often(*player, 20);
      act(*player, {"done"});
    }
  }
  check_refused([&] { brief_in_small_emails(boris, Seat(0), 20 * limits::kib); },
                "your last move is too far back");

  old_server.stop(SIGKILL);
  CHECK(bundle_in(act(anna, {"propose", "move", new_server.url()}), boris).events.size() == 201);
  act(chen, {"consent"});
  CHECK(boris.status("server") == new_server.url());
  game.check_same_log();
}

TEST_CASE("a folder that lacks many emails names a few, each by who wrote it") {
  const Daemon daemon;
  Game game(daemon.url(), each_for_themselves(2), with_rules("ini_examples/take-turns.yaml"));
  Player& anna = game["Anna"];
  for (int turn = 0; turn < 10; ++turn) {
    Player& player = turn % 2 == 0 ? anna : game["Boris"];
    player.does({"done"});
    game.deliver(player);
  }
  const Player enzo("Enzo");
  anna.does({"propose", "reseat", "Boris", "--name", "Enzo", "--email", "enzo@example.org",
             "--keys", enzo.does({"key"})});
  game.deliver(anna);
  game["Boris"].does({"consent"});
  const Path email = game["Boris"].new_emails().back();

  const std::string told = enzo.does({"rebuild", enzo.folder(), email});
  check_has(told, "not received: Boris's email");
  check_has(told, "not received: 5 later emails");
  check_has(told, "resend --briefing --to P2");
  CHECK(enzo.json({"status"}).at("missing").items().size() == 10);
}

TEST_CASE("phases that fill an email leave at once, though their author plays on") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  const auto attach = [&](char filling) {
    anna.does(
        {"attach", anna.machine().file("large.sav", Bytes(limits::attachment_bytes, filling))});
  };
  attach('a');
  game.begin_impulse();
  CHECK(game.deliver(anna).size() == 1);
  attach('b');
  anna.does({"done"});
  anna.does({"roll", "12", "--set", "needs=0"});
  game.deliver(anna);
  game.check_same_log();
  CHECK(sha256(contents(boris.status("save"))) == sha256(Bytes(limits::attachment_bytes, 'b')));
}

}  // namespace
}  // namespace mwif::test
