#include "mwif_pbem/folder/folder.h"

#include <charconv>

#include "common/platform/sqlite_damage.h"
#include "mwif_pbem/games/shipped_games.h"

namespace mwif {
namespace {

constexpr int schema_version = 1;
constexpr const char* schema = R"(
  CREATE TABLE meta (name TEXT PRIMARY KEY, value BLOB NOT NULL);
  CREATE TABLE events (
    serial INTEGER PRIMARY KEY, seat INTEGER NOT NULL, request TEXT NOT NULL UNIQUE,
    event TEXT NOT NULL, announcements TEXT NOT NULL, opened_by INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX events_by_seat ON events (seat, serial);
  CREATE TABLE own (serial INTEGER PRIMARY KEY, lodged BLOB NOT NULL);
  CREATE TABLE secrets (serial INTEGER PRIMARY KEY, openings BLOB NOT NULL);
  CREATE TABLE released (cover TEXT PRIMARY KEY, opening TEXT NOT NULL);
  CREATE TABLE unchecked (serial INTEGER PRIMARY KEY);
  CREATE TABLE lodgings (serial INTEGER PRIMARY KEY);
  CREATE TABLE log (place INTEGER PRIMARY KEY, serial INTEGER NOT NULL UNIQUE, logged TEXT NOT NULL);
  CREATE TABLE rewound (serial INTEGER NOT NULL UNIQUE, undone_by INTEGER NOT NULL, logged TEXT NOT NULL);
CREATE TABLE checkpoints (place INTEGER PRIMARY KEY, serial INTEGER NOT NULL, checkpoint TEXT NOT NULL);
CREATE TABLE changes (serial INTEGER PRIMARY KEY, lines TEXT NOT NULL, own_lines TEXT NOT NULL);
CREATE TABLE packets (serial INTEGER PRIMARY KEY, packet BLOB NOT NULL);
  CREATE TABLE files (hash TEXT PRIMARY KEY, content BLOB NOT NULL);
  CREATE TABLE set_aside (id INTEGER PRIMARY KEY, items BLOB NOT NULL);
  CREATE TABLE held (hash TEXT PRIMARY KEY, needs INTEGER NOT NULL, sealed INTEGER NOT NULL,
    source TEXT NOT NULL, payload BLOB NOT NULL);
  CREATE TABLE outbox (name TEXT PRIMARY KEY, email TEXT NOT NULL);
  CREATE TABLE emails (number INTEGER PRIMARY KEY, seat TEXT NOT NULL, first_event INTEGER NOT NULL,
    last_event INTEGER NOT NULL);
)";

constexpr int lock_wait_seconds = 30;

Path database_path(const Path& folder) { return folder / "game.db"; }

Path game_folder(Path path) {
  if (!Folder::holds_game(path)) {
    refuse("no-game", "there is no game in " + (path == "." ? "this folder" : path.string()),
           prose("Go to the game's folder, or name it with {}. {} and {} make one.",
                 Act::with_folder, in_short(Act::new_game), in_short(Act::join)));
  }
  // SQLite would take it for a new database.
  if (size_of_file(database_path(path)) == 0 && is_plain_file(database_path(path))) {
    sql::refuse_damaged(database_path(path).string(), "it is empty");
  }
  return path;
}

/// One of the values without which there is no game.
template <class Read>
auto vital(const Folder& folder, std::string_view name, const Read& read) {
  const std::string text = folder.text(name);
  try {
    return within(database_path(folder.path()).string(), [&] { return read(text); });
  } catch (const Error& error) {
    if (error.code() == newer_format) {
      throw;
    }
    sql::refuse_damaged(
        database_path(folder.path()).string(),
        "the game's " + std::string(name) + (text.empty() ? " is not in it" : " cannot be read"));
  }
}

void put(const sql::Database& database, std::string_view name, std::string_view value) {
  if (value.empty()) {
    database.run("DELETE FROM meta WHERE name = ?", {name});
  } else {
    database.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", {name, sql::Binary{value}});
  }
}

std::unique_ptr<sql::Transaction> whole_transaction(const sql::Database& database, Use use) {
  if (use == Use::write) {
    return nullptr;
  }
  return std::make_unique<sql::Transaction>(database,
                                            use == Use::read ? sql::Lock::read : sql::Lock::write);
}

}  // namespace

bool Folder::holds_game(const Path& path) { return path_exists(database_path(path)); }

void Folder::create(const Path& path, const Identity& identity, const Terms& terms, Seat seat,
                    const std::map<std::string, std::string>& secrets) {
  const State state = State::initial(terms);
  make_folder(path, Access::owner_only);
  // It is built under another name, so that game.db is never half made.
  const ScratchFolder scratch(path);
  const Path staged = database_path(scratch.path());
  {
    const sql::Database database(staged, schema_version, schema);
    sql::Transaction transaction(database);
    put(database, "charter", encode(terms.signed_charter()));
    put(database, "seat", seat.text());
    put(database, "owner", identity.keys().signing.text());
    put(database, "state", state.bytes());
    for (const auto& [name, value] : secrets) {
      put(database, name, identity.lock(value));
    }
    transaction.commit();
    // Closing does this too, but says nothing if the disk is too full for it.
    database.run("PRAGMA wal_checkpoint(TRUNCATE)");
  }
  if (!move_to_new(staged, database_path(path))) {
    refuse("exists", path.string() + " already holds a game", "Choose another folder.");
  }
}

void Folder::remove(const Path& path) {
  // The log goes first, since SQLite would apply it to the next database of that name.
  for (const char* name : {"game.db-wal", "game.db-shm", "game.db", "lock"}) {
    remove_file(path / name);
  }
}

Folder::Folder(Path path, Identity identity, Use use)
    : path_(game_folder(std::move(path))),
      identity_(std::move(identity)),
      use_(use),
      lock_(use == Use::read ? nullptr
                             : std::make_unique<FileLock>(path_ / "lock", lock_wait_seconds,
                                                          "another mwif-pbem command")),
      database_(database_path(game_folder(path_)), schema_version, schema),
      whole_(whole_transaction(database_, use)),
      terms_(vital(
          *this, "charter",
          [](const std::string& bytes) { return from_json<Signed<Charter>>(Json::parse(bytes)); })),
      seat_(vital(*this, "seat", Seat::parse)),
      state_(vital(*this, "state", State::from_bytes)) {
  if (text("owner") != identity_.keys().signing.text()) {
    refuse("wrong-identity", "this is " + me().name + "'s folder, and it needs their identity",
           prose("Name the folder that holds that identity with {}.", Act::with_home));
  }
}

const Catalog& Folder::catalog() const {
  if (!catalog_) {
    catalog_ = Catalog::from(terms_.charter().catalog.parsed());
  }
  return *catalog_;
}

const Units& Folder::units() const {
  if (!units_) {
    units_ = Units::parse(terms_.charter().units);
  }
  return *units_;
}

const Referee* Folder::referee() const {
  if (!referee_) {
    referee_ = referee_of(terms_.charter());
  }
  return referee_.get();
}

Strings Folder::names_of(const Seats& seats) const {
  Strings names;
  for (const Seat seat : seats) {
    names.push_back(name_of(seat));
  }
  return names;
}

Serial Folder::retired_with() const {
  if (is_seated()) {
    return me().removed;
  }
  const auto own = std::ranges::find(me().former, identity_.keys(), &FormerHolder::keys);
  return own == me().former.end() ? 0 : own->until;
}

void Folder::set_state(State state) {
  set_text("state", state.bytes());
  state_ = std::move(state);
}

void Folder::atomically(const std::function<void()>& work) {
  try {
    sql::Transaction transaction(database_);
    work();
    transaction.commit();
  } catch (...) {
    state_ = State::from_bytes(text("state"));
    final_moves_.reset();
    throw;
  }
}

std::string Folder::text(std::string_view name) const {
  sql::Rows rows = database_.query("SELECT value FROM meta WHERE name = ?", {name});
  return rows.next() ? rows.bytes(0) : "";
}

void Folder::set_text(std::string_view name, std::string_view value) {
  put(database_, name, value);
}

std::int64_t Folder::number(std::string_view name) const {
  const std::string digits = text(name);
  std::int64_t value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

void Folder::set_number(std::string_view name, std::int64_t value) {
  set_text(name, std::to_string(value));
}

Strings Folder::names_from(const std::string& prefix) const {
  Strings names;
  for (sql::Rows rows =
           database_.query("SELECT name FROM meta WHERE name >= ? AND name < ? ORDER BY name",
                           {prefix, prefix + "~"});
       rows.next();) {
    names.push_back(rows.bytes(0));
  }
  return names;
}

std::string Folder::secret(std::string_view name) const {
  const Bytes locked = text(name);
  return locked.empty() ? "" : identity_.unlock(locked);
}

void Folder::set_secret(std::string_view name, std::string_view value) {
  set_text(name, value.empty() ? "" : identity_.lock(value));
}

Path Folder::evidence_path(const Path& name, const Digest& content) const {
  return (path_ / "evidence" /
          (name.stem().string() + "-" + content.brief() + name.extension().string()))
      .lexically_normal();
}

std::string Folder::keep_evidence(const std::string& name, ByteView content) {
  if (use_ != Use::write) {
    return "";
  }
  const Path file = evidence_path(name, sha256(content));
  make_folder(file.parent_path());
  write_file(file, content);
  return "The signed proof is in " + file.string() + ". ";
}

}  // namespace mwif
