#include "emwif_daemon/store/allowances.h"

#include <algorithm>

namespace mwif::server::allowances {

std::optional<std::chrono::seconds> take(const Database& database, const std::string& name,
                                         int per_day, int cost, Time now) {
  using std::chrono::microseconds;
  constexpr std::int64_t day = microseconds(std::chrono::days(1)).count();
  const std::int64_t time = microseconds(std::chrono::seconds(now.unix_seconds)).count();
  const std::int64_t price = std::min(day / per_day * cost, day);
  std::int64_t excess = 0;
  database.write([&](SqlConnection& connection) {
    // An allowance that is whole again need not be kept, nor one from a clock that ran fast.
    connection.run("DELETE FROM allowances WHERE whole_at <= ? OR whole_at > ?",
                   {time, time + (2 * day)});
    const bool taken =
        connection.run(
            "INSERT INTO allowances VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET whole_at = "
            "allowances.whole_at + ? WHERE allowances.whole_at + ? <= ?",
            {name, time + price, price, price, time + day}) == 1;
    excess =
        taken
            ? 0
            : connection.integer("SELECT whole_at FROM allowances WHERE name = ?", {name}).value() +
                  price - time - day;
  });
  return excess == 0 ? std::nullopt
                     : std::optional(std::chrono::ceil<std::chrono::seconds>(microseconds(excess)));
}

}  // namespace mwif::server::allowances
