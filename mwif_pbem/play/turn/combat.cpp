#include "mwif_pbem/play/turn/combat.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/journal/live_question.h"
#include "common/rules/quantity.h"
#include "mwif_pbem/folder/journal.h"

namespace mwif {
namespace {

bool is_within(const OpenStep& inner, const OpenStep& outer) {
  return inner.id != outer.id && is_under_any(inner.id, {outer.id});
}

/// Those that stand by themselves, with the phase's own kind of combat first.
std::vector<OpenStep> kinds_of_combat(const std::vector<OpenStep>& open) {
  std::vector<OpenStep> kinds;
  for (const OpenStep& each : open) {
    if (each.step->holds_combat() &&
        std::ranges::none_of(kinds, [&](const OpenStep& kind) { return is_within(each, kind); })) {
      kinds.insert(each.step->guided ? kinds.begin() : kinds.end(), each);
    }
  }
  return kinds;
}

OpenStep kind_wanted(const std::vector<OpenStep>& kinds, const std::string& given,
                     CombatQuestions& questions) {
  Strings words;
  std::ranges::transform(kinds, std::back_inserter(words), &OpenStep::word);
  const auto read = [&](const std::string& typed) {
    for (const OpenStep& kind : kinds) {
      if (lower(kind.id) == lower(typed) || kind.word() == slug(typed)) {
        return kind;
      }
    }
    refuse(
        "bad-step",
        in_quotes(typed) + " is no combat that is left in this phase." + did_you_mean(typed, words),
        "It has " + in_words(words) + ".");
  };
  if (!given.empty() || kinds.size() == 1) {
    return given.empty() ? kinds.front() : read(given);
  }
  questions.narrate("This phase has " + in_words(words) + ".");
  return read(questions.pose({PromptKind::choice, "Which is it?", words.front(), words},
                             [&](const std::string& typed) { read(typed); }));
}

class Guide {
 public:
  Guide(CombatQuestions& questions, const CombatWish& wish, std::vector<OpenStep> steps)
      : folder_(&questions.session().folder()),
        questions_(&questions),
        subject_(combat_subject(*folder_, wish.subject)),
        power_(wish.power),
        steps_(std::move(steps)) {}

  void run(Serial latest) {
    recall(latest);
    walk(0, steps_.size(), 1);
  }

 private:
  /// Notes this combat's throws so far, so that the walk passes over all before the last.
  void recall(Serial latest) {
    const Folder& folder = *folder_;
    for (const Serial serial : folder.me().unbound) {
      const Throw thrown = journal::throw_at(folder, serial);
      const Purpose& purpose = thrown.purpose.value();
      if (serial <= latest && std::ranges::count(steps_, purpose.step, &OpenStep::id) > 0 &&
          same_value(purpose.subject, subject_)) {
        note(thrown);
        resume_after_ = thrown;
      }
    }
  }

  void note(const Throw& thrown) {
    questions_->narrate(line_of(thrown));
    const Purpose& purpose = thrown.purpose.value();
    questions_->remember(purpose.stated, thrown.kind == Kind::ask ? purpose.from : Strings());
    rounds_[loop_of(purpose.step)] = purpose.round;
    if (thrown.kind == Kind::ask) {
      const Answer& answer = thrown.answers.at(0);
      if (folder_->state().phase.question(thrown.serial) != nullptr) {
        try_later(answer_awaited,
                  fmt::format("this combat waits for {}'s answer to ask #{}", answer.player,
                              thrown.serial),
                  prose("{} brings it. Meanwhile you can work on another combat.", Act::fetch));
      }
      power_ = purpose.power;
      declined_ = answer.items.empty() || answer.items == Strings{"no"};
      picked_ = answer.items;
      stays_ = answer.items == Strings{"stay"};
      if (const std::string& fact =
              folder_->terms().charter().ruleset->step(answer.step).question.value().gives;
          !fact.empty()) {
        questions_->remember({{fact, join(answer.items)}}, {});
      }
    }
  }

  [[nodiscard]] std::size_t end_of(std::size_t index) const {
    std::size_t end = index + 1;
    while (end < steps_.size() && is_within(steps_[end], steps_[index])) {
      ++end;
    }
    return end;
  }

  void walk(std::size_t first, std::size_t end, int round) {
    for (std::size_t index = first; index < end; index = end_of(index)) {
      const OpenStep& open = steps_[index];
      visit(open, round);
      if (!resume_after_ && !open.step->goes_on.empty() &&
          !questions_->yes_or_no(open.step->goes_on, true)) {
        broken_off_ = true;
        return;
      }
      const std::size_t last = end_of(index);
      const bool resuming = resume_after_ && is_under_any(resume_after_->purpose->step, {open.id});
      if (open.step->rounds) {
        walk_rounds(index, resuming);
      } else if (index == 0 || open.step->includes.empty() || resuming ||
                 (!resume_after_ &&
                  questions_->yes_or_no(fmt::format("{}: do any planes fly?", open.step->name),
                                        open.step->question && !declined_))) {
        walk(index + 1, last, round);
      }
    }
  }

  void walk_rounds(std::size_t index, bool resuming) {
    const std::string& name = steps_[index].step->name;
    if (!resuming && (resume_after_ ||
                      (index != 0 && !questions_->yes_or_no(name + ": is there any?", false)))) {
      return;
    }
    // Rounds within rounds count on, since each throw is made once for its round.
    const int reached = rounds_[steps_[index].id];
    for (int round = resuming ? std::max(reached, 1) : reached + 1; true; ++round) {
      questions_->narrate(fmt::format("{}, round {}", name, round));
      stays_ = false;
      walk(index + 1, end_of(index), round);
      if (std::exchange(broken_off_, false) ||
          !questions_->yes_or_no(name + ": is there another round?", stays_)) {
        return;
      }
    }
  }

  void visit(const OpenStep& open, int round) {
    bool asked = false;
    if (resume_after_) {
      if (resume_after_->purpose->step != open.id) {
        return;
      }
      asked = std::exchange(resume_after_, {})->kind == Kind::ask;
      if (!asked) {
        return;
      }
    }
    if (open.step->question && !asked) {
      declined_ = true;
      // Each unit that must rebase or land is a question of its own.
      for (bool more = true; more;) {
        again_until_done(
            [&] { more = ask(open, round) && contains(open.step->question->facts, "unit"); });
      }
    }
    if (open.step->dice && (!open.step->question || !declined_)) {
      again_until_done([&] { roll(open, round); });
    }
  }

  /// What was typed and refused is asked for again. Anything else ends the guide.
  void again_until_done(const std::function<void()>& work) {
    while (true) {
      try {
        work();
        return;
      } catch (const Error& error) {
        if (!contains(
                Strings{"bad-ask", "bad-entry", "bad-text", "bad-dice", "bad-draw", "ambiguous"},
                error.code())) {
          throw;
        }
        questions_->note_refusal(error);
      }
    }
  }

  /// Returns false where the player says that it does not arise.
  bool ask(const OpenStep& open, int round) {
    const Question& question = open.step->question.value();
    questions_->narrate(fmt::format("{}. {}", open.step->name, question.asks));
    Purpose purpose{.step = open.id, .subject = subject_, .round = round};
    if (takes_options(question.kind)) {
      purpose.from = questions_->options(question);
    }
    if (takes_options(question.kind)
            ? purpose.from.empty()
            : !questions_->yes_or_no("Is that theirs to decide here?",
                                     is_in_rounds(open) || !question.gives.empty())) {
      return false;
    }
    purpose.stated = questions_->facts(question.facts, question.kind == AnswerKind::some);
    purpose.power = power_.empty() ? questions_->power() : power_;
    note(questions_->make_throw(Kind::ask, purpose));
    return true;
  }

  void roll(const OpenStep& open, int round) {
    const Step& step = *open.step;
    const bool usual = step.question || !step.facts.empty() || !step.targets.empty() ||
                       (step.combat && is_in_rounds(open));
    if (const auto dice = questions_->dice(step.name, *step.dice, usual)) {
      const Stated stated = questions_->facts(step.facts, false);
      const Strings targets =
          step.each.empty()
              ? step.targets
              : questions_->targets(step.each, step.question ? picked_ : step.targets);
      note(questions_->make_throw(Kind::roll, {.step = open.id,
                                               .subject = subject_,
                                               .round = round,
                                               .dice = dice,
                                               .from = targets,
                                               .stated = stated}));
    }
  }

  /// The innermost step whose rounds that one goes by, or "".
  [[nodiscard]] std::string loop_of(const std::string& id) const {
    std::string loop;
    for (const OpenStep& outer : steps_) {
      loop = outer.step->rounds && outer.id != id && is_under_any(id, {outer.id}) ? outer.id : loop;
    }
    return loop;
  }

  [[nodiscard]] bool is_in_rounds(const OpenStep& open) const { return !loop_of(open.id).empty(); }

  const Folder* folder_;
  CombatQuestions* questions_;
  std::string subject_;
  std::string power_;
  std::vector<OpenStep> steps_;  ///< The combat's own step, and then all within it.
  std::optional<Throw> resume_after_;
  bool declined_ = false;  ///< The last question was skipped, or answered with nothing.
  bool stays_ = false;
  bool broken_off_ = false;            ///< The present round is the last, and is over.
  Strings picked_;                     ///< The last answer.
  std::map<std::string, int> rounds_;  ///< By `loop_of`: the round of its last throw.
};

}  // namespace

CombatStart combat_start(const Folder& folder) {
  const auto& tallies = folder.state().phase.ledger.tallies;
  const auto tally = tallies.find(folder.seat().text());
  return {folder.me().latest, tally == tallies.end() ? 0 : tally->second.rank};
}

std::string combat_subject(const Folder& folder, const std::string& typed) {
  return folder.units().names.id_or_text('H', squeeze(typed));
}

void walk_combat(CombatQuestions& questions, const CombatWish& wish, const CombatStart& start) {
  const Situation now = questions.session().folder().now();
  std::vector<OpenStep> steps = open_steps(now.table(), now.position());
  std::vector<OpenStep> kinds = kinds_of_combat(steps);
  std::erase_if(kinds, [&](const OpenStep& kind) { return kind.rank < start.rank; });
  if (kinds.empty()) {
    refuse("no-combat", now.phase().title() + " has no air or land combat left");
  }
  const OpenStep kind = kind_wanted(kinds, wish.step, questions);
  std::erase_if(steps, [&](const OpenStep& open) { return !is_under_any(open.id, {kind.id}); });
  Guide(questions, wish, std::move(steps)).run(start.latest);
}

}  // namespace mwif
