// Answering another player's live question.
#pragma once

#include <vector>

#include "common/journal/throw_text.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif {

/// The open questions that this player can answer, oldest first.
[[nodiscard]] std::vector<OpenQuestion> questions_for(const Folder& folder);
/// Whether this player has asked one that is still open.
[[nodiscard]] bool awaits_answer(const Folder& folder);
/// Whether the moves that the question has made final have come.
[[nodiscard]] bool has_moves_of(const Folder& folder, const OpenQuestion& open);

struct AnswerWish {
  Serial ask = 0;  ///< It can be left out where only one is open.
  Strings typed;
  /// Is told of the question before anything is sent, and can stop that with an exception.
  std::function<void(const OpenQuestion&)> confirm{};
};

struct AnswerOutcome {
  Throw ask;
  bool repeat = false;  ///< It had its answer before, and this is that one.
};

AnswerOutcome answer_question(Session& session, const AnswerWish& wish);

}  // namespace mwif
