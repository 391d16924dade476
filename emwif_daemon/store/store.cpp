#include "emwif_daemon/store/store.h"

#include "common/base/limits.h"

namespace mwif::server {
namespace {

constexpr int schema_version = 1;
constexpr const char* schema = R"(
  CREATE TABLE server (key TEXT NOT NULL);
  CREATE TABLE charters (game TEXT PRIMARY KEY, charter TEXT NOT NULL);
  CREATE TABLE states (game TEXT PRIMARY KEY, serial INTEGER NOT NULL, state TEXT NOT NULL);
  CREATE TABLE events (
    game TEXT NOT NULL, serial INTEGER NOT NULL, request TEXT NOT NULL, event TEXT NOT NULL,
    lodged BLOB NOT NULL, secrets BLOB NOT NULL, readers TEXT NOT NULL, openings TEXT NOT NULL,
    PRIMARY KEY (game, serial), UNIQUE (game, request));
  CREATE TABLE vaults (game TEXT PRIMARY KEY, vault TEXT NOT NULL);
  CREATE TABLE notices (
    game TEXT NOT NULL, serial INTEGER NOT NULL, time INTEGER NOT NULL, notice TEXT NOT NULL,
    PRIMARY KEY (game, serial)) WITHOUT ROWID;
  CREATE TABLE mailings (id INTEGER PRIMARY KEY, due INTEGER NOT NULL, mailing TEXT NOT NULL);
  CREATE INDEX mailings_by_due ON mailings (due, id);
)";

constexpr std::size_t page_bytes = 256 * limits::kib;

std::optional<Blob> unless_empty(Bytes bytes) {
  return bytes.empty() ? std::nullopt : std::optional(Blob{std::move(bytes)});
}

sql::Binary or_empty(const std::optional<Blob>& blob) {
  return {blob ? ByteView(blob->bytes) : ByteView()};
}

}  // namespace

Store::Store(const Path& path, const PublicKey& key) : database_(path, schema_version, schema) {
  database_.run("INSERT INTO server SELECT ? WHERE NOT EXISTS (SELECT 1 FROM server)",
                {key.text()});
  if (!database_.query("SELECT 1 FROM server WHERE key = ?", {key.text()}).next()) {
    refuse("wrong-key", path.string() + " was made with another server key",
           "Put back the server.key that belongs to it.");
  }
}

std::optional<Signed<Charter>> Store::charter(const GameId& game) const {
  const std::scoped_lock lock(mutex_);
  sql::Rows rows = database_.query("SELECT charter FROM charters WHERE game = ?", {game.text()});
  return rows.next() ? std::optional(decode<Signed<Charter>>(rows.bytes(0))) : std::nullopt;
}

std::optional<State> Store::state(const GameId& game) const {
  const std::scoped_lock lock(mutex_);
  sql::Rows rows = database_.query("SELECT state FROM states WHERE game = ?", {game.text()});
  return rows.next() ? std::optional(State::from_bytes(rows.bytes(0))) : std::nullopt;
}

std::optional<Serial> Store::answer_to(const GameId& game, const Digest& request) const {
  const std::scoped_lock lock(mutex_);
  sql::Rows rows = database_.query("SELECT serial FROM events WHERE game = ? AND request = ?",
                                   {game.text(), request.text()});
  return rows.next() ? std::optional(rows.integer(0)) : std::nullopt;
}

wire::Record Store::record(const GameId& game, Serial serial) const {
  std::vector<Kept> found = records(game, serial, serial);
  if (found.empty()) {
    refuse("fork", "this journal has no event #" + std::to_string(serial));
  }
  return std::move(found.front().record);
}

std::vector<Kept> Store::records(const GameId& game, Serial first, Serial last) const {
  const std::scoped_lock lock(mutex_);
  sql::Rows rows = database_.query(
      "SELECT event, lodged, secrets, readers FROM events "
      "WHERE game = ? AND serial BETWEEN ? AND ? ORDER BY serial",
      {game.text(), first, last});
  std::vector<Kept> found;
  // A reader asks from an event that it already has, so a page needs two to be of use.
  for (std::size_t bytes = 0; (found.size() < 2 || bytes < page_bytes) && rows.next();) {
    const Bytes event = rows.bytes(0);
    Bytes lodged = rows.bytes(1);
    Bytes secrets = rows.bytes(2);
    bytes += event.size() + lodged.size() + secrets.size();
    found.push_back(
        {{decode<Event>(event), unless_empty(std::move(lodged)), unless_empty(std::move(secrets))},
         decode<Seats>(rows.bytes(3))});
  }
  return found;
}

wire::Release Store::release(const GameId& game, Serial first) const {
  const std::scoped_lock lock(mutex_);
  sql::Rows rows = database_.query(
      "SELECT serial, openings FROM events WHERE game = ? AND serial >= ? ORDER BY serial",
      {game.text(), first});
  wire::Release release;
  for (std::size_t bytes = 0; bytes < page_bytes && rows.next();) {
    const Bytes openings = rows.bytes(1);
    bytes += openings.size();
    release.through = rows.integer(0);
    std::ranges::move(decode<std::vector<Opening>>(openings), std::back_inserter(release.openings));
  }
  return release;
}

Vault Store::vault(const GameId& game) const {
  const std::scoped_lock lock(mutex_);
  sql::Rows rows = database_.query("SELECT vault FROM vaults WHERE game = ?", {game.text()});
  return rows.next() ? from_json<Vault>(Json::parse(rows.bytes(0))) : Vault();
}

Openings Store::openings(const GameId& game, Serial first, Serial last) const {
  const std::scoped_lock lock(mutex_);
  sql::Rows rows =
      database_.query("SELECT openings FROM events WHERE game = ? AND serial BETWEEN ? AND ?",
                      {game.text(), first, last});
  Openings openings;
  while (rows.next()) {
    openings.add(decode<std::vector<Opening>>(rows.bytes(0)));
  }
  return openings;
}

bool Store::append(const Commit& commit) {
  const Event& event = commit.record->event;
  const std::string game = commit.terms->id().text();
  const std::string event_bytes = encode(event);
  const std::string state_bytes = commit.state->bytes();
  const std::scoped_lock lock(mutex_);
  sql::Transaction transaction(database_);
  if (database_.query("SELECT 1 FROM states WHERE game = ? AND serial >= ?", {game, event.serial()})
          .next()) {
    return false;
  }
  if (event.serial() == 1) {
    database_.run("INSERT INTO charters VALUES (?, ?)",
                  {game, encode(commit.terms->signed_charter())});
  }
  database_.run("INSERT OR REPLACE INTO states VALUES (?, ?, ?)",
                {game, event.serial(), state_bytes});
  database_.run("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                {game, event.serial(), event.receipt.document.request.text(), event_bytes,
                 or_empty(commit.record->lodged), or_empty(commit.record->secrets),
                 encode(commit.readers), encode(commit.openings)});
  if (commit.vault) {
    database_.run("INSERT OR REPLACE INTO vaults VALUES (?, ?)", {game, encode(*commit.vault)});
  }
  if (commit.notice) {
    database_.run(
        "INSERT INTO notices VALUES (?, ?, ?, ?)",
        {game, event.serial(), event.receipt.document.time.unix_seconds, encode(*commit.notice)});
  }
  transaction.commit();
  return true;
}

}  // namespace mwif::server
