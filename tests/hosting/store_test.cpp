// The store by itself.

#include "emwif_daemon/store/store.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "emwif_daemon/admin/check.h"
#include "emwif_daemon/store/allowances.h"
#include "emwif_daemon/store/charters.h"
#include "emwif_daemon/store/schema.h"
#include "tests/support/check.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/postgres.h"
#include "tests/support/sizes.h"
#include "tests/support/world.h"

namespace mwif::test {

using server::Database;
using server::migrate;

TEST_CASE("a schema moves on by whole steps, and never back") {
  const TempFolder folder;
  const Database database({folder / "emwif.db", store_url()});
  server::SchemaSteps steps = {{"CREATE TABLE chits (face BIGINT NOT NULL, back BLOB NOT NULL)"}};
  migrate(database, steps);
  const Bytes back("\0\xff?", 3);
  database.run("INSERT INTO chits VALUES (?, ?)", {-5'000'000'000, sql::Binary{back}});

  steps.push_back({"ALTER TABLE chits ADD COLUMN pool TEXT NOT NULL DEFAULT 'entry'"});
  steps.push_back({"DELETE FROM chits; DROP TABLE nothing_there"});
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
  for (server::SchemaSteps steps; steps.size() < server::schema_steps().size();) {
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

TEST_CASE("the games of release 0.1.0 are compressed, and read back as they were") {
  for (const std::string name : {"wif", "skirmish"}) {
    const TempFolder folder;
    const Path fixture = source_folder() / "tests/compat/fixtures" / ("0.1.0-" + name + ".tar.xz");
    REQUIRE(
        run({"tar", "--extract", "--no-same-owner", "--file", fixture, "-C", folder / ""}).code ==
        0);
    const Database old({.file = folder / "server/emwif.db"});
    const server::Location location{folder / "emwif.db", store_url()};
    {
      // The fixture is SQLite's, so its rows are put into the old tables of either engine.
      const Database database(location);
      migrate(database, {server::schema_steps().begin(), server::schema_steps().begin() + 4});
      for (const char* table : {"server", "charters", "games", "events", "vaults"}) {
        old.each(fmt::format("SELECT * FROM {}", table), {}, [&](const server::Row& row) {
          database.write([&](server::SqlConnection& connection) {
            connection.execute(fmt::format("INSERT INTO {} VALUES ({})", table,
                                           join(Strings(row.values().size(), "?"))),
                               row.values(), {});
          });
        });
      }
    }
    const server::Store store(location);
    const GameId game = store.games().at(0).id;
    CHECK(encode(store.charter(game).value()) == old.bytes("SELECT charter FROM charters"));
    std::int64_t rolls = 0;
    old.each("SELECT serial, event, lodged, rolls FROM events", {}, [&](const server::Row& row) {
      const Serial serial = row.integer(0);
      const wire::Record record = store.record(game, serial);
      CHECK(encode(record.event) == row.bytes(1));
      CHECK(record.lodged.value_or(Blob()).bytes == row.bytes(2));
      CHECK(store.database().integer("SELECT enacts FROM events WHERE serial = ?", {serial}) ==
            (record.event.outcome().enacts != 0 ? 1 : 0));
      store.each_roll(game, serial, serial, [&](const server::ShownRoll& roll) {
        CHECK(has_text(row.bytes(3), encode(roll)));
        return ++rolls > 0;
      });
    });
    CHECK(rolls >= old.integer("SELECT count(*) FROM events WHERE rolls <> ''").value());
    const server::Checked checked =
        check_store(store, server::Secrets::parse(contents(folder / "server/server.key")));
    CHECK(checked.faults == Strings());
    CHECK(checked.events == old.integer("SELECT count(*) FROM events"));
  }
}

TEST_CASE(
    "charters share their rules until the last has gone, and a damaged one is kept as it is") {
  const TempFolder folder;
  const server::Store store({folder / "emwif.db", store_url()});
  const std::map<std::string, std::string> texts = {
      {"one", R"({"document":{"catalog":{"a":1},"name":"One","ruleset":{"b":2}}})"},
      {"two", R"({"document":{"catalog":{"b":2},"name":"Two","ruleset":{"b":2}}})"},
      {"cut", "{\"document\":{\"cat\x01"}};
  store.database().write([&](server::SqlConnection& connection) {
    for (const auto& [game, text] : texts) {
      server::charters::add(connection, game, server::charters::split_up(text));
    }
    CHECK(connection.integer("SELECT count(*) FROM rules WHERE games = 2") == 1);
    for (const auto& [game, text] : texts) {
      CHECK(server::charters::text_of(connection, game) == text);
      server::charters::remove(connection, game);
    }
    CHECK(connection.integer("SELECT count(*) FROM rules") == 0);
  });
}

TEST_CASE("a day's allowance comes back evenly, and a clock that ran fast costs nothing") {
  const TempFolder folder;
  const server::Store store({folder / "emwif.db", store_url()});
  const auto wait_at = [&](int hour, const char* name, int cost) {
    return server::allowances::take(store.database(), name, 4, cost,
                                    {(500'000 + std::int64_t{hour}) * 3600})
        .value_or(std::chrono::seconds(0));
  };
  using std::chrono::hours;
  CHECK(wait_at(0, "anna", 3) == hours(0));
  CHECK(wait_at(0, "anna", 2) == hours(6));
  CHECK(wait_at(0, "anna", 1) == hours(0));
  CHECK(wait_at(1, "anna", 1) == hours(5));
  CHECK(wait_at(1, "boris", 4) == hours(0));
  CHECK(wait_at(6, "anna", 1) == hours(0));
  CHECK(wait_at(1000, "anna", 4) == hours(0));
  CHECK(store.database().integer("SELECT count(*) FROM allowances") == 1);
  CHECK(wait_at(100, "anna", 4) == hours(0));
}

TEST_CASE("an event takes at most 2 KiB of the server's disk, and a new game 12 KiB") {
  const ServerDisk disk = server_disk();
  MESSAGE("an event: ", disk.event, " bytes; a new game: ", disk.new_game);
  CHECK(disk.event > 500);
  CHECK(disk.event <= 2 * limits::kib);
  CHECK(disk.new_game > 2 * disk.event);
  CHECK(disk.new_game <= 12 * limits::kib);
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
