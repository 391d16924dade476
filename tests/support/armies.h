#pragma once

#include <random>

#include "common/base/text.h"
#include "common/rules/values.h"

namespace mwif::test {

/// Seeded entries that fit the board, for two players whose units enter it as they first move.
class Armies {
 public:
  /// Each moves one of the player's first `units`, from where it is to a hex nearby.
  [[nodiscard]] Strings moves(Seat player, int count, int units);
  /// The entry that reports a land combat roll.
  [[nodiscard]] static std::string report(Seat player, int die);

 private:
  std::mt19937 random_{1939};  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is to be alike
  std::map<int, int> hexes_;
};

}  // namespace mwif::test
