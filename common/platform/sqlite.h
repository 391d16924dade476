#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "common/platform/files.h"

struct sqlite3;
struct sqlite3_stmt;

namespace mwif::sql {

struct Binary {
  ByteView bytes;
};

/// What a `?` stands for.
using Value = std::variant<std::int64_t, std::string_view, Binary>;
using Values = std::initializer_list<Value>;

class Statements;

/// They must not outlive their database.
class Rows {
 public:
  /// Moves to the next row, the first included. False when there is none.
  [[nodiscard]] bool next();
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] Bytes bytes(int column) const;
  /// The whole row. It lasts until the next.
  [[nodiscard]] std::vector<Value> values() const;

 private:
  friend class Database;
  struct GiveBack {
    Statements* owner;
    void operator()(sqlite3_stmt* statement) const;
  };

  Rows(Statements& owner, std::string_view statement);

  std::unique_ptr<sqlite3_stmt, GiveBack> statement_;
};

/// One connection, in WAL mode with synchronous=FULL. One thread at a time may use it.
class Database {
 public:
  /// Creates the file, for its owner only, where it is new.
  explicit Database(const Path& path);
  /// The same, with `schema` where it is new. Refuses a file whose
  /// schema version is above `version`.
  Database(const Path& path, int version, const char* schema);

  void run(std::string_view statement, Values values = {}) const;
  [[nodiscard]] Rows query(std::string_view statement, Values values = {}) const;

  /// The same, but it does not copy the values, which must outlive the rows.
  [[nodiscard]] Rows query_with(std::string_view statement, std::span<const Value> values) const;
  void run_script(const char* statements) const;

  /// How many rows the last statement that can change any has changed.
  [[nodiscard]] std::int64_t changes() const;
  [[nodiscard]] std::int64_t schema_version() const;

 private:
  friend class Transaction;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::shared_ptr<Statements> statements_;
};

enum class Lock : std::uint8_t { read, write };

/// Rolls back unless committed. Transactions nest, and the outermost commit is durable.
class Transaction {
 public:
  explicit Transaction(const Database& database, Lock lock = Lock::write);
  Transaction(const Transaction&) = delete;
  Transaction(Transaction&&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  Transaction& operator=(Transaction&&) = delete;
  ~Transaction();

  void commit();

 private:
  const Database* database_;
  bool nested_;
  bool committed_ = false;
};

}  // namespace mwif::sql
