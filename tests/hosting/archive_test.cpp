// Finished games move out to files, and come back.

#include <fmt/core.h>

#include <csignal>

#include "emwif_daemon/store/archives.h"
#include "mwif_pbem/link/http_client.h"
#include "tests/hosting/daemon_store.h"
#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

struct Attic {
  Attic() {
    over["Anna"].does({"say", "A carried email"});
    over.play_to_end();
    wait_for_mail(daemon);
  }

  [[nodiscard]] Run archive(const char* days = "0") const {
    return daemon.tries({"archive", folder, "--days", days});
  }

  /// Every row that the store has of its games.
  [[nodiscard]] Strings rows() const {
    Strings all;
    const server::Database database = store_of(daemon);
    for (const char* table : {"games", "charters", "rules", "events", "vaults", "seats", "depots",
                              "parcels", "addressees", "pieces"}) {
      database.each(fmt::format("SELECT * FROM {}", table), {}, [&](const server::Row& row) {
        std::string& text = all.emplace_back(table);
        for (std::size_t column = 0; column < row.values().size(); ++column) {
          text += std::holds_alternative<std::int64_t>(row.values()[column])
                      ? std::to_string(row.integer(column))
                      : to_hex(row.bytes(column));
        }
      });
    }
    std::ranges::sort(all);
    return all;
  }

  Daemon daemon;
  Game over{daemon.url(), cast_of(2), std::string(carried) + "turns = 1"};
  Path folder = daemon.machine() / "old";
};

}  // namespace

TEST_CASE_FIXTURE(
    Attic, "an archived game can be checked and put back, and its players are told where it is") {
  const Game running(daemon.url(), cast_of(2));
  const Player& anna = over["Anna"];
  const std::string page = anna.status("page");
  const DishonestClient client(anna);
  const Event first = client.journal().records.at(0).event;
  anna.does({"audit"});
  wait_for_mail(daemon);
  const Strings before = rows();

  check_has(daemon.does({"archive", folder}), "Archived no game");
  check_has(archive().out, "Archived 1 game");
  const Path file = files_in(folder).at(0);
  CHECK(!others_can_read(file));
  check_lacks(contents(file), found_in(contents(daemon.data() / "server.key"), "[0-9a-f]{64}"));
  check_has(daemon.does({"check", file}), "All is well: 1 game");
  check_has(daemon.does({"games"}), "Archived, and not listed: 1 game.");
  running.begin_impulse();

  const std::string told = "is over and has been archived";
  const Run fetched = anna.tries({"fetch"});
  CHECK(fetched.code != 0);
  check_has(fetched.out + fetched.err, told);
  anna.does({"audit"});
  CHECK(curl(page).status == 410);
  check_has(curl(page).body, told);
  // Neither a handback nor its first request makes a part of it anew, also after a restore.
  daemon.does({"backup", daemon.machine() / "backup"});
  daemon.restore(daemon.machine() / "backup");
  const Terms& terms = client.folder().terms();
  const wire::Reply handed =
      HttpClient(daemon.url())
          .post(wire::handback_route,
                encode(wire::Handback{
                    .game = terms.id(), .charter = terms.signed_charter(), .events = {first}}));
  CHECK(handed.status == 410);
  check_has(client.post({.request = first.request, .charter = terms.signed_charter()}).body, told);
  check_has(daemon.does({"check"}), "All is well: 1 game");

  check_has(daemon.does({"restore", file}), "Put game " + terms.id().digest.brief() + " back");
  const Strings after = rows();
  // Only the running game's own row has changed.
  CHECK(std::ranges::count_if(before,
                              [&](const std::string& row) { return !contains(after, row); }) == 1);
  anna.does({"fetch"});
  CHECK(curl(page).status == 200);
  check_fails(daemon.tries({"restore", file}), 1, "is already here");
  check_has(daemon.does({"check"}), "All is well: 2 games");
}

TEST_CASE_FIXTURE(
    Attic, "a game is archived after its quiet days, and one that is put back gets them again") {
  daemon.restart_after(29);
  check_has(daemon.does({"archive", folder}), "Archived no game");
  daemon.restart_after(31);
  check_has(daemon.does({"archive", folder}), "Archived 1 game");
  CHECK(rows() == Strings());
  daemon.does({"restore", files_in(folder).at(0)});
  check_has(daemon.does({"archive", folder}), "Archived no game");
  daemon.restart_after(62);
  check_has(daemon.does({"archive", folder}), "Archived 1 game");
}

TEST_CASE_FIXTURE(
    Attic, "nothing damaged, foreign or out of date goes into an archive or comes out of one") {
  const server::Database database = store_of(daemon);
  const Strings before = rows();
  CHECK(daemon.tries({"archive", daemon.machine().file("plain", "")}).code == 1);
  database.run("UPDATE games SET state = replace(state, 'Boris', 'Doris')");
  const Run damaged = archive();
  check_fails(damaged, 3, "could not archive 1 game");
  check_has(damaged.out, "its stored state is not what its journal gives");
  CHECK(files_in(folder).empty());
  database.run("UPDATE games SET state = replace(state, 'Doris', 'Boris')");
  CHECK(rows() == before);

  CHECK(archive().code == 0);
  const Path file = files_in(folder).at(0);
  const Path harmed = daemon.machine().file("harmed", contents(file));
  sql::Database(harmed).run("DELETE FROM events WHERE serial = 4");
  check_fails(daemon.tries({"check", harmed}), 3, "found 1 fault");
  check_fails(daemon.tries({"restore", harmed}), 3, "event #4: it is missing");
  check_fails(Daemon().tries({"restore", file}), 1, "is from a server with another key");
  check_fails(daemon.tries({"backup", file}), 1, "is not a backup, and is left as it is");
  database.run("UPDATE archives SET serial = serial + 1");
  check_fails(daemon.tries({"restore", file}), 1, "and a later one at");
  database.run("UPDATE archives SET serial = serial - 1");
  CHECK(rows() == Strings());

  // An email that comes while the file is being written keeps the game here.
  daemon.does({"restore", file});
  const GameId game = GameId::parse(over["Anna"].status("game"));
  const server::archives::Extent copied = server::archives::extent_of(*database.connect(), game);
  over["Boris"].does({"say", "One more thing"});
  CHECK(!server::archives::take_out(database, game, copied));
  check_has(daemon.does({"check"}), "All is well: 1 game");
}

}  // namespace mwif::test
