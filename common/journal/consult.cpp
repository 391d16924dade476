#include "common/journal/consult.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/rules/steps.h"

namespace mwif {

Stated facts_of(const Table& table, const Position& position, const Purpose& purpose) {
  Stated facts = purpose.stated;
  facts["turn"] = std::to_string(position.turn);
  facts["impulse"] = std::to_string(position.impulse);
  facts["round"] = std::to_string(purpose.round);
  if (!purpose.subject.empty()) {
    facts["hex"] = purpose.subject;
  }
  if (!purpose.power.empty()) {
    facts["power"] = purpose.power;
  }
  if (const Strings ids = split(purpose.step, "/"); ids.size() > 1) {
    facts["mission"] = slug(table.ruleset->step(ids.front()).name);
  }
  return facts;
}

Inquiry inquiry_of(const Ruleset& ruleset, const Answer& answer, const Purpose& purpose,
                   int semantics) {
  static const Question free_choice{{}, AnswerKind::choice, {}, {}, {}, {}, {}};
  static const Question free_words{{}, AnswerKind::list, {}, {}, {}, {}, {}};
  const Question& free = purpose.from.empty() ? free_words : free_choice;
  return {answer.step == free_step ? &free : &ruleset.step(answer.step).question.value(),
          answer.facts, purpose.from, semantics >= 2};
}

Ruling ruling_of(const Ruleset& ruleset, const Orders& orders, const Answer& answer,
                 const Purpose& purpose, int semantics) {
  return rule_on(inquiry_of(ruleset, answer, purpose, semantics), orders.for_step(answer.step));
}

void check_answer(const Ruleset& ruleset, const Orders& orders, const Answer& answer,
                  const Purpose& purpose, int semantics) {
  const auto shown = [](const Strings& items, bool live) {
    return in_quotes(live ? "ask me" : answer_text(items));
  };
  if (const Ruling right = ruling_of(ruleset, orders, answer, purpose, semantics);
      right.answer != answer.items || right.live != answer.live) {
    reject("false-answer",
           fmt::format("the dice server answered {} at step {} {}, but {}'s orders of #{} give {}",
                       shown(answer.items, answer.live), answer.step, answer.title, answer.player,
                       answer.orders, shown(right.answer, right.live)));
  }
}

}  // namespace mwif
