#include "common/base/time.h"

#include <fmt/core.h>

#include <chrono>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/base/unicode.h"

namespace mwif {

namespace chrono = std::chrono;

Time Time::parse(std::string_view text) {
  const Strings pieces = split(text, "-T:Z");
  const auto number = [&](std::size_t index) {
    return index < pieces.size() ? parse_int(pieces[index]).value_or(0) % 10'000 : 0;
  };
  const chrono::sys_days day = chrono::year(number(0)) / number(1) / number(2);
  const auto moment =
      day + chrono::hours(number(3)) + chrono::minutes(number(4)) + chrono::seconds(number(5));
  const Time time{moment.time_since_epoch().count()};
  if (time.text() != text) {
    refuse("malformed", in_quotes(text) + " is not a time such as 1939-09-01T04:45:00Z");
  }
  return time;
}

std::string Time::text() const {
  const chrono::sys_seconds moment{chrono::seconds(unix_seconds)};
  const auto midnight = chrono::floor<chrono::days>(moment);
  const chrono::year_month_day date(midnight);
  const chrono::hh_mm_ss clock(moment - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

}  // namespace mwif
