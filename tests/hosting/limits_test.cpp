// Rates, sizes and proxies.

#include <fmt/core.h>

#include <csignal>

#include "common/crypto/primitives.h"
#include "common/journal/parcel.h"
#include "tests/hosting/daemon_store.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/web.h"

namespace mwif::test {
namespace {

/// How many of `tries` requests are answered. With a rate of two a minute, no test is slow enough
/// for that to matter by more than one.
int served(const Daemon& daemon, int tries, const std::function<Strings(int)>& flags) {
  int count = 0;
  for (int number = 0; number < tries; ++number) {
    count += curl(daemon.url() + "/healthz", flags(number)).status == 200 ? 1 : 0;
  }
  return count;
}

Strings forwarded_for(const std::string& hops) { return {"-H", "X-Forwarded-For: " + hops}; }

Run found_another(const Player& founder, const Daemon& daemon) {
  return founder.tries({"new",
                        founder.machine().file("game.ini", game_ini(daemon.url(), cast_of(2), "")),
                        founder.machine() / to_hex(random_bytes(8))});
}

/// Adds notes of 3,000 characters that hardly compress.
void add_noise(const Player& player, int count) {
  std::string notes;
  for (int note = 0; note < count; ++note) {
    notes += "Note, " + to_hex(random_bytes(1500)) + "\n";
  }
  player.does({"add", "--file", player.machine().file("notes.log", notes)});
}

}  // namespace

TEST_CASE("a forwarded address counts only from a configured proxy, and loopback has no limit") {
  const std::string slow = "[limits]\nrequests_per_minute = 2\n";
  Daemon daemon(Hosting{"", slow});
  const auto direct = [](int /*number*/) { return Strings(); };
  const auto each_another = [](int number) {
    return forwarded_for(fmt::format("192.0.2.{}", number));
  };
  CHECK(served(daemon, 8, direct) == 8);
  CHECK(served(daemon, 8, each_another) <= 3);
  check_has(daemon.log(), "is not named in `proxies`");

  daemon.restart({"proxies = 127.0.0.1, 10.0.0.0/8", slow});
  CHECK(served(daemon, 8, each_another) == 8);
  CHECK(served(daemon, 8, [](int number) {
          return forwarded_for(fmt::format("192.0.2.{}, 10.1.1.1", number + 10));
        }) == 8);
  // What a client says of itself comes first in the header, and is not believed.
  CHECK(served(daemon, 8, [](int number) {
          return forwarded_for(fmt::format("192.0.2.{}, 198.51.100.7", number + 20));
        }) <= 3);
  CHECK(served(daemon, 8,
               [](int number) { return forwarded_for(fmt::format("2001:db8::{}", number)); }) <= 3);
  CHECK(served(daemon, 8, [](int number) {
          return Strings{"--interface", "127.0.0.2", "-H",
                         fmt::format("X-Forwarded-For: 192.0.2.{}", number + 30)};
        }) <= 3);

  daemon.restart({"", slow + "limit_loopback = yes"});
  CHECK(served(daemon, 8, direct) <= 3);
  const WebReply refused = curl(daemon.url() + "/");
  CHECK(refused.status == 429);
  check_has(refused.headers, "Retry-After");
  check_has(refused.body, "this server allows 2 requests a minute from one address; try again in");
}

TEST_CASE("a game's rate counts only its own new events, and a refused roll is kept") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Game other(daemon.url(), cast_of(2));
  game.begin_impulse();
  daemon.restart({"", "[limits]\nlimit_loopback = yes\nevents_per_minute = 1"});
  // Anyone can send an old request again.
  const DishonestClient stranger(game["Boris"]);
  for (const wire::Record& record : stranger.journal().records) {
    static_cast<void>(stranger.post({.request = record.event.request}));
  }
  game["Anna"].does({"roll", "land-combat", "--for", "Lodz"});
  check_fails(game["Anna"].tries({"roll", "land-combat", "--for", "Kutno"}), 75,
              "allows 1 events a minute in one game");
  other["Anna"].does({"roll", "weather"});
  daemon.restart({});
  check_has(game["Anna"].does({"roll", "land-combat", "--for", "Kutno"}), "Kutno");
  CHECK(!path_exists(game["Anna"].folder() / "evidence"));
}

TEST_CASE("a move waits for a server that takes less in a minute than the game holds") {
  Daemon old_server;
  const Game game(old_server.url(), cast_of(2));
  Player& anna = game["Anna"];
  game.begin_impulse();
  for (const char* hex : {"Lodz", "Kutno"}) {
    add_noise(anna, 570);
    anna.does({"roll", "land-combat", "--for", hex});
  }
  old_server.stop(SIGKILL);
  // A second try would start with the same entries, and get no further.
  Daemon new_server(Hosting{"", "[limits]\nlimit_loopback = yes\nrequests_per_minute = 60", 4});
  game["Boris"].does({"propose", "move", new_server.url()});
  game.deliver(game["Boris"]);
  anna.hurry(4);
  anna.does({"consent"});
  anna.hurry(1);
  check_has(new_server.log(), "/v1/handback 429");

  new_server.restart({});
  const Path email = anna.machine().file("move.eml", contents(game.deliver(anna).back()));
  game["Boris"].does({"fetch"});
  std::filesystem::remove_all(anna.folder());
  anna.does({"rebuild", anna.folder(), email});
  // Both rolls, and the notes that each made final.
  check_has(anna.does({"status"}), "Your draft: 1142 entries");
}

TEST_CASE("a game has so many events and bytes") {
  Daemon daemon(Hosting{"", "[limits]\nevents = 6"});
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  game.begin_impulse();
  anna.does({"roll", "land-combat", "--for", "Lodz"});
  check_fails(anna.tries({"roll", "land-combat", "--for", "Kutno"}), 1,
              "this server allows 6 events in a game");
  game["Boris"].does({"fetch"});

  daemon.restart({"", "[limits]\ngame_megabytes = 1"});
  anna.does({"fetch"});
  add_noise(anna, 1000);
  anna.does({"roll", "land-combat", "--for", "Radom"});
  check_fails(anna.tries({"done"}), 1, "this server stores at most 1 MiB for a game");
}

TEST_CASE("past the store's limit running games go on, and new ones wait for an archive") {
  const Daemon daemon(Hosting{"", "[limits]\nstore_megabytes = 1"});
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  const Player& anna = game["Anna"];
  game.begin_impulse();
  CHECK(found_another(anna, daemon).code == 0);
  add_noise(anna, 700);
  anna.does({"roll", "land-combat", "--for", "Radom"});
  check_fails(found_another(anna, daemon), 1, "it takes no new game while it holds 1 MiB or more");
  static_cast<void>(
      found_in(curl(daemon.url() + "/metrics").body, "\nemwif_store_bytes 1[0-9]{6}\n"));
  game.play_to_end();
  wait_for_mail(daemon);
  check_has(daemon.does({"archive", daemon.machine() / "old", "--days", "0"}), "Archived 1 game");
  CHECK(found_another(anna, daemon).code == 0);
}

TEST_CASE("the counts of a day outlast a restart") {
  Daemon daemon(Hosting{
      "", "[limits]\nlimit_loopback = yes\nnew_games_per_day = 1\nupload_megabytes_per_day = 1"});
  const Player founder("Anna");
  const std::string piece = "@" + founder.machine().file("piece", Bytes(700'000, 'x')).string();
  const auto upload = [&] {
    return curl(daemon.url() + std::string(wire::hand_in_route), {"--data-binary", piece}).body;
  };
  CHECK(found_another(founder, daemon).code == 0);
  check_lacks(upload(), "a day");
  daemon.stop(SIGKILL);
  daemon.start();
  check_fails(found_another(founder, daemon), 75, "allows 1 new game a day from one address");
  check_has(upload(), "takes 1 MiB of emails a day");
  daemon.restart_after(1);
  CHECK(found_another(founder, daemon).code == 0);
  check_lacks(upload(), "a day");
}

TEST_CASE("finished and abandoned games leave room for new ones") {
  Daemon daemon(Hosting{"", "[limits]\ngames = 2\nabandoned_days = 100"});
  const Game short_game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  const Game slow_game(daemon.url(), cast_of(2));
  const Player founder("Anna");
  check_fails(found_another(founder, daemon), 1,
              "this server is full: it allows 2 games under way");
  short_game.play_to_end();
  CHECK(found_another(founder, daemon).code == 0);
  CHECK(found_another(founder, daemon).code == 1);

  // Nobody has joined that one.
  daemon.restart_after(31);
  CHECK(found_another(founder, daemon).code == 0);
  CHECK(found_another(founder, daemon).code == 1);
  daemon.restart_after(101);
  check_has(curl(daemon.url() + "/metrics").body, R"(emwif_games{status="abandoned"} 3)");
  check_has(daemon.does({"games"}), "  abandoned  ");
  CHECK(found_another(founder, daemon).code == 0);
  CHECK(found_another(founder, daemon).code == 0);
  // An abandoned game can go on, even on a full server.
  slow_game["Anna"].does({"roll", "weather"});

  daemon.restart({"", "[limits]\nlimit_loopback = yes\nnew_games_per_day = 1"});
  CHECK(found_another(founder, daemon).code == 0);
  check_fails(found_another(founder, daemon), 75, "allows 1 new game a day from one address");
}

}  // namespace mwif::test
