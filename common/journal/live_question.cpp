#include "common/journal/live_question.h"

#include <fmt/format.h>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/consult.h"
#include "common/journal/throw_text.h"
#include "common/rules/quantity.h"

namespace mwif {
namespace {

[[noreturn]] void wait_for(const Situation& now, const OpenQuestion& open, const Prose& meanwhile) {
  refuse(answer_awaited,
         fmt::format("ask #{} ({}) awaits an answer from {}", open.serial, label_of(open),
                     in_words(now.table().names_of(now.answerers(open.asked)), "or")),
         prose("{} brings it. {}", Act::fetch, meanwhile));
}

}  // namespace

void check_live_allowed(const Situation& now, bool live) {
  if (live && !now.has_semantics(2)) {
    refuse("old-semantics",
           "this game has the rules of release 0.1.0, which have no live questions",
           prose("Ask with {}, and note the answer in your moves.", Act::say));
  }
}

void check_beside_questions(const Situation& now, Kind kind, const Purpose& purpose, int rank) {
  check_live_allowed(now, purpose.live);
  const std::vector<OpenQuestion>& questions = now.state().phase.questions;
  if (kind == Kind::ask && questions.size() >= limits::open_questions) {
    wait_for(now, questions.front(),
             fmt::format("At most {} questions are open at once.", limits::open_questions));
  }
  for (const OpenQuestion& open : questions) {
    // The answer must not be given in sight of the dice that it bears on.
    if (uses_dice(kind) && fold(purpose.subject) == fold(open.purpose.subject)) {
      wait_for(now, open, "Meanwhile you can work on another combat.");
    }
    if (open.rank != 0 && rank > open.rank) {
      wait_for(now, open, "A later step would shut you out of that one.");
    }
  }
}

void check_all_answered(const Situation& now) {
  if (const auto& questions = now.state().phase.questions; !questions.empty()) {
    wait_for(now, questions.front(), "Then you can finish the phase.");
  }
}

void admit_live_answer(const Situation& now, const Request& request) {
  const Body& body = request.body;
  const OpenQuestion* open = now.state().phase.question(body.about);
  if (open == nullptr || request.seen.value().serial < body.about) {
    refuse("no-question", fmt::format("#{} is no ask that awaits an answer", body.about));
  }
  if (const Seats answerers = now.answerers(open->asked); !contains(answerers, request.seat)) {
    refuse("not-asked", fmt::format("ask #{} is for {} to answer", body.about,
                                    in_words(now.table().names_of(answerers), "or")));
  }
  for (const std::string& item : body.answer) {
    check_label("an answer", item, limits::label_bytes);
  }
  if (mentions_throw(answer_text(body.answer))) {
    refuse("bad-text", "an answer must not look like a line of dice");
  }
  if (const Inquiry asked = inquiry_of(now, *open); !is_possible(asked, body.answer)) {
    refuse("bad-answer",
           fmt::format("{} is no answer to ask #{} ({})", in_quotes(answer_text(body.answer)),
                       body.about, label_of(*open)),
           "It takes " + possible_answers(asked) + ".");
  }
}

Inquiry inquiry_of(const Situation& now, const OpenQuestion& open) {
  const Charter& charter = now.terms().charter();
  return inquiry_of(charter.ruleset, open.asked, open.purpose, charter.semantics);
}

std::string label_of(const OpenQuestion& open) {
  return label_of(Throw{open.serial, open.asker, {}, Kind::ask, open.purpose, {}});
}

std::string possible_answers(const Inquiry& asked) {
  const Question& question = *asked.question;
  if (question.kind == AnswerKind::choice) {
    return in_words(asked.options.empty() ? question.choices : asked.options, "or");
  }
  if (question.kind == AnswerKind::amount) {
    return "a number from 0 to " + asked.facts.at("most");
  }
  if (question.kind == AnswerKind::list) {
    return "your own words";
  }
  Strings names;
  for (const std::string& option : asked.options) {
    names.push_back(Option::parse(option).name);
  }
  const auto [fewest, most] = answer_bounds(asked);
  if (question.kind == AnswerKind::order) {
    return in_words(names) + ", in your order";
  }
  return fmt::format("{}{} of {}", fewest == most ? "" : "none, or up to ", most, in_words(names));
}

std::string answer_in_words(const Situation& now, const Request& request) {
  const OpenQuestion& open = *now.state().phase.question(request.body.about);
  return fmt::format("{} answers {}'s ask #{} ({}) with: {}.",
                     now.state().member(request.seat).name, now.state().member(open.asker).name,
                     open.serial, label_of(open), answer_text(request.body.answer));
}

}  // namespace mwif
