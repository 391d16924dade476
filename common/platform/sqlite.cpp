#include "common/platform/sqlite.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <map>

#include "common/base/error.h"
#include "common/platform/native.h"
#include "common/platform/sqlite_damage.h"

namespace mwif::sql {
namespace {

constexpr int busy_milliseconds = 10'000;
constexpr std::string_view damaged_words = " is damaged: ";

void check(int status, sqlite3* connection) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) {
    return;
  }
  const char* file = sqlite3_db_filename(connection, "main");
  // SQLite knows a full disk only by a failed write of a page, and not of its other files.
  const int cause =
      status == SQLITE_IOERR || status == SQLITE_CANTOPEN ? sqlite3_system_errno(connection) : 0;
  if (status == SQLITE_FULL || native::is_disk_full({cause, std::system_category()})) {
    try_later(
        "storage",
        fmt::format("cannot write {}: the disk is full", file != nullptr ? file : "a database"),
        "Free some space and try again.");
  }
  // With the database open, this is about a file that it needs besides. SQLite has by then tried
  // again to open that for reading, and so lost the cause.
  if (status == SQLITE_CANTOPEN && file != nullptr && path_exists(file)) {
    try_later(
        "storage",
        fmt::format("cannot make the working files of {}: the disk is full, or not writable", file),
        "Free some space or mend the folder's permissions, and try again.");
  }
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
    refuse_damaged(file != nullptr ? file : "a database",
                   status == SQLITE_NOTADB ? "it does not start as a database does"
                                           : "it was cut short, or part of it is written over");
  }
  if (status == SQLITE_READONLY) {
    refuse("storage",
           fmt::format("cannot write {}: it or its folder is read-only",
                       file != nullptr ? file : "a database"),
           "Mend the permissions, or work on a copy.");
  }
  const std::string message =
      fmt::format("{}: {}", file != nullptr ? file : "database", sqlite3_errmsg(connection));
  if (status == SQLITE_BUSY || status == SQLITE_IOERR) {
    try_later("storage", message, "Check the disk, and try again.");
  }
  refuse("storage", message);
}

int bind(sqlite3_stmt* statement, int index, const Value& value, sqlite3_destructor_type keeping) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, index, *number);
  }
  // A null pointer would bind NULL, so an empty view is given an address.
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    return sqlite3_bind_text64(statement, index, text->empty() ? "" : text->data(), text->size(),
                               keeping, SQLITE_UTF8);
  }
  const ByteView bytes = std::get<Binary>(value).bytes;
  return sqlite3_bind_blob64(statement, index, bytes.empty() ? "" : bytes.data(), bytes.size(),
                             keeping);
}

void bind_all(sqlite3_stmt* statement, std::span<const Value> values,
              sqlite3_destructor_type keeping) {
  int index = 0;
  for (const Value& value : values) {
    check(bind(statement, ++index, value, keeping), sqlite3_db_handle(statement));
  }
}

/// Only Windows has this one, and its usual one takes no long path.
const char* file_system() {
  constexpr const char* long_paths = "win32-longpath";
  return sqlite3_vfs_find(long_paths) != nullptr ? long_paths : nullptr;
}

/// Even a reader needs working files beside the database, unless it is told that nobody writes.
bool needs_to_be_frozen(sqlite3* connection, const Path& path) {
  return sqlite3_exec(connection, "PRAGMA user_version", nullptr, nullptr, nullptr) != SQLITE_OK &&
         (sqlite3_db_readonly(connection, "main") == 1 ||
          sqlite3_extended_errcode(connection) == SQLITE_READONLY_DIRECTORY) &&
         size_of_file(path.string() + "-wal") == 0;
}

std::string frozen_address(const Path& path) {
  std::string address = "file:";
  for (const char c : native::whole_name(path)) {
    address += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return address + "?immutable=1";
}

}  // namespace

void refuse_damaged(std::string_view file, std::string_view cause) {
  refuse("storage", fmt::format("{}{}{}", file, damaged_words, cause));
}

bool is_damage(const Error& error) {
  return error.code() == "storage" &&
         std::string_view(error.what()).find(damaged_words) != std::string_view::npos;
}

/// A connection's compiled statements, while no Rows use them.
class Statements {
 public:
  explicit Statements(sqlite3* connection) : connection_(connection) {}

  [[nodiscard]] sqlite3_stmt* lend(std::string_view text) {
    if (const auto found = idle_.find(text); found != idle_.end() && found->second) {
      return found->second.release();
    }
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_, text.data(), static_cast<int>(text.size()), &statement,
                             nullptr),
          connection_);
    idle_.try_emplace(sqlite3_sql(statement), nullptr, sqlite3_finalize);
    return statement;
  }

  void take_back(sqlite3_stmt* statement) {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    idle_.find(std::string_view(sqlite3_sql(statement)))->second.reset(statement);
  }

 private:
  sqlite3* connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>> idle_;
};

void Rows::GiveBack::operator()(sqlite3_stmt* statement) const { owner->take_back(statement); }

Rows::Rows(Statements& owner, std::string_view statement)
    : statement_(owner.lend(statement), {&owner}) {}

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  check(status, sqlite3_db_handle(statement_.get()));
  return status == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

Bytes Rows::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column));
  return data == nullptr ? Bytes() : Bytes(data, size);
}

std::vector<Value> Rows::values() const {
  std::vector<Value> row;
  sqlite3_stmt* statement = statement_.get();
  for (int column = 0; column < sqlite3_column_count(statement); ++column) {
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_INTEGER) {
      row.emplace_back(integer(column));
      continue;
    }
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
    const ByteView bytes(data, static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
    row.push_back(type == SQLITE_BLOB ? Value(Binary{bytes}) : Value(bytes));
  }
  return row;
}

Database::Database(const Path& path) : connection_(nullptr, sqlite3_close_v2) {
  if (!path_exists(path)) {
    const Descriptor created(path, O_WRONLY | O_CREAT, Access::owner_only);
  }
  const auto open = [&](const std::string& name, int flags) {
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(name.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, file_system());
    connection_.reset(opened);
    check(status, opened);
    statements_ = std::make_shared<Statements>(opened);
    sqlite3_busy_timeout(opened, busy_milliseconds);
  };
  open(native::whole_name(path), SQLITE_OPEN_READWRITE);
  if (needs_to_be_frozen(connection_.get(), path)) {
    open(frozen_address(path), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    return;
  }
  run_script("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON");
  // Otherwise a large savepoint copies pages to the temporary folder, where a crash can leave them.
  run_script("PRAGMA temp_store=MEMORY");
}

Database::Database(const Path& path, int version, const char* schema) : Database(path) {
  if (schema_version() > version) {
    refuse_newer_format(path.string());
  }
  if (schema_version() == 0) {
    Transaction transaction(*this);
    if (schema_version() == 0) {
      run_script(schema);
      run(fmt::format("PRAGMA user_version={}", version));
    }
    transaction.commit();
  }
}

std::int64_t Database::schema_version() const {
  Rows rows = query("PRAGMA user_version");
  return rows.next() ? rows.integer(0) : 0;
}

void Database::run_script(const char* statements) const {
  check(sqlite3_exec(connection_.get(), statements, nullptr, nullptr, nullptr), connection_.get());
}

void Database::run(std::string_view statement, Values values) const {
  static_cast<void>(query_with(statement, values).next());
}

std::int64_t Database::changes() const { return sqlite3_changes64(connection_.get()); }

Rows Database::query(std::string_view statement, Values values) const {
  Rows rows(*statements_, statement);
  bind_all(rows.statement_.get(), values, SQLITE_TRANSIENT);
  return rows;
}

Rows Database::query_with(std::string_view statement, std::span<const Value> values) const {
  Rows rows(*statements_, statement);
  bind_all(rows.statement_.get(), values, SQLITE_STATIC);
  return rows;
}

Transaction::Transaction(const Database& database, Lock lock)
    : database_(&database), nested_(sqlite3_get_autocommit(database.connection_.get()) == 0) {
  const char* begin = lock == Lock::write ? "BEGIN IMMEDIATE" : "BEGIN";
  database.run_script(nested_ ? "SAVEPOINT inner_work" : begin);
}

Transaction::~Transaction() {
  if (!committed_) {
    // This fails only where SQLite has already rolled back by itself.
    sqlite3_exec(database_->connection_.get(),
                 nested_ ? "ROLLBACK TO inner_work; RELEASE inner_work" : "ROLLBACK", nullptr,
                 nullptr, nullptr);
  }
}

void Transaction::commit() {
  database_->run_script(nested_ ? "RELEASE inner_work" : "COMMIT");
  committed_ = true;
}

}  // namespace mwif::sql
