// A PostgreSQL that is there, and of no use.

#include <csignal>
#include <list>

#include "tests/hosting/daemon_store.h"
#include "tests/support/postgres.h"

namespace mwif::test {
namespace {

struct Patient {
  Patient() { game.begin_impulse(); }

  /// Any wait but the one for /healthz is longer than this.
  [[nodiscard]] int health() const {
    return curl(daemon.url() + "/healthz", {"--max-time", "25"}).status;
  }

  Postgres postgres;
  Daemon daemon{Hosting{"database = " + postgres.new_database()}};
  Game game{daemon.url(), cast_of(2)};
  Strings roll = {"roll", "land-combat", "--for", "Lodz"};
};

}  // namespace

TEST_CASE_FIXTURE(Patient, "a read-only PostgreSQL is not healthy") {
  CHECK(health() == 200);
  postgres.set_read_only(true);
  wait_until([&] { return health() == 503; });
  check_has(daemon.log(), "read-only");
  check_fails(game["Anna"].tries(roll), 75, "could not store or read the game");
  postgres.set_read_only(false);
  wait_until([&] { return health() == 200; });
  game["Anna"].does(roll);
  postgres.set_read_only(true);
  wait_until([&] { return health() == 503; });
  daemon.stop(SIGTERM);
}

TEST_CASE_FIXTURE(
    Patient, "a frozen PostgreSQL is not healthy, and does not keep the daemon from stopping") {
  CHECK(health() == 200);
  postgres.freeze();
  // First on a connection that it has, and then on a new one.
  CHECK(health() == 503);
  CHECK(health() == 503);
  postgres.thaw();
  wait_until([&] { return health() == 200; });

  postgres.freeze();
  Child roller(game["Anna"].command(roll));
  // More requests than it has connections to the database.
  std::list<RawClient> crowd;
  while (crowd.size() < 20) {
    crowd.emplace_back(daemon.url()).send("GET /metrics HTTP/1.0\r\n\r\n");
  }
  CHECK(health() == 503);
  daemon.stop(SIGTERM);
  CHECK(roller.wait().code == 75);

  postgres.thaw();
  daemon.start();
  check_has(game["Anna"].does(roll), "Lodz");
  check_has(daemon.does({"check"}), "All is well: 1 game with 6 events");
}

}  // namespace mwif::test
