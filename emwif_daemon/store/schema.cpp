#include "emwif_daemon/store/schema.h"

#include <fmt/core.h>

#include "common/base/error.h"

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

constexpr std::array tables = {"server",     "charters", "games",     "events", "vaults",
                               "notices",    "mailings", "addresses", "bans",   "waits",
                               "debts",      "seats",    "spellings", "depots", "parcels",
                               "addressees", "pieces"};

}  // namespace

const Strings& schema_steps() {
  static const Strings steps = {journal_tables, hosting_tables, healing_tables,
                                seat_tables,    page_tables,    parcel_tables};
  return steps;
}

void migrate(const Database& database, const Strings& steps) {
  database.write([&](SqlConnection& connection) {
    const std::int64_t version = connection.schema_version();
    if (version > std::ssize(steps)) {
      refuse_newer_format(database.location().name());
    }
    for (auto step = steps.begin() + version; step != steps.end(); ++step) {
      connection.run_script(*step);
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
    // A server that has never had a game may have had a key, and bans.
    for (const char* table : {"server", "addresses", "spellings", "bans"}) {
      target.run(fmt::format("DELETE FROM {}", table));
    }
    from.snapshot([&](SqlConnection& source) {
      for (const char* table : tables) {
        source.each(fmt::format("SELECT * FROM {}", table), {}, [&](const Row& row) {
          target.execute(fmt::format("INSERT INTO {} VALUES ({})", table,
                                     join(Strings(row.values().size(), "?"))),
                         row.values(), {});
        });
      }
    });
  });
}

}  // namespace mwif::server
