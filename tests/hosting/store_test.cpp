// The store by itself.

#include "emwif_daemon/store/store.h"

#include "emwif_daemon/store/schema.h"
#include "tests/support/check.h"
#include "tests/support/postgres.h"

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

}  // namespace mwif::test
