// A charter's ruleset comes from a stranger, and the server runs it. These checks keep the
// machine's assumptions true.

#include <set>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/rules/orders_check.h"
#include "common/rules/steps.h"

namespace mwif {
namespace {

constexpr int largest_number = 1'000'000;
constexpr std::size_t most_steps = 1000;
constexpr std::size_t most_phases = 200;
constexpr std::size_t most_samples = 8;

void need(bool holds, const std::string& message) {
  if (!holds) {
    refuse("bad-ruleset", message);
  }
}

bool is_small(int number) { return number >= -largest_number && number <= largest_number; }

void check_names(std::string_view what, const Strings& names) {
  std::set<std::string> seen;
  for (const std::string& name : names) {
    check_label(what, name, limits::name_bytes);
    need(seen.insert(name).second, in_quotes(name) + " stands twice");
  }
}

template <class Item>
Strings column(const std::vector<Item>& items, std::string Item::* key) {
  Strings values;
  for (const Item& item : items) {
    values.push_back(item.*key);
  }
  return values;
}

void check_sentence(const std::string& text) {
  if (!text.empty()) {
    check_label("a text", text, limits::sentence_bytes);
  }
}

void check_numbers(const std::vector<Number>& numbers) {
  need(numbers.size() <= limits::stated_values, "too many numbers");
  check_names("a number's name", column(numbers, &Number::name));
  for (const Number& number : numbers) {
    check_sentence(number.about);
    need(is_small(number.min) && is_small(number.max) && !number.samples.empty() &&
             number.samples.size() <= most_samples &&
             std::ranges::min(number.samples) >= number.min &&
             std::ranges::max(number.samples) <= number.max,
         number.name + " needs a range, and samples within it");
  }
}

void check_consulting(const Ruleset& ruleset, const Step& step) {
  if (step.question) {
    check_question(ruleset, *step.question);
  }
  need(step.facts.size() <= limits::stated_values, "it states too many facts");
  for (const std::string& fact : step.facts) {
    static_cast<void>(ruleset.fact(fact));
  }
  need(step.asks.size() <= limits::choices, "too many questions go with it");
  for (const std::string& id : step.asks) {
    need(ruleset.step(id).question.has_value(), "step " + id + " has no question");
  }
  for (const std::string& id : {step.reroll, step.deferral}) {
    need(id.empty() || (step.contest && ruleset.step(id).question &&
                        ruleset.step(id).question->kind == AnswerKind::choice),
         "only a contest has a reroll or a deferral, and each is a choice");
  }
  if (!step.earns.empty()) {
    static_cast<void>(ruleset.side_of(step.earns));
  }
}

void check_step(const Ruleset& ruleset, const Step& step) {
  check_label("a step's name", step.name, limits::label_bytes);
  check_sentence(step.rule);
  check_sentence(step.orders);
  need(step.id != free_step && step.id != owed_step && !contains(step.id, '/'),
       "this id is reserved");
  check_sentence(step.each);
  check_sentence(step.goes_on);
  check_names("a target", step.targets);
  need(step.targets.size() <= limits::choices, "it has too many targets");
  need((step.each.empty() && step.targets.empty()) || (step.dice && step.can_roll_apart()),
       "only a roll whose dice are the player's to choose has targets");
  need(!step.anytime || (step.dice && !step.once && step.includes.empty() && !step.question),
       "a step for any time has dice, is not rolled once, and holds no question or other step");
  check_consulting(ruleset, step);
  check_numbers(step.numbers);
  need(step.dice || !(step.once || step.draws || step.fixed), "it needs dice");
  need(!step.lottery || (step.once && step.fixed && step.dice == lottery_dice && !step.contest),
       "a lottery is one roll of " + lottery_dice.text());
  need(step.once || step.numbers.empty(), "a step that branches is rolled once");
  if (!step.includes.empty()) {
    static_cast<void>(ruleset.step(step.includes));
  }
  if (step.contest) {
    need(step.once && step.dice->count == static_cast<int>(ruleset.sides.size()) &&
             step.numbers.size() >= ruleset.sides.size(),
         "a contest has one die and one number for each side");
  }
}

void check_branches(const Ruleset& ruleset, const Phase& phase) {
  need(!phase.then.empty() && !phase.then.back().when, "its last branch must always hold");
  need(phase.then.size() <= limits::choices, "it has too many branches");
  for (const Branch& branch : phase.then) {
    if (branch.advance != Advance::end) {
      static_cast<void>(ruleset.phase(branch.go));
    }
    if (branch.when && !branch.when->chose.empty()) {
      need(contains(column(phase.choices, &Choice::name), branch.when->chose),
           "it has no choice " + in_quotes(branch.when->chose));
    }
    for (const auto* counters : {&branch.set, &branch.add}) {
      for (const auto& [name, value] : *counters) {
        need(is_small(value), in_quotes(name) + " gets too large a number");
      }
    }
  }
}

void check_choices(const Phase& phase) {
  const Strings choices = column(phase.choices, &Choice::name);
  need(choices.size() <= limits::choices, "too many choices");
  check_names("a choice", choices);
  need(phase.choose == Choosing::optional || !choices.empty(), "it has nothing to choose from");
  for (const Choice& choice : phase.choices) {
    check_sentence(choice.about);
    need(!choice.interrupts || phase.kind == PhaseKind::sequential,
         "only a sequential phase can be interrupted");
    for (const std::string& meant : choice.means) {
      need(contains(choices, meant), "it has no choice " + in_quotes(meant));
    }
  }
}

void check_phase(const Ruleset& ruleset, const Phase& phase) {
  check_label("a phase's name", phase.name, limits::label_bytes);
  check_label("a phase's label", phase.label(), limits::name_bytes);
  check_sentence(phase.reminder);
  check_sentence(phase.announce);
  check_names("a step", phase.steps);
  for (const std::string& id : phase.steps) {
    const Step& step = ruleset.step(id);
    need(step.numbers.empty() || (phase.bare && phase.rolls == Strings{id} &&
                                  phase.choices.empty() && phase.numbers.empty()),
         "a step that branches must be all that a bare phase needs: give the phase \"bare: yes\" "
         "and \"rolls: [" +
             id + "]\", and no choices or numbers");
    need(!step.lottery ||
             (phase.bare && id == phase.steps.back() && contains(phase.rolls, id) &&
              phase.choices.empty() && phase.numbers.empty() && phase.owed && !phase.owed->each),
         "a lottery is the last required roll of a bare phase that one player owes, and that has "
         "nothing to choose or state");
  }
  check_names("a step", phase.any_order);
  for (const std::string& id : phase.any_order) {
    need(contains(phase.steps, id) && !contains(phase.rolls, id),
         "a step in any order must be one of its steps, and no required roll");
  }
  for (const std::string& id : phase.rolls) {
    need(contains(phase.steps, id) && ruleset.step(id).dice,
         "a required roll must be one of its steps, and have dice");
  }
  if (phase.kind == PhaseKind::simultaneous) {
    need(phase.owed && phase.owed->each && phase.rolls.empty() && !phase.bare,
         "a simultaneous phase is owed by each, has packets, and requires no roll");
  }
  need(
      !phase.auction || (phase.kind == PhaseKind::simultaneous && phase.owed->group == Group::all &&
                         phase.when && phase.when->bidding && &phase == &ruleset.phases.front()),
      "an auction is the first phase, simultaneous, and owed by all where there is bidding");
  need((phase.kind == PhaseKind::announcement) == !phase.announce.empty(),
       "an announcement, and nothing else, has a text to announce");
  need(phase.bare || !phase.owed || phase.kind != PhaseKind::announcement,
       "an announcement that someone owes is bare");
  need(!phase.eliminates || !phase.auction, "nobody is eliminated in an auction");
  check_choices(phase);
  check_numbers(phase.numbers);
  check_branches(ruleset, phase);
}

}  // namespace

void check_ruleset(const Ruleset& ruleset) {
  check_label("the ruleset's name", ruleset.name, limits::name_bytes);
  need(!ruleset.sides.empty() && ruleset.sides.size() <= limits::max_players &&
           !ruleset.phases.empty() && ruleset.phases.size() <= most_phases &&
           ruleset.steps.size() <= most_steps,
       "the ruleset has too few or too many sides, phases or steps");
  check_names("a side", column(ruleset.sides, &Side::name));
  check_names("a turn of the calendar", ruleset.calendar);
  check_names("a fact", column(ruleset.facts, &Fact::name));
  need(ruleset.facts.size() <= limits::choices, "the ruleset has too many facts");
  for (const Fact& fact : ruleset.facts) {
    check_sentence(fact.about);
    need(!contains(given_facts, fact.name), "the server gives the fact " + fact.name);
  }
  check_names("a step", column(ruleset.steps, &Step::id));
  check_names("a phase", column(ruleset.phases, &Phase::id));
  Strings powers;
  for (const Side& side : ruleset.sides) {
    powers.insert(powers.end(), side.powers.begin(), side.powers.end());
  }
  check_names("a power", powers);
  for (const Step& step : ruleset.steps) {
    within("step " + step.id, [&] { check_step(ruleset, step); });
  }
  for (const Phase& phase : ruleset.phases) {
    within("phase " + phase.id, [&] { check_phase(ruleset, phase); });
  }
}

}  // namespace mwif
