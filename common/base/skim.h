#pragma once

#include <cstdint>
#include <string_view>

namespace mwif::codec {

/// A quick guess at what canonical JSON holds. It checks nothing, and gives up at anything unusual,
/// so a guess counts only if it is written back as the same bytes.
class Skim {
 public:
  explicit Skim(std::string_view text) : rest_(text) {}

  /// Whether the text goes on with `start`, which is then passed.
  bool take(std::string_view start) {
    const bool found = rest_.starts_with(start);
    rest_.remove_prefix(found ? start.size() : 0);
    return found;
  }

  [[nodiscard]] std::string_view string();
  [[nodiscard]] std::int64_t integer();

  /// From here on nothing is found.
  void give_up() { rest_ = {}; }

 private:
  std::string_view rest_;
};

}  // namespace mwif::codec
