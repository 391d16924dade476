#pragma once

// Standing orders in words.

#include "common/rules/question.h"

namespace mwif {

/// "if odds is at least 3:1 and terrain is city: assault".
[[nodiscard]] std::string rule_text(const Question& question, const Rule& rule);

/// "rule 2 (line 14, "hold the cities")", for its place from 1 among `rules`.
[[nodiscard]] std::string rule_name(const Rules& rules, std::size_t place);

}  // namespace mwif
