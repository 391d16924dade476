#include <fmt/format.h>

#include <atomic>
#include <future>
#include <latch>
#include <numeric>

#include "common/base/error.h"
#include "common/platform/parallel.h"
#include "emwif_daemon/store/database.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

TEST_CASE("jobs that run ahead finish in order, and keep within their lead") {
  constexpr std::size_t lead = 5;
  std::vector<std::size_t> order;
  std::atomic<std::size_t> finished = 0;
  std::atomic<bool> too_far = false;
  run_ahead(2000, lead, [&](std::size_t job) -> Sequel {
    too_far = too_far || job > finished + lead;
    return [&, job] {
      order.push_back(job);
      ++finished;
    };
  });
  std::vector<std::size_t> all(2000);
  std::iota(all.begin(), all.end(), 0);
  CHECK(order == all);
  CHECK(!too_far);
}

TEST_CASE("the first job to fail in order is the one that is reported") {
  for (const bool in_sequel : {false, true}) {
    std::size_t finished = 0;
    const auto fail_from_7 = [](std::size_t job) {
      if (job >= 7) {
        refuse("late", fmt::format("job {} fails.", job));
      }
    };
    check_refused(
        [&] {
          run_ahead(100, 20, [&](std::size_t job) -> Sequel {
            fail_from_7(in_sequel ? 0 : job);
            return [&, job] {
              fail_from_7(job);
              ++finished;
            };
          });
        },
        "job 7 fails.");
    CHECK(finished == 7);
  }
}

TEST_CASE("writes share a transaction, and one that fails takes no other with it") {
  const TempFolder folder;
  const server::Database database({.file = folder / "test.db"});
  database.run("CREATE TABLE numbers (number INTEGER)");
  constexpr std::int64_t writers = 8;
  // A write that is rolled back with its group runs twice, so this shows that there was a group.
  std::atomic<int> most_runs = 0;
  for (std::int64_t round = 0; most_runs < 2; ++round) {
    REQUIRE(round < 1000);
    std::vector<std::future<bool>> writes;
    writes.reserve(writers);
    std::latch start(writers);
    for (std::int64_t writer = 0; writer < writers; ++writer) {
      writes.push_back(std::async(std::launch::async, [&, writer] {
        int runs = 0;
        start.arrive_and_wait();
        try {
          database.write([&](server::SqlConnection& connection) {
            ++runs;
            connection.run("INSERT INTO numbers VALUES (?)", {writer});
            connection.run(writer % 2 == 0 ? "SELECT 1" : "no such statement");
          });
        } catch (const Error&) {
          return false;
        }
        most_runs = std::max(runs, most_runs.load());
        return database.integer("SELECT count(*) FROM numbers WHERE number = ?", {writer}) == 1;
      }));
    }
    for (std::size_t writer = 0; writer < writes.size(); ++writer) {
      CHECK(writes[writer].get() == (writer % 2 == 0));
    }
    CHECK(database.run("DELETE FROM numbers") == writers / 2);
  }
}

TEST_CASE("a statement can be in use twice, and keeps nothing from its last use") {
  const TempFolder folder;
  const sql::Database database(folder / "test.db");
  const char* statement = "SELECT ? UNION ALL SELECT 0";
  for (const std::int64_t number : {1, 2}) {
    sql::Rows outer = database.query(statement, {number});
    sql::Rows inner = database.query(statement, {number + 10});
    REQUIRE((outer.next() && inner.next()));
    CHECK(outer.integer(0) == number);
    CHECK(inner.integer(0) == number + 10);
  }
  sql::Rows unbound = database.query(statement);
  REQUIRE(unbound.next());
  CHECK(unbound.bytes(0).empty());
}

}  // namespace
}  // namespace mwif::test
