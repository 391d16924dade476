#include "emwif_daemon/store/database.h"

namespace mwif::server {

std::int64_t Row::integer(std::size_t column) const {
  return std::get<std::int64_t>(values_[column]);
}

ByteView Row::bytes(std::size_t column) const {
  const auto* binary = std::get_if<sql::Binary>(&values_[column]);
  return binary != nullptr ? binary->bytes : std::get<std::string_view>(values_[column]);
}

std::optional<std::int64_t> SqlConnection::integer(std::string_view statement, sql::Values values) {
  std::optional<std::int64_t> found;
  each(statement, values, [&](const Row& row) { found = row.integer(0); });
  return found;
}

std::optional<Bytes> SqlConnection::bytes(std::string_view statement, sql::Values values) {
  std::optional<Bytes> found;
  each(statement, values, [&](const Row& row) { found = row.bytes(0); });
  return found;
}

bool Location::is_url(std::string_view text) {
  return text.starts_with("postgresql://") || text.starts_with("postgres://");
}

std::unique_ptr<SqlConnection> Database::connect() const {
  return location_.is_shared() ? connect_postgres(location_.url, patience_)
                               : connect_sqlite(location_.file);
}

void Database::lend(Pool& pool, const Work& work) const {
  std::unique_ptr<SqlConnection> connection;
  {
    std::unique_lock lock(mutex_);
    const Patience::Clock::time_point since = Patience::Clock::now();
    while (!pool.returned.wait_for(lock, Patience::tick, [&] { return pool.free_places > 0; })) {
      patience_.check(since);
    }
    --pool.free_places;
    if (!pool.idle.empty()) {
      connection = std::move(pool.idle.back());
      pool.idle.pop_back();
    }
  }
  const auto give_back = [&] {
    const std::scoped_lock lock(mutex_);
    if (connection) {
      pool.idle.push_back(std::move(connection));
    }
    ++pool.free_places;
    pool.returned.notify_one();
  };
  try {
    if (!connection || !connection->is_ready()) {
      connection = connect();
    }
    work(*connection);
  } catch (...) {
    connection.reset();  // That also rolls its transaction back.
    give_back();
    throw;
  }
  give_back();
}

void Database::read(const Work& work) const { lend(readers_, work); }

void Database::snapshot(const Work& work) const {
  lend(readers_, [&](SqlConnection& connection) {
    connection.begin(sql::Lock::read);
    work(connection);
    connection.run("COMMIT");
  });
}

void Database::write(const Work& work) const {
  // PostgreSQL shares syncs by itself, and two daemons' groups could deadlock there.
  location_.is_shared() ? transact(work) : group_.write(work);
}

void Database::transact(const Work& work) const {
  lend(writers_, [&](SqlConnection& connection) {
    connection.begin(sql::Lock::write);
    work(connection);
    connection.run("COMMIT");
  });
}

std::optional<std::int64_t> Database::integer(std::string_view statement,
                                              sql::Values values) const {
  std::optional<std::int64_t> found;
  read([&](SqlConnection& connection) { found = connection.integer(statement, values); });
  return found;
}

std::optional<Bytes> Database::bytes(std::string_view statement, sql::Values values) const {
  std::optional<Bytes> found;
  read([&](SqlConnection& connection) { found = connection.bytes(statement, values); });
  return found;
}

void Database::each(std::string_view statement, sql::Values values, const RowVisitor& visit) const {
  read([&](SqlConnection& connection) { connection.each(statement, values, visit); });
}

std::int64_t Database::run(std::string_view statement, sql::Values values) const {
  std::int64_t changed = 0;
  write([&](SqlConnection& connection) { changed = connection.run(statement, values); });
  return changed;
}

}  // namespace mwif::server
