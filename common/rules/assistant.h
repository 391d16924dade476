#pragma once

// The assistant (AIA), which answers a question from a player's standing orders. The server runs
// it, and the orders' owner and an auditor run it again.

#include <utility>

#include "common/rules/question.h"
#include "common/rules/values.h"

namespace mwif {

/// What is put to standing orders.
struct Inquiry {
  const Question* question = nullptr;
  Stated facts;
  Strings options;
  bool by_family = false;  ///< From semantics 2 on, `HQ` also means the type HQ-A, and `FTR` FTR2.
};

struct Ruling {
  Strings answer;
  /// The place of the owner's rule that gave it, from 1. It is 0 for the default.
  std::size_t rule = 0;
  bool live = false;  ///< That rule says "ask me", and there is no answer.
};

/// Tries `rules` in order, and then the question's defaults. It never fails on checked input.
[[nodiscard]] Ruling rule_on(const Inquiry& asked, const Rules& rules);

/// The fewest options that an answer has, and the most.
[[nodiscard]] std::pair<std::size_t, std::size_t> answer_bounds(const Inquiry& asked);
/// Whether some orders could have given `answer`.
[[nodiscard]] bool is_possible(const Inquiry& asked, const Strings& answer);

/// "assault", "U301; U302", or "nothing".
[[nodiscard]] std::string answer_text(const Strings& answer);

}  // namespace mwif
