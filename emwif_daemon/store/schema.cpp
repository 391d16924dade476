#include "emwif_daemon/store/schema.h"

#include <fmt/core.h>

#include "common/base/error.h"
#include "emwif_daemon/store/charters.h"
#include "emwif_daemon/store/conversion.h"

namespace mwif::server {
namespace {

// Small columns come first, so that SQLite finds them without reading the large ones.
constexpr const char* journal_tables = R"(
  CREATE TABLE server (key TEXT NOT NULL);
  CREATE TABLE charters (game TEXT PRIMARY KEY, charter TEXT NOT NULL);
  CREATE TABLE games (
    game TEXT PRIMARY KEY, serial BIGINT NOT NULL, status TEXT NOT NULL, active BIGINT NOT NULL,
    bytes BIGINT NOT NULL, listed BIGINT NOT NULL, page TEXT NOT NULL, remind_at BIGINT NOT NULL,
    reminders BIGINT NOT NULL, state TEXT NOT NULL);
  CREATE INDEX games_by_page ON games (page);
  CREATE INDEX games_listed ON games (listed) WHERE listed = 1;
  CREATE INDEX games_to_remind ON games (remind_at) WHERE remind_at > 0;
  CREATE TABLE events (
    game TEXT NOT NULL, serial BIGINT NOT NULL, request TEXT NOT NULL, bytes BIGINT NOT NULL,
    handed BIGINT NOT NULL, rolls TEXT NOT NULL, event TEXT NOT NULL, openings TEXT NOT NULL,
  lodged BLOB NOT NULL, PRIMARY KEY (game, serial), UNIQUE (game, request));
  CREATE TABLE vaults (game TEXT PRIMARY KEY, vault TEXT NOT NULL);
  CREATE TABLE notices (
    game TEXT NOT NULL, serial BIGINT NOT NULL, made BIGINT NOT NULL, notice TEXT NOT NULL,
    PRIMARY KEY (game, serial)) WITHOUT ROWID;
  CREATE TABLE mailings (id TEXT PRIMARY KEY, game TEXT NOT NULL, due BIGINT NOT NULL, mailing TEXT NOT NULL);
  CREATE INDEX mailings_by_due ON mailings (due, id);
)";

constexpr const char* hosting_tables = R"(
  CREATE TABLE addresses (
    tag TEXT PRIMARY KEY, wish TEXT NOT NULL, asked BIGINT NOT NULL, refusals BIGINT NOT NULL,
    refused_at BIGINT NOT NULL);
  CREATE TABLE bans (target TEXT PRIMARY KEY, shown TEXT NOT NULL);
)";

constexpr const char* healing_tables = R"(
CREATE TABLE waits (game TEXT NOT NULL, side TEXT NOT NULL, ends BIGINT NOT NULL, PRIMARY KEY (game, side));
CREATE TABLE debts (game TEXT NOT NULL, seat TEXT NOT NULL, serial BIGINT NOT NULL, PRIMARY KEY (game, seat));
)";

constexpr const char* seat_tables = R"(
CREATE TABLE seats (player TEXT NOT NULL, game TEXT NOT NULL, PRIMARY KEY (player, game));
)";

// A game's page finds its rewinds by the index.
constexpr const char* page_tables = R"(
CREATE INDEX events_enacting ON events (game, serial) WHERE event LIKE '%"enacts":%';
CREATE TABLE spellings (tag TEXT PRIMARY KEY, mailbox TEXT NOT NULL);
CREATE INDEX spellings_by_mailbox ON spellings (mailbox);
)";

// A parcel has the number 0 until it is whole.
constexpr const char* parcel_tables = R"(
CREATE TABLE depots (game TEXT PRIMARY KEY, bytes BIGINT NOT NULL, newest BIGINT NOT NULL, trail TEXT NOT NULL);
CREATE TABLE parcels (
  game TEXT NOT NULL, id TEXT NOT NULL, number BIGINT NOT NULL, sender TEXT NOT NULL,
  bytes BIGINT NOT NULL, held BIGINT NOT NULL, dropped BIGINT NOT NULL, touched BIGINT NOT NULL,
  trail TEXT NOT NULL, docket TEXT NOT NULL, waybill TEXT NOT NULL, PRIMARY KEY (game, id));
CREATE INDEX parcels_by_number ON parcels (game, number);
CREATE INDEX parcels_held ON parcels (game, number) WHERE dropped = 0;
CREATE TABLE addressees (
  game TEXT NOT NULL, player TEXT NOT NULL, number BIGINT NOT NULL, seat TEXT NOT NULL,
  owed BIGINT NOT NULL, collection TEXT NOT NULL, PRIMARY KEY (game, player, number));
CREATE INDEX addressees_by_parcel ON addressees (game, number);
CREATE INDEX addressees_owed ON addressees (game, player, number) WHERE owed = 1;
CREATE TABLE pieces (
  game TEXT NOT NULL, id TEXT NOT NULL, place BIGINT NOT NULL, content BLOB NOT NULL,
  PRIMARY KEY (game, id, place));
)";

// `put_back` is 0 while a game is away, and `whole_at` is in microseconds.
constexpr const char* operator_tables = R"(
CREATE TABLE archives (
  game TEXT PRIMARY KEY, serial BIGINT NOT NULL, page TEXT NOT NULL, put_back BIGINT NOT NULL);
CREATE INDEX archives_by_page ON archives (page);
CREATE TABLE allowances (name TEXT PRIMARY KEY, whole_at BIGINT NOT NULL);
CREATE INDEX allowances_by_time ON allowances (whole_at);
)";

constexpr const char* compressed_tables = R"(
DROP INDEX events_enacting;
ALTER TABLE charters RENAME TO text_charters;
ALTER TABLE events RENAME TO text_events;
CREATE TABLE rules (id TEXT PRIMARY KEY, games BIGINT NOT NULL, part BLOB NOT NULL);
CREATE TABLE charters (
  game TEXT PRIMARY KEY, catalog TEXT NOT NULL, ruleset TEXT NOT NULL, charter BLOB NOT NULL);
CREATE TABLE events (
  game TEXT NOT NULL, serial BIGINT NOT NULL, request BLOB NOT NULL, bytes BIGINT NOT NULL,
  handed BIGINT NOT NULL, enacts BIGINT NOT NULL, rolls BLOB NOT NULL, event BLOB NOT NULL,
  openings TEXT NOT NULL, lodged BLOB NOT NULL, PRIMARY KEY (game, serial), UNIQUE (game, request));
CREATE INDEX events_enacting ON events (game, serial) WHERE enacts = 1;
)";

/// A server that has no game can have rows in these. `allowances` is never copied.
constexpr std::array server_tables = {"server", "addresses", "spellings", "bans", "archives"};
constexpr std::array charter_tables = {"rules", "charters"};
/// Each has a column `game`.
constexpr std::array game_tables = {"games", "events", "vaults", "notices", "mailings",   "waits",
                                    "debts", "seats",  "depots", "parcels", "addressees", "pieces"};

void copy_rows(SqlConnection& from, SqlConnection& to, const char* table,
               const char* condition = "", sql::Values values = {}) {
  from.each(fmt::format("SELECT * FROM {} {}", table, condition), values, [&](const Row& row) {
    to.execute(
        fmt::format("INSERT INTO {} VALUES ({})", table, join(Strings(row.values().size(), "?"))),
        row.values(), {});
  });
}

}  // namespace

const SchemaSteps& schema_steps() {
  static const SchemaSteps steps = {{journal_tables},  {hosting_tables},
                                    {healing_tables},  {seat_tables},
                                    {page_tables},     {parcel_tables},
                                    {operator_tables}, {compressed_tables, compress_journals}};
  return steps;
}

void migrate(const Database& database, const SchemaSteps& steps) {
  database.write([&](SqlConnection& connection) {
    const std::int64_t version = connection.schema_version();
    if (version > std::ssize(steps)) {
      refuse_newer_format(database.location().name());
    }
    for (auto step = steps.begin() + version; step != steps.end(); ++step) {
      connection.run_script(step->script);
      if (step->then != nullptr) {
        step->then(connection);
      }
      connection.set_schema_version(step - steps.begin() + 1);
    }
  });
}

void check_empty(const Database& database) {
  if (database.integer("SELECT count(*) FROM charters") != 0) {
    refuse("not-empty", database.location().name() + " already holds games",
           "Nothing is written over. Move it aside, or name an empty one.");
  }
}

void copy_tables(const Database& from, const Database& to) {
  check_empty(to);
  to.write([&](SqlConnection& target) {
    from.snapshot([&](SqlConnection& source) {
      for (const char* table : server_tables) {
        target.run(fmt::format("DELETE FROM {}", table));
        copy_rows(source, target, table);
      }
      for (const char* table : charter_tables) {
        copy_rows(source, target, table);
      }
      for (const char* table : game_tables) {
        copy_rows(source, target, table);
      }
    });
  });
}

void copy_game(SqlConnection& from, SqlConnection& to, const std::string& game) {
  for (const char* table : game_tables) {
    copy_rows(from, to, table, "WHERE game = ?", {game});
  }
  if (std::optional<std::string> charter = charters::text_of(from, game)) {
    charters::add(to, game, charters::split_up(std::move(*charter)));
  }
}

void erase_game(SqlConnection& connection, const std::string& game) {
  for (const char* table : game_tables) {
    connection.run(fmt::format("DELETE FROM {} WHERE game = ?", table), {game});
  }
  charters::remove(connection, game);
  connection.run("DELETE FROM archives WHERE game = ?", {game});
}

}  // namespace mwif::server
