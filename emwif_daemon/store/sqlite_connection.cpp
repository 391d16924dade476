#include "emwif_daemon/store/database.h"

namespace mwif::server {
namespace {

class SqliteConnection final : public SqlConnection {
 public:
  explicit SqliteConnection(const Path& path) : database_(path) {
    // A checkpoint holds up all writes, and the fewer there are, the fewer pages are copied twice.
    database_.run_script("PRAGMA wal_autocheckpoint=8000");
    // In KiB, for each connection: enough for the pages that a few dozen busy games write.
    database_.run_script("PRAGMA cache_size=-1400");
  }

  std::int64_t execute(std::string_view statement, SqlValues values,
                       const RowVisitor& visit) override {
    for (sql::Rows rows = database_.query_with(statement, values); rows.next();) {
      if (visit) {
        visit(Row(rows.values()));
      }
    }
    return database_.changes();
  }

  void begin(sql::Lock lock) override {
    run(lock == sql::Lock::write ? "BEGIN IMMEDIATE" : "BEGIN");
  }
  void run_script(const std::string& statements) override {
    database_.run_script(statements.c_str());
  }

  std::int64_t schema_version() override { return database_.schema_version(); }
  void set_schema_version(std::int64_t version) override {
    run("PRAGMA user_version=" + std::to_string(version));
  }

  Strings damage() override {
    Strings found;
    each("PRAGMA integrity_check", {}, [&](const Row& row) { found.emplace_back(row.bytes(0)); });
    std::erase(found, "ok");
    return found;
  }

  void scrub() override { run("PRAGMA wal_checkpoint(TRUNCATE)"); }

  /// A lock file keeps a second daemon out.
  bool claim_mail() override { return true; }
  bool is_ready() override { return true; }

 private:
  sql::Database database_;
};

}  // namespace

std::unique_ptr<SqlConnection> connect_sqlite(const Path& path) {
  return std::make_unique<SqliteConnection>(path);
}

}  // namespace mwif::server
