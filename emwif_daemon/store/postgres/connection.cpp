#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>

#include "common/base/error.h"
#include "emwif_daemon/store/database.h"

namespace mwif::server {
namespace {

using PgResult = std::unique_ptr<PGresult, void (*)(PGresult*)>;

constexpr Oid boolean_type = 16;
constexpr Oid binary_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid integer_type = 23;
constexpr Oid text_type = 25;
constexpr int in_binary = 1;

/// Advisory locks, by numbers that spell "emwif" and a letter.
constexpr std::int64_t schema_lock = 0x656d77696673;
constexpr std::int64_t mail_lock = 0x656d7769666d;

/// A server's detail can quote a row, so only the main message is kept.
[[noreturn]] void postgres_failed(const char* words) {
  try_later("storage", "PostgreSQL: " + squeeze(words == nullptr ? "" : words),
            "Check that it runs, and the server's `database` setting.");
}

std::string numbered_marks(std::string_view statement) {
  std::string text;
  int count = 0;
  for (const char c : statement) {
    text += c == '?' ? fmt::format("${}", ++count) : std::string(1, c);
  }
  return text;
}

/// Values in the binary form in which they travel.
class Parameters {
 public:
  explicit Parameters(SqlValues values) {
    numbers_.reserve(values.size());
    for (const sql::Value& value : values) {
      if (const auto* number = std::get_if<std::int64_t>(&value)) {
        const auto bits = static_cast<std::uint64_t>(*number);
        add(bigint_type, numbers_.emplace_back(big_endian(static_cast<std::uint32_t>(bits >> 32U)) +
                                               big_endian(static_cast<std::uint32_t>(bits))));
      } else if (const auto* text = std::get_if<std::string_view>(&value)) {
        add(text_type, *text);
      } else {
        add(binary_type, std::get<sql::Binary>(value).bytes);
      }
    }
  }

  [[nodiscard]] bool send(PGconn* connection, const std::string& statement) const {
    const std::vector<int> formats(types_.size(), in_binary);
    return PQsendQueryParams(connection, statement.c_str(), static_cast<int>(types_.size()),
                             types_.data(), starts_.data(), lengths_.data(), formats.data(),
                             in_binary) == 1;
  }

 private:
  void add(Oid type, ByteView bytes) {
    types_.push_back(type);
    starts_.push_back(bytes.empty() ? ""
                                    : std::to_address(bytes.begin()));  // Null would mean NULL.
    lengths_.push_back(static_cast<int>(bytes.size()));
  }

  Strings numbers_;
  std::vector<Oid> types_;
  std::vector<const char*> starts_;
  std::vector<int> lengths_;
};

std::vector<sql::Value> values_in(const PGresult* row) {
  std::vector<sql::Value> values;
  for (int column = 0; column < PQnfields(row); ++column) {
    const ByteView bytes(PQgetvalue(row, 0, column),
                         static_cast<std::size_t>(PQgetlength(row, 0, column)));
    const Oid type = PQftype(row, column);
    if (type == bigint_type || type == integer_type || type == boolean_type) {
      std::uint64_t bits = 0;
      for (const char byte : bytes) {
        bits = (bits << 8U) | static_cast<unsigned char>(byte);
      }
      values.emplace_back(static_cast<std::int64_t>(bits));
    } else {
      values.push_back(type == binary_type ? sql::Value(sql::Binary{bytes}) : sql::Value(bytes));
    }
  }
  return values;
}

class PostgresConnection final : public SqlConnection {
 public:
  PostgresConnection(const std::string& url, const Patience& patience)
      : connection_(nullptr, PQfinish), patience_(&patience) {
    // libpq's own complaint would quote the password.
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> parsed(
        PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
    if (parsed == nullptr) {
      refuse("storage", "the database's URL cannot be read",
             "Write it as in postgresql://USER:PASSWORD@HOST/NAME, with %40 for an @ in the "
             "password.");
    }
    // The URL can override the settings before it, but not a time that is running out. libpq takes
    // no less than two seconds, and ignores an empty setting.
    const auto left =
        std::chrono::floor<std::chrono::seconds>(patience.left(Patience::Clock::now()));
    const std::string hurry =
        left.count() < 10 ? std::to_string(std::max<std::int64_t>(left.count(), 2)) : "";
    const std::array<const char*, 7> keys = {"connect_timeout",
                                             "tcp_user_timeout",
                                             "keepalives_idle",
                                             "application_name",
                                             "dbname",
                                             "connect_timeout",
                                             nullptr};
    const std::array<const char*, 7> settings = {"10",        "30000",       "15",   "emwif",
                                                 url.c_str(), hurry.c_str(), nullptr};
    connection_.reset(PQconnectdbParams(keys.data(), settings.data(), /*expand_dbname=*/1));
    if (PQstatus(connection_.get()) != CONNECTION_OK ||
        PQsetnonblocking(connection_.get(), 1) != 0) {
      postgres_failed(PQerrorMessage(connection_.get()));
    }
    PQsetNoticeProcessor(connection_.get(), [](void* /*user*/, const char* /*notice*/) {}, nullptr);
    // A receipt is given out once its commit returns, so that must mean the disk. The keepalives
    // free the locks of a daemon whose machine has died.
    simple_query(
        "SET client_encoding = 'UTF8'; SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = "
        "10;"
        "SET tcp_keepalives_count = 3; SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'");
  }

  std::int64_t execute(std::string_view statement, SqlValues values,
                       const RowVisitor& visit) override {
    PGconn* connection = connection_.get();
    if (!Parameters(values).send(connection, numbered_marks(statement))) {
      postgres_failed(PQerrorMessage(connection));
    }
    PQsetSingleRowMode(connection);
    std::int64_t changed = 0;
    while (const PgResult result = next_result()) {
      if (PQresultStatus(result.get()) != PGRES_SINGLE_TUPLE) {
        changed = parse_int(PQcmdTuples(result.get())).value_or(0);
      } else if (visit) {
        visit(Row(values_in(result.get())));
      }
    }
    return changed;
  }

  void begin(sql::Lock lock) override {
    run(lock == sql::Lock::write ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                                 : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  }

  void run_script(const std::string& statements) override {
    simple_query(replace_all(replace_all(statements, "BLOB", "BYTEA"), " WITHOUT ROWID", ""));
  }

  std::int64_t schema_version() override {
    run("SELECT pg_advisory_xact_lock(?)", {schema_lock});
    const bool made = integer("SELECT to_regclass('schema_version') IS NOT NULL") == 1;
    return made ? integer("SELECT version FROM schema_version").value_or(0) : 0;
  }

  void set_schema_version(std::int64_t version) override {
    simple_query(
        "CREATE TABLE IF NOT EXISTS schema_version (version BIGINT NOT NULL); DELETE FROM "
        "schema_version");
    run("INSERT INTO schema_version VALUES (?)", {version});
  }

  /// PostgreSQL looks after its own files.
  Strings damage() override { return {}; }
  void scrub() override { simple_query("VACUUM charters, rules, games, events, bans, pieces"); }

  bool claim_mail() override {
    // The lock lasts as long as the connection, so a holder need only prove that.
    sends_mail_ = (sends_mail_ ? integer("SELECT 1")
                               : integer("SELECT pg_try_advisory_lock(?)", {mail_lock})) == 1;
    return sends_mail_;
  }

  bool is_ready() override {
    // A server that has gone sent its last words and then its end, and each takes a read.
    PGconn* connection = connection_.get();
    PQconsumeInput(connection);
    return PQconsumeInput(connection) == 1 && PQtransactionStatus(connection) == PQTRANS_IDLE;
  }

 private:
  void check_result(const PGresult* result) const {
    if (const ExecStatusType status = PQresultStatus(result);
        status == PGRES_FATAL_ERROR || status == PGRES_BAD_RESPONSE) {
      const char* words = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
      postgres_failed(words != nullptr ? words : PQerrorMessage(connection_.get()));
    }
  }

  /// libpq's own wait has no end, and a frozen server still has its keepalives answered.
  void await_socket(bool sending) const {
    pollfd wanted{PQsocket(connection_.get()), POLLIN, 0};
    if (sending) {
      wanted.events = POLLIN | POLLOUT;
    }
    const Patience::Clock::time_point since = Patience::Clock::now();
    while (::poll(&wanted, 1, static_cast<int>(Patience::tick.count())) <= 0) {
      patience_->check(since);
    }
  }

  /// Null after the last.
  [[nodiscard]] PgResult next_result() const {
    PGconn* connection = connection_.get();
    for (int unsent = PQflush(connection); unsent != 0 || PQisBusy(connection) == 1;
         unsent = PQflush(connection)) {
      if (unsent < 0 || PQsocket(connection) < 0) {
        postgres_failed(PQerrorMessage(connection));
      }
      await_socket(unsent == 1);
      if (PQconsumeInput(connection) != 1) {
        postgres_failed(PQerrorMessage(connection));
      }
    }
    PgResult result(PQgetResult(connection), PQclear);
    if (result) {
      check_result(result.get());
    }
    return result;
  }

  void simple_query(const std::string& statements) const {
    if (PQsendQuery(connection_.get(), statements.c_str()) != 1) {
      postgres_failed(PQerrorMessage(connection_.get()));
    }
    while (next_result()) {
    }
  }

  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_;
  const Patience* patience_;
  bool sends_mail_ = false;
};

}  // namespace

std::unique_ptr<SqlConnection> connect_postgres(const std::string& url, const Patience& patience) {
  return std::make_unique<PostgresConnection>(url, patience);
}

}  // namespace mwif::server
