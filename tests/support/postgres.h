#pragma once

#include "tests/support/process.h"

namespace mwif::test {

/// A real PostgreSQL, on a socket in a folder of its own.
class Postgres {
 public:
  /// Only a benchmark needs it to be `durable`.
  explicit Postgres(bool durable = false);
  Postgres(const Postgres&) = delete;
  Postgres(Postgres&&) = delete;
  Postgres& operator=(const Postgres&) = delete;
  Postgres& operator=(Postgres&&) = delete;
  ~Postgres();

  /// The URL of a new, empty database.
  [[nodiscard]] std::string new_database();

  void stop();
  void start();
  /// None of its processes answers or hangs up until `thaw`.
  void freeze() const;
  void thaw() const;
  void set_read_only(bool read_only) const;

 private:
  void signal_all(int signal) const;
  void run_sql(const std::string& statement) const;
  [[nodiscard]] std::string url_of(const std::string& database) const;

  bool durable_;
  TempFolder folder_;
  std::unique_ptr<Child> child_;
  int databases_ = 0;
};

/// The URL of a new database where MWIF_TEST_POSTGRES is set, and otherwise "" for SQLite.
[[nodiscard]] std::string store_url();
/// The same as a line under [server].
[[nodiscard]] std::string store_setting();

}  // namespace mwif::test
