#pragma once

// Orders and asks come from players, and the server runs them. These checks keep the assistant's
// assumptions true.

#include "common/rules/assistant.h"
#include "common/rules/ruleset.h"

namespace mwif {

/// The names of all the facts that a rule can test.
[[nodiscard]] Strings testable_facts(const Ruleset& ruleset);

void check_question(const Ruleset& ruleset, const Question& question);
void check_rule(const Ruleset& ruleset, const Question& question, const Rule& rule);
void check_orders(const Ruleset& ruleset, const Orders& orders);

/// Refuses facts and options that the question cannot be answered from.
void check_inquiry(const Ruleset& ruleset, const Question& question, const Stated& stated,
                   const Strings& options);

}  // namespace mwif
