#include "tests/support/postgres.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "emwif_daemon/store/database.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

/// PostgreSQL does not run as root. It ends with the test, even one that is killed.
Strings postgres_command(const char* program, const Strings& arguments) {
  Strings words = {"setpriv", "--pdeathsig=QUIT", Path(MWIF_INITDB).parent_path() / program};
  if (geteuid() == 0) {
    words.insert(words.begin() + 1, {"--reuid=nobody", "--regid=nogroup", "--clear-groups"});
  }
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

}  // namespace

Postgres::Postgres(bool durable) : durable_(durable) {
  std::filesystem::permissions(folder_ / "", std::filesystem::perms::all);
  const Run made =
      run(postgres_command("initdb", {"-D", folder_ / "data", "-U", "emwif", "-A", "trust", "-E",
                                      "UTF8", "--locale=C.UTF-8", "--no-sync"}));
  REQUIRE_MESSAGE(made.code == 0, made.err);
  start();
}

Postgres::~Postgres() {
  if (child_) {
    signal_all(SIGCONT);
    child_->stop(SIGQUIT);
  }
}

void Postgres::start() {
  child_ = std::make_unique<Child>(postgres_command(
      "postgres", {"-D", folder_ / "data", "-k", folder_ / "", "-c", "listen_addresses=", "-c",
                   durable_ ? "fsync=on" : "fsync=off"}));
  wait_until([&] { return has_text(child_->messages_so_far(), "ready to accept connections"); });
}

void Postgres::stop() { std::exchange(child_, nullptr)->wait(SIGINT); }

void Postgres::signal_all(int signal) const {
  // The first process goes first, so that it starts no more.
  ::kill(child_->id(), signal);
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", child_->id()));
  for (pid_t child = 0; children >> child;) {
    ::kill(child, signal);
  }
}

void Postgres::freeze() const { signal_all(SIGSTOP); }

void Postgres::thaw() const { signal_all(SIGCONT); }

void Postgres::set_read_only(bool read_only) const {
  run_sql(fmt::format("ALTER SYSTEM SET default_transaction_read_only = {}", read_only));
  run_sql("SELECT pg_reload_conf()");
}

void Postgres::run_sql(const std::string& statement) const {
  const server::Database database({.url = url_of("postgres")});
  database.connect()->run(statement);
}

std::string Postgres::url_of(const std::string& database) const {
  return fmt::format("postgresql://emwif:tiger@/{}?host={}", database, (folder_ / "").string());
}

std::string Postgres::new_database() {
  const std::string name = fmt::format("dice{}", ++databases_);
  run_sql("CREATE DATABASE " + name);
  return url_of(name);
}

std::string store_url() {
  if (std::getenv("MWIF_TEST_POSTGRES") == nullptr) {
    return "";
  }
  static Postgres shared;
  return shared.new_database();
}

std::string store_setting() {
  const std::string url = store_url();
  return url.empty() ? "" : "database = " + url;
}

}  // namespace mwif::test
