#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace mwif {

/// A moment, to the second. Written in UTC as "1939-09-01T04:45:00Z".
struct Time {
  std::int64_t unix_seconds = 0;

  [[nodiscard]] static Time parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  /// "1939-09-01".
  [[nodiscard]] std::string day() const { return text().substr(0, 10); }

  auto operator<=>(const Time&) const = default;
};

inline constexpr std::int64_t day_seconds = 86'400;

[[nodiscard]] constexpr Time days_after(Time time, std::int64_t days) {
  return {time.unix_seconds + (days * day_seconds)};
}
/// Whole ones, and none if `to` is the earlier.
[[nodiscard]] constexpr std::int64_t days_between(Time from, Time to) {
  return to < from ? 0 : (to.unix_seconds - from.unix_seconds) / day_seconds;
}

}  // namespace mwif
