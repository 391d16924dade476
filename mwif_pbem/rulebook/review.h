#pragma once

// What is wrong with a ruleset that the machine would accept.

#include "mwif_pbem/rulebook/rulebook.h"

namespace mwif {

/// The last three are only doubts.
enum class Flaw : std::uint8_t {
  unreachable,
  dead_end,
  loop,
  possible_loop,
  never_holds,
  no_last_turn
};
constexpr std::array<std::string_view, 6> names(Flaw /*tag*/) {
  return {"unreachable", "dead-end", "loop", "possible-loop", "never-holds", "no-last-turn"};
}

struct RulesFinding {
  Flaw flaw{};
  Strings phases;       ///< Their ids.
  std::string message;  ///< It starts with the first phase's place, where that is known.

  [[nodiscard]] bool is_fault() const { return flaw < Flaw::possible_loop; }
};

/// It follows every branch whose condition could hold by itself, so it can miss a flaw that only
/// two conditions together make.
[[nodiscard]] std::vector<RulesFinding> review(const Rulebook& book);

}  // namespace mwif
