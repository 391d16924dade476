#include "mwif_pbem/api/calls/questions_of.h"

#include "common/journal/live_question.h"
#include "mwif_pbem/api/calls/chapters.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/play/session/unlogged_moves.h"
#include "mwif_pbem/play/turn/live_answers.h"

namespace mwif::api {
namespace {

void add_asked_moves(const Folder& folder, std::optional<std::size_t> most, Questions& questions) {
  // On a log that lacks a packet they would be flagged for nothing.
  const auto moves =
      record::reach(folder).missing.empty() ? UnloggedMoves::of_question(folder) : std::nullopt;
  if (!moves) {
    return;
  }
  Section section = moves->section(folder);
  section.phase = folder.state().position.phase;
  std::vector<const ProcessedLine*> seen;
  for (const Transaction& transaction : section.transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      if (!line.unseen) {
        seen.push_back(&line);
      }
    }
  }
  questions.earlier_moves = seen.size() - std::min(seen.size(), most.value_or(seen.size()));
  for (const ProcessedLine* line : std::span(seen).subspan(questions.earlier_moves)) {
    questions.moves.push_back(line_in(folder, section, *line));
  }
  questions.files = section.saved;
}

}  // namespace

Questions questions_of(const Folder& folder, std::optional<std::size_t> most_moves) {
  const Situation now = folder.now();
  Questions questions;
  for (const OpenQuestion& open : folder.state().phase.questions) {
    const Inquiry asked = inquiry_of(now, open);
    const Seats answerers = now.answerers(open.asked);
    questions.open.push_back(
        {open.serial, folder.name_of(open.asker), folder.names_of(answerers),
         folder.is_seated() && contains(answerers, folder.seat()), label_of(open),
         asked.question->asks.empty() ? open.purpose.subject : asked.question->asks,
         asked.question->kind, asked.options.empty() ? asked.question->choices : asked.options,
         open.purpose.stated, possible_answers(asked), has_moves_of(folder, open)});
  }
  if (!questions.open.empty()) {
    add_asked_moves(folder, most_moves, questions);
  }
  return questions;
}

}  // namespace mwif::api
