#pragma once

// SQLite or PostgreSQL, behind the SQL that both speak. Every failure has the code "storage".

#include <condition_variable>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "common/base/text.h"
#include "common/platform/sqlite.h"
#include "emwif_daemon/store/group_commit.h"
#include "emwif_daemon/store/patience.h"

namespace mwif::server {

using SqlValues = std::span<const sql::Value>;

class Row {
 public:
  explicit Row(SqlValues values) : values_(values) {}

  [[nodiscard]] std::int64_t integer(std::size_t column) const;
  /// Text or binary. It lasts as long as the row.
  [[nodiscard]] ByteView bytes(std::size_t column) const;
  [[nodiscard]] SqlValues values() const { return values_; }

 private:
  SqlValues values_;
};

using RowVisitor = std::function<void(const Row&)>;

/// One thread at a time may use it.
class SqlConnection {
 public:
  SqlConnection() = default;
  SqlConnection(const SqlConnection&) = delete;
  SqlConnection(SqlConnection&&) = delete;
  SqlConnection& operator=(const SqlConnection&) = delete;
  SqlConnection& operator=(SqlConnection&&) = delete;
  virtual ~SqlConnection() = default;

  /// `?` stands for each of `values`. Returns how many rows it changed. `visit` must not use the
  /// connection.
  virtual std::int64_t execute(std::string_view statement, SqlValues values,
                               const RowVisitor& visit) = 0;
  /// A reading transaction sees one moment of the database.
  virtual void begin(sql::Lock lock) = 0;
  /// Several statements, in which BLOB is the type of binary data.
  virtual void run_script(const std::string& statements) = 0;

  /// In a writing transaction, it also keeps any other from changing the schema.
  [[nodiscard]] virtual std::int64_t schema_version() = 0;
  virtual void set_schema_version(std::int64_t version) = 0;
  /// What the engine finds wrong with its own files.
  [[nodiscard]] virtual Strings damage() = 0;
  /// Removes what it can of deleted rows from its files.
  virtual void scrub() = 0;

  /// Whether this connection is the one, among all daemons', that sends mail. It stays so until it
  /// ends.
  [[nodiscard]] virtual bool claim_mail() = 0;
  /// Whether it is sound, and in no transaction.
  [[nodiscard]] virtual bool is_ready() = 0;

  std::int64_t run(std::string_view statement, sql::Values values = {}) {
    return execute(statement, values, {});
  }
  void each(std::string_view statement, sql::Values values, const RowVisitor& visit) {
    execute(statement, values, visit);
  }
  /// The first column of the one row that it gives, if it gives any.
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view statement,
                                                    sql::Values values = {});
  [[nodiscard]] std::optional<Bytes> bytes(std::string_view statement, sql::Values values = {});
};

[[nodiscard]] std::unique_ptr<SqlConnection> connect_sqlite(const Path& path);
/// The patience must outlive the connection.
[[nodiscard]] std::unique_ptr<SqlConnection> connect_postgres(const std::string& url,
                                                              const Patience& patience);

/// Where a store is.
struct Location {
  Path file{};
  std::string url{};  ///< PostgreSQL's, in place of a file. It can hold a password.

  [[nodiscard]] static bool is_url(std::string_view text);
  [[nodiscard]] bool is_shared() const { return !url.empty(); }
  /// Fit for a message.
  [[nodiscard]] std::string name() const {
    return is_shared() ? "the PostgreSQL database" : file.string();
  }
};

/// A few connections, for many threads.
class Database {
 public:
  using Work = std::function<void(SqlConnection&)>;

  explicit Database(Location location) : location_(std::move(location)) {}

  [[nodiscard]] const Location& location() const { return location_; }
  [[nodiscard]] std::unique_ptr<SqlConnection> connect() const;
  /// For a free connection, and for each answer of PostgreSQL's.
  [[nodiscard]] Patience& patience() const { return patience_; }

  /// None of these may be called from within another's `work`.
  void read(const Work& work) const;
  /// The same, with all of it at one moment.
  void snapshot(const Work& work) const;
  /// All of it is durable, or none of it happens. See GroupCommit::write for how it is run.
  void write(const Work& work) const;

  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view statement,
                                                    sql::Values values = {}) const;
  [[nodiscard]] std::optional<Bytes> bytes(std::string_view statement,
                                           sql::Values values = {}) const;
  void each(std::string_view statement, sql::Values values, const RowVisitor& visit) const;
  /// One statement as a transaction.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  std::int64_t run(std::string_view statement, sql::Values values = {}) const;

 private:
  struct Pool {
    std::size_t free_places = 0;
    std::vector<std::unique_ptr<SqlConnection>> idle{};
    std::condition_variable returned{};
  };

  void lend(Pool& pool, const Work& work) const;
  void transact(const Work& work) const;

  Location location_;
  mutable Patience patience_;
  mutable std::mutex mutex_;
  mutable Pool readers_{location_.is_shared() ? 8U : 3U};
  /// SQLite takes one writer at a time.
  mutable Pool writers_{location_.is_shared() ? 8U : 1U};
  mutable GroupCommit group_{[this](const Work& work) { transact(work); }};
};

}  // namespace mwif::server
