#pragma once

#include <compare>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace mwif {

/// A player's place in a game, written "P1" for the first in the charter.
class Seat {
 public:
  Seat() = default;
  explicit Seat(std::size_t index) : index_(index) {}

  [[nodiscard]] static Seat parse(std::string_view text);
  [[nodiscard]] std::string text() const { return "P" + std::to_string(index_ + 1); }
  [[nodiscard]] std::size_t index() const { return index_; }

  auto operator<=>(const Seat&) const = default;

 private:
  std::size_t index_ = 0;
};

using Seats = std::vector<Seat>;

/// How many dice of how many faces: "2d10".
struct Dice {
  int count = 1;
  int faces = 0;

  /// Also reads "D10" and "d10". Refuses dice past the limits.
  [[nodiscard]] static Dice parse(std::string_view text);
  [[nodiscard]] std::string text() const;

  bool operator==(const Dice&) const = default;
};

/// What a player states before an outcome is known, by name: needs=3, table=assault.
using Stated = std::map<std::string, std::string>;

/// Reads "needs=3" and the like.
[[nodiscard]] Stated read_stated(const Strings& pairs);

/// "needs=3, table=assault".
[[nodiscard]] std::string stated_text(const Stated& stated);

/// 0 where it is not stated, or is no whole number.
[[nodiscard]] int stated_number(const Stated& stated, const std::string& name);

}  // namespace mwif
