#pragma once

// How a question is put to a player's standing orders, in the journal's terms.

#include "common/journal/state.h"
#include "common/rules/assistant.h"

namespace mwif {

/// The facts of an ask, or of a contest: those stated, and those that the server gives.
[[nodiscard]] Stated facts_of(const Table& table, const Position& position, const Purpose& purpose);

/// The question of `answer`, with the options that `purpose` gave it.
[[nodiscard]] Inquiry inquiry_of(const Ruleset& ruleset, const Answer& answer,
                                 const Purpose& purpose, int semantics = 1);

/// What `orders` say to it.
[[nodiscard]] Ruling ruling_of(const Ruleset& ruleset, const Orders& orders, const Answer& answer,
                               const Purpose& purpose, int semantics = 1);

/// Rejects an answer that is not what `orders` give.
void check_answer(const Ruleset& ruleset, const Orders& orders, const Answer& answer,
                  const Purpose& purpose, int semantics = 1);

}  // namespace mwif
