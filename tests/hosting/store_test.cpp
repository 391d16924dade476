// The store by itself.

#include "emwif_daemon/store/store.h"

#include "emwif_daemon/store/schema.h"
#include "tests/support/check.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/postgres.h"
#include "tests/support/world.h"

namespace mwif::test {

using server::Database;
using server::migrate;

TEST_CASE("a schema moves on by whole steps, and never back") {
  const TempFolder folder;
  const Database database({folder / "emwif.db", store_url()});
  Strings steps = {"CREATE TABLE chits (face BIGINT NOT NULL, back BLOB NOT NULL)"};
  migrate(database, steps);
  const Bytes back("\0\xff?", 3);
  database.run("INSERT INTO chits VALUES (?, ?)", {-5'000'000'000, sql::Binary{back}});

  steps.emplace_back("ALTER TABLE chits ADD COLUMN pool TEXT NOT NULL DEFAULT 'entry'");
  steps.emplace_back("DELETE FROM chits; DROP TABLE nothing_there");
  check_refused([&] { migrate(database, steps); }, "nothing_there");
  check_refused([&] { static_cast<void>(database.bytes("SELECT pool FROM chits")); }, "pool");

  steps.pop_back();
  migrate(database, steps);
  migrate(database, steps);
  CHECK(database.integer("SELECT face FROM chits") == -5'000'000'000);
  CHECK(database.bytes("SELECT back FROM chits") == back);
  CHECK(database.bytes("SELECT pool FROM chits") == "entry");
  steps.pop_back();
  check_refused([&] { migrate(database, steps); }, "Upgrade mwif-pbem");
}

TEST_CASE("a store of each earlier version opens, with what it held") {
  const PublicKey key = SigningKey(Digest()).public_key();
  for (Strings steps; steps.size() < server::schema_steps().size();) {
    steps.push_back(server::schema_steps().at(steps.size()));
    const TempFolder folder;
    const server::Location location{folder / "emwif.db", store_url()};
    {
      const Database database(location);
      migrate(database, steps);
      database.run("INSERT INTO server VALUES (?)", {key.text()});
    }
    const server::Store store(location);
    CHECK(store.key() == key);
    CHECK(store.listed_games(0, 10).empty());
  }
}

TEST_CASE("what a daemon remembers of a game never outweighs the store") {
  const std::string url = store_url();
  const Daemon daemon(Hosting{url.empty() ? "# no database" : "database = " + url});
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  const Database database({daemon.data() / "emwif.db", url});
  const DishonestClient client(game["Anna"]);
  const wire::Submission roll =
      client.roll({.step = "11.7.9.2", .subject = "H1", .dice = Dice{1, 10}});
  const std::string id = client.folder().terms().id().text();

  // Each of these leaves the game at the serial that the daemon remembers.
  database.run("INSERT INTO waits VALUES (?, 'Allies', 99999999999)", {id});
  check_has(client.post(roll).body, wire::healing);
  database.run("DELETE FROM waits");

  const std::int64_t bytes = database.integer("SELECT bytes FROM games").value();
  database.run("UPDATE games SET bytes = 99999999999");
  check_has(client.post(roll).body, "server-limit");
  database.run("UPDATE games SET bytes = ?", {bytes});

  State ended = client.folder().state();
  ended.status = Status::finished;
  database.run("UPDATE games SET state = ?", {ended.bytes()});
  check_has(refusal_in(client.post(roll)), "the game is over");
  database.run("UPDATE games SET state = ?", {client.folder().state().bytes()});

  CHECK(event_in(client.post(roll)).serial() == ended.serial() + 1);
}

}  // namespace mwif::test
