#include "common/base/time.h"

#include <fmt/compile.h>

#include <chrono>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/base/unicode.h"

namespace mwif {

namespace chrono = std::chrono;

Time Time::parse(std::string_view text) {
  const auto number = [&](std::size_t start, std::size_t digits = 2) {
    const std::string_view piece = text.substr(std::min(start, text.size()), digits);
    return is_digits(piece) ? parse_int(piece).value_or(0) : 0;
  };
  const chrono::sys_days day = chrono::year(number(0, 4)) / number(5) / number(8);
  const auto moment =
      day + chrono::hours(number(11)) + chrono::minutes(number(14)) + chrono::seconds(number(17));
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
  return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z"),
                     static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count());
}

}  // namespace mwif
