#include "tests/support/sizes.h"

#include <fmt/format.h>

#include <deque>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "common/platform/sqlite.h"
#include "mwif_pbem/post/email_checks.h"
#include "mwif_pbem/settings/home.h"
#include "tests/support/armies.h"
#include "tests/support/check.h"
#include "tests/support/web.h"
#include "tests/support/world.h"

namespace mwif::test {

std::size_t size_of_busy_email() {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  Armies armies;
  const auto add = [&](Strings entries) {
    entries.insert(entries.begin(), "add");
    anna.does(entries);
  };
  game.begin_impulse();
  constexpr int combats = 14;
  for (int combat = 0; combat < combats; ++combat) {
    add(armies.moves(Seat(0), 30, 1500));
    const Json roll =
        anna.json({"roll", "land-combat", "--for", fmt::format("H{}", 2000 + combat)});
    add({Armies::report(Seat(0), from_json<std::vector<int>>(roll.at("dice")).at(0))});
  }
  add(armies.moves(Seat(0), 500 - (31 * combats), 1500));
  Path email = game.end_impulse("Anna");
  const std::size_t size = contents(email).size();
  const ReadBundle read = open_payload(contents(email.replace_extension(".mwif")),
                                       [&] { return Home(anna.home()).identity(); });
  REQUIRE(read.bundle.events.size() == 21);
  REQUIRE(std::ranges::count_if(decode<Packet>(read.bundle.cargo.packets.rbegin()->second).items,
                                &Item::is_entry) == 500);
  return size;
}

std::vector<std::pair<std::string, std::size_t>> memory_for_large_attachment() {
  std::vector<std::pair<std::string, std::size_t>> peaks;
  for (const bool sealed : {false, true}) {
    const Daemon daemon;
    const Game game(daemon.url(), cast_of(2));
    Player& anna = game["Anna"];
    const Player& boris = game["Boris"];
    const auto measure = [&](const Player& player, const Strings& arguments) {
      peaks.emplace_back(arguments.front() + (sealed ? ", sealed" : ""),
                         peak_memory_of(player.command(arguments)));
    };
    if (sealed) {
      game.end_first_turn();
      boris.does({"done"});
    } else {
      anna.does({"roll", "weather"});
    }
    const Bytes save = random_bytes(18 * limits::mib);
    measure(anna, {"attach", anna.machine().file("large.sav", save)});
    measure(anna, sealed ? Strings{"done"} : Strings{"done", "--choose", "reserves"});
    measure(boris, {"receive", anna.new_emails().at(0)});
    REQUIRE(sha256(contents(boris.status("save"))) == sha256(save));
  }
  return peaks;
}

ServerDisk server_disk() {
  const Daemon daemon(Hosting{"# no database"});
  const auto size_now = [&] {
    wait_until(
        [&] { return has_text(curl(daemon.url() + "/metrics").body, "\nemwif_mail_queue 0\n"); });
    const sql::Database database(daemon.data() / "emwif.db");
    sql::Rows rows = database.query(
        "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
        "pragma_freelist_count, pragma_page_size");
    REQUIRE(rows.next());
    return static_cast<std::size_t>(rows.integer(0));
  };
  const InProcess quickly;
  const Game first(daemon.url(), cast_of(2));
  const std::size_t at_first = size_now();

  constexpr std::size_t new_games = 20;
  std::deque<Game> games;
  while (games.size() < new_games) {
    games.emplace_back(daemon.url(), cast_of(2));
  }
  const std::size_t with_games = size_now();

  while (games.size() > 8) {
    games.pop_back();
  }
  std::size_t events = 0;
  Armies armies;
  for (const Game& game : games) {
    const Player& anna = game["Anna"];
    const std::int64_t before = anna.json({"status"}).at("serial").integer();
    game.begin_impulse();
    Strings moves = armies.moves(Seat(0), 187, 1500);
    moves.insert(moves.begin(), "add");
    anna.does(moves);
    for (int combat = 0; combat < 17; ++combat) {
      const Json roll =
          anna.json({"roll", "land-combat", "--for", fmt::format("H{}", 2000 + combat)});
      anna.does(
          {"add", Armies::report(Seat(0), from_json<std::vector<int>>(roll.at("dice")).at(0))});
    }
    events += static_cast<std::size_t>(anna.json({"status"}).at("serial").integer() - before);
  }
  return {(with_games - at_first) / new_games,
          (size_now() - with_games) / std::max<std::size_t>(events, 1)};
}

}  // namespace mwif::test
