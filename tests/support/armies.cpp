#include "tests/support/armies.h"

#include <fmt/format.h>

#include <utility>

namespace mwif::test {

Strings Armies::moves(Seat player, int count, int units) {
  const auto between = [&](int least, int most) {
    return std::uniform_int_distribution(least, most)(random_);
  };
  Strings entries;
  while (std::ssize(entries) < count) {
    const int unit = (2 * between(1, units)) + static_cast<int>(player.index());
    int& hex = hexes_.try_emplace(unit, between(10'000, 70'000)).first->second;
    const int from = std::exchange(hex, hex + (between(1, 400) * (hex < 40'000 ? 1 : -1)));
    entries.push_back(fmt::format("ULMv, {}, U{}, H{}, H{}", player.text(), unit, from, hex));
  }
  return entries;
}

std::string Armies::report(Seat player, int die) {
  return fmt::format("LCRo, {}, Assault, none, 0, 3:1, {}, 1", player.text(), die);
}

}  // namespace mwif::test
