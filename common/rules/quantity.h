#pragma once

// How standing orders compare the values of facts. It uses whole numbers only, so that the server
// and every player agree.

#include <compare>

#include "common/base/text.h"

namespace mwif {

/// A decimal number of up to six digits and three places, or odds such as 3:2.
struct Quantity {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  [[nodiscard]] static std::optional<Quantity> parse(std::string_view text);

  std::strong_ordering operator<=>(const Quantity& other) const {
    return numerator * other.denominator <=> other.numerator * denominator;
  }
  bool operator==(const Quantity& other) const {
    return (*this <=> other) == std::strong_ordering::equal;
  }
};

/// Whether two values mean the same: 3:1 and 3, H0912 and 912, "North Sea" and "north-sea".
[[nodiscard]] bool same_value(std::string_view a, std::string_view b);

/// "U301 cost=3 type=INF": a name, and its attributes.
struct Option {
  std::string name;
  std::vector<std::pair<std::string, std::string>> attributes;

  /// Typed text with single spaces, and none around "=".
  [[nodiscard]] static std::string tidied(std::string_view typed);
  [[nodiscard]] static Option parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  /// "" where it lacks that one.
  [[nodiscard]] std::string attribute(std::string_view wanted) const;
};

}  // namespace mwif
