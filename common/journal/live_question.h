// The rules for an ask that a player answers in person.
#pragma once

#include <string>

#include "common/journal/state.h"
#include "common/rules/assistant.h"

namespace mwif {

/// The code of the refusal of a request that must wait for an answer.
inline constexpr const char* answer_awaited = "answer-awaited";

/// Refuses something `live` in a game whose semantics have no such questions.
void check_live_allowed(const Situation& now, bool live);
/// Refuses a throw, at a step of that `rank`, that must wait until an open question has its answer.
void check_beside_questions(const Situation& now, Kind kind, const Purpose& purpose, int rank);
/// The same for a `done`.
void check_all_answered(const Situation& now);

/// The part of `admit` for an `answer`, once its shape is checked.
void admit_live_answer(const Situation& now, const Request& request);

[[nodiscard]] Inquiry inquiry_of(const Situation& now, const OpenQuestion& open);
/// "Choosing tables, H2012".
[[nodiscard]] std::string label_of(const OpenQuestion& open);
/// What an answer must be: "assault or blitz", "2 of U1, U2 and U3".
[[nodiscard]] std::string possible_answers(const Inquiry& asked);
/// What all are told of an admitted `answer`.
[[nodiscard]] std::string answer_in_words(const Situation& now, const Request& request);

}  // namespace mwif
