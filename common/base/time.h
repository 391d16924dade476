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

  auto operator<=>(const Time&) const = default;
};

}  // namespace mwif
