// The operator's commands.

#include <unistd.h>

#include <csignal>
#include <thread>

#include "emwif_daemon/store/compression.h"
#include "tests/hosting/daemon_store.h"
#include "tests/support/web.h"
#include "tests/support/world.h"

namespace mwif::test {

TEST_CASE("a backup that is made during play restores the games, their secrets and the key") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  const Game busy(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  game["Boris"].orders("choosing-tables: blitz\n");
  game.begin_impulse();
  busy.begin_impulse();
  anna.does({"pool", "make", "entry", "--from", "one,two"});
  const std::string first =
      anna.json({"draw", "free", "--for", "a", "--pool", "entry"}).at("drawn").text();
  const std::string key = daemon.key();
  const Path file = daemon.machine() / "backup.db";
  {
    const std::jthread player([&](const std::stop_token& stop) {
      for (int hex = 0; !stop.stop_requested(); ++hex) {
        static_cast<void>(
            busy["Anna"].tries({"roll", "land-combat", "--for", std::to_string(hex)}));
      }
    });
    for (int round = 0; round < 3; ++round) {
      check_has(daemon.does({"backup", file}), "holds 2 games and the server's key");
      check_has(daemon.does({"check", file}), "All is well: 2 games");
      check_has(daemon.does({"check"}), "All is well: 2 games");
    }
  }
  CHECK(!others_can_read(file));
  check_fails(daemon.tries({"backup", daemon.data() / "server.key"}), 1,
              "is not a backup, and is left as it is");
  daemon.stop(SIGTERM);
  check_fails(daemon.tries({"restore", file}), 1, "already holds games");

  // On the new machine the server has been started once, and has made a key.
  daemon.wipe();
  check_has(daemon.tries({"key"}).err, "WARNING");
  CHECK(daemon.key() != key);
  const Bytes whole = contents(file);
  check_fails(daemon.tries({"backup", file}), 1, "the backup of a server with another key");
  CHECK(contents(file) == whole);
  check_fails(
      daemon.tries({"restore", daemon.machine().file("cut", whole.substr(0, whole.size() / 2))}), 1,
      "cut: it is damaged: it was cut short");
  check_fails(daemon.tries({"restore", daemon.machine() / "emwif.ini"}), 1,
              "was not made by `emwif backup`");
  check_has(daemon.does({"restore", file}), "Restored 2 games");
  CHECK(daemon.key() == key);
  daemon.start();
  game["Boris"].does({"fetch"});
  CHECK(anna.json({"draw", "free", "--for", "b", "--pool", "entry"}).at("drawn").text() ==
        (has_text(first, "one") ? R"(["two"])" : R"(["one"])"));
  CHECK(anna.json({"ask", "choosing-tables", "--for", "Lodz", "--set", "odds=3:1"})
            .at("answer")
            .string() == "blitz");
  game.play_to_end();
  CHECK(game["Boris"].json({"audit"}).at("unchecked").text() == "[]");
}

TEST_CASE("what root restores belongs to the owner of the data folder") {
  if (geteuid() != 0) {
    MESSAGE("SKIPPED: it needs root");
    return;
  }
  Daemon daemon(Hosting{"# no database"});
  const Game game(daemon.url(), cast_of(2));
  daemon.does({"backup", daemon.machine() / "backup"});
  daemon.stop(SIGTERM);
  daemon.wipe();
  make_folder(daemon.data());
  // A link that the service's user has left must not get them a file elsewhere.
  const Path elsewhere = daemon.machine() / "elsewhere";
  std::filesystem::create_symlink(elsewhere, daemon.data() / "lock");
  REQUIRE(run({"chown", "nobody:nogroup", daemon.data()}).code == 0);
  daemon.does({"restore", daemon.machine() / "backup"});
  CHECK(run({"stat", "-c", "%U", elsewhere}).out == "root\n");

  for (const Path& file : list_folder(daemon.data())) {
    remove_file(file);
  }
  daemon.does({"restore", daemon.machine() / "backup"});
  for (const char* name : {"server.key", "emwif.db", "lock"}) {
    CHECK(run({"stat", "-c", "%U %a", daemon.data() / name}).out == "nobody 600\n");
  }
  // A backup holds the key, and is not for whoever owns the folder that it goes into.
  const Path theirs = daemon.machine() / "theirs";
  make_folder(theirs);
  REQUIRE(run({"chown", "nobody:nogroup", theirs}).code == 0);
  daemon.does({"backup", theirs / "backup"});
  CHECK(run({"stat", "-c", "%U", theirs / "backup"}).out == "root\n");
  // The checkout may be closed to that user.
  const Path program = daemon.machine() / "emwif";
  std::filesystem::copy(server_program(), program);
  REQUIRE(run({"chmod", "a+rx", daemon.machine() / "", program}).code == 0);
  const Child service({"setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", program,
                       "serve", "--data", daemon.data(), "--listen",
                       daemon.url().substr(daemon.url().find("127"))});
  wait_until([&] { return service.has_ended() || service.output_so_far().ends_with('\n'); });
  INFO(service.messages_so_far());
  game["Boris"].does({"fetch"});
  game["Anna"].does({"roll", "weather"});
}

TEST_CASE("check finds what is wrong in a store") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  game["Boris"].orders("choosing-tables: blitz\n");
  game.begin_impulse();
  daemon.stop(SIGTERM);
  daemon.does({"backup", daemon.machine() / "backup"});
  std::string context;
  store_of(daemon).each(
      "SELECT game, request FROM events WHERE serial = 4", {},
      [&](const server::Row& row) { context = server::event_context(row.bytes(0), row.bytes(1)); });
  const Bytes event = store_of(daemon).bytes("SELECT event FROM events WHERE serial = 4").value();
  const Bytes renamed =
      server::deflated(replace_all(server::inflated(event, context), "Anna", "Anne"), context);
  const auto check_found = [&](const std::string& harm, sql::Values values,
                               const std::string& words) {
    store_of(daemon).run(harm, values);
    const Run checked = daemon.tries({"check"});
    check_fails(checked, 3, "found 1 fault in 1 game");
    check_has(checked.out, words);
    daemon.wipe();
    daemon.does({"restore", daemon.machine() / "backup"});
  };
  const char* set_event = "UPDATE events SET event = ? WHERE serial = 4";
  check_found(set_event, {sql::Binary{renamed}}, "event #4: ");
  check_found(set_event, {sql::Binary{event.substr(0, event.size() - 1)}},
              "a compressed row of the store is damaged");
  const std::map<std::string, std::string> harms = {
      {"DELETE FROM events WHERE serial = 4", "event #4: it is missing"},
      {"DELETE FROM rules", "its charter is missing"},
      {"UPDATE events SET openings = '[]'", "event #3: an opening is missing"},
      {"UPDATE games SET state = replace(state, 'Boris', 'Doris')",
       "its stored state is not what its journal gives"},
      {"DELETE FROM charters", "its charter is missing"}};
  for (const auto& [harm, words] : harms) {
    check_found(harm, {}, words);
  }
  const Bytes key = contents(daemon.data() / "server.key");
  write_file(daemon.data() / "server.key",
             edited(key, found_in(key, "[0-9a-f]{64}"), std::string(64, '1')));
  check_has(daemon.tries({"check"}).out, "the dice secret in server.key is not");
}

TEST_CASE("the server does not start without its database's key") {
  Daemon daemon;
  const Daemon other;
  daemon.stop(SIGTERM);
  std::filesystem::remove(daemon.data() / "server.key");
  check_fails(daemon.tries({"serve"}), 1, "server.key is missing");
  CHECK(!path_exists(daemon.data() / "server.key"));
  std::filesystem::copy(other.data() / "server.key", daemon.data());
  check_fails(daemon.tries({"serve"}), 1, "was made with another server key");
  check_fails(run({server_program(), "games", "--data", daemon.machine() / "typo"}), 1,
              "there is no server in");
}

TEST_CASE("a lost key comes back alone, and a lost database is not made anew") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Path file = daemon.machine() / "backup";
  daemon.does({"backup", file});
  game.begin_impulse();
  daemon.stop(SIGTERM);
  std::filesystem::remove(daemon.data() / "server.key");
  check_has(daemon.does({"restore", file}), "Restored only the server's key");
  daemon.start();
  game["Anna"].does({"roll", "land-combat"});

  daemon.stop(SIGTERM);
  const Bytes key = contents(daemon.data() / "server.key");
  daemon.wipe();
  make_folder(daemon.data());
  write_file(daemon.data() / "server.key", key);
  for (const Strings& command :
       {Strings{"serve"}, Strings{"backup", file}, Strings{"check"}, Strings{"serve"}}) {
    check_fails(daemon.tries(command), 1, "server.key is there, but its games are not in");
  }
  check_has(daemon.does({"restore", file}), "Restored 1 game");
}

TEST_CASE("a game, an address or a network is banned, and unbanned, while the server runs") {
  // It reads the bans again each second.
  const Daemon daemon(Hosting{.speed = 3});
  const Game game(daemon.url(), cast_of(2), "setup = none\npublic = yes");
  const Player& anna = game["Anna"];
  const std::string id = anna.status("game").substr(0, 12);
  static_cast<void>(found_in(daemon.does({"games"}),
                             id + "  playing .* Winter War \\(public\\): Anna is due for W1"));
  CHECK(Json::parse(daemon.does({"games", "--json"})).at("games").items().at(0).at("due").text() ==
        R"(["Anna"])");
  // The daemon reads the bans again each second, and this one shows when it has.
  int marker = 1;
  const auto change = [&](const Strings& command) {
    daemon.does(command);
    const std::string address = "127.0.1." + std::to_string(++marker);
    daemon.does({"ban", address});
    wait_until(
        [&] { return curl(daemon.url() + "/healthz", {"--interface", address}).status == 403; });
  };

  change({"ban", id});
  check_fails(anna.tries({"roll", "weather"}), 1, "operator has banned this game");
  game["Boris"].does({"fetch"});
  CHECK(curl(anna.status("page")).status == 404);
  check_lacks(curl(daemon.url() + "/games").body, "Winter War");
  check_has(daemon.does({"ban"}), "game " + id);
  change({"unban", id});
  anna.does({"roll", "weather"});

  change({"ban", "Anna@example.org"});
  check_fails(
      anna.tries({"new", anna.machine().file("game.ini", game_ini(daemon.url(), cast_of(2), "")),
                  anna.machine() / "second"}),
      1, "banned the founder's email address");
  const std::string client = found_in(daemon.log(), "client-[0-9a-f]{12}");
  for (const std::string& target : Strings{client, "127.0.0.0/31"}) {
    change({"ban", target});
    check_fails(anna.tries({"fetch"}), 1, "banned your network address");
    CHECK(curl(daemon.url(), {"--interface", "127.0.0.2"}).status == 200);
    change({"unban", target});
  }
  daemon.does({"ban", "192.0.2.7/32"});
  daemon.does({"unban", "192.0.2.7"});
  check_fails(daemon.tries({"ban", "--delete", "192.0.2.7"}), 1, "--delete is for a game");
  daemon.does({"ban", "--delete", id});
  check_has(daemon.does({"games"}), "There are no games.");
  daemon.does({"unban", id});
  check_fails(daemon.tries({"unban", client}), 1, "is not banned");
  check_fails(daemon.tries({"ban", "Winter War"}), 1, "is not a game of this server");
}

TEST_CASE("an address is forgotten, as far as the games allow") {
  Daemon daemon;
  const Game over(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  const Game running(daemon.url(), cast_of(2));
  const Game others(daemon.url(), {{"Anna", "Axis"}, {"Dana", "Allies"}});
  over.play_to_end();
  wait_until(
      [&] { return has_text(curl(daemon.url() + "/metrics").body, "\nemwif_mail_queue 0\n"); });
  const std::string running_id = running["Anna"].status("game").substr(0, 12);
  const std::string told = daemon.does({"forget", "boris@example.org"});
  check_has(told, "--delete-games deletes them: " + over["Anna"].status("game").substr(0, 12));
  check_has(told, "once they end or are banned: " + running_id);
  const std::int64_t serial = running["Anna"].json({"roll", "weather"}).at("serial").integer();
  wait_until([&] {
    return has_text(curl(daemon.url() + "/metrics").body,
                    R"(emwif_emails_total{outcome="withheld"} 1)");
  });
  static_cast<void>(daemon.dice_email(serial, 1));

  daemon.does({"ban", running_id});
  check_has(daemon.does({"forget", "boris@example.org", "--delete-games"}),
            "store no longer holds the address.");
  check_fails(running["Anna"].tries({"fetch"}), 1, "has banned this game");
  others.begin_impulse();
  daemon.does({"backup", daemon.data() / "backup"});
  daemon.stop(SIGTERM);
  for (const Path& file : files_in(daemon.data())) {
    CHECK_MESSAGE(!has_text(contents(file), "boris@"), file.string());
  }
  CHECK(has_text(contents(daemon.data() / "backup"), "dana@"));
}

}  // namespace mwif::test
