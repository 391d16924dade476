#include "common/rules/ruleset.h"

#include <fmt/core.h>

#include "common/base/unicode.h"

namespace mwif {
namespace {

template <class Item>
auto find_named(const std::vector<Item>& items, std::string Item::* key, std::string_view name,
                std::string_view what) {
  const auto found = std::ranges::find(items, name, key);
  if (found == items.end()) {
    Strings known;
    std::ranges::transform(items, std::back_inserter(known), key);
    const std::string meant = did_you_mean(name, known);
    refuse("bad-ruleset", fmt::format("the ruleset has no {} {}{}", what, in_quotes(name),
                                      meant.empty() ? "" : "." + meant));
  }
  return found;
}

}  // namespace

MWIF_CODEC(template, Ruleset);

Owed Owed::parse(std::string_view text) {
  const Strings words = split(text, " ");
  const auto groups = names(Group{});
  if (words.size() >= 2 && (words[0] == "each" || words[0] == "one") &&
      contains(groups, words[1])) {
    const auto group = from_json<Group>(words[1]);
    const bool has_argument = group == Group::setup || group == Group::chose;
    if (words.size() == (has_argument ? 3 : 2)) {
      return {words[0] == "each", group, has_argument ? words[2] : ""};
    }
  }
  refuse("bad-ruleset",
         in_quotes(text) + " does not say who owes a phase, as \"each phasing\" does",
         "Write each or one, and then all, phasing, other, initiative, trailing, last, setup N or "
         "chose X.");
}

std::string Owed::text() const {
  return std::string(
      trim(fmt::format("{} {} {}", each ? "each" : "one", name_of(group), argument)));
}

std::string Phase::title() const {
  return fold(label()) == fold(name) ? name : label() + " " + name;
}

const Step& Ruleset::step(std::string_view id) const {
  return *find_named(steps, &Step::id, id, "step");
}

const Phase* Ruleset::phase_labelled(std::string_view label) const {
  const auto found = std::ranges::find(phases, label, &Phase::label);
  return found == phases.end() ? nullptr : &*found;
}

std::string Ruleset::phase_title(const std::string& label) const {
  const Phase* found = phase_labelled(label);
  return found == nullptr ? label : found->title();
}

const Step* Ruleset::thrown_step(std::string_view id) const {
  const auto found = std::ranges::find(steps, id.substr(id.rfind('/') + 1), &Step::id);
  return found == steps.end() ? nullptr : &*found;
}

const Phase& Ruleset::phase(std::string_view id) const {
  return *find_named(phases, &Phase::id, id, "phase");
}

std::size_t Ruleset::side_index(std::string_view side) const {
  return static_cast<std::size_t>(find_named(sides, &Side::name, side, "side") - sides.begin());
}

const Fact& Ruleset::fact(std::string_view wanted) const {
  return *find_named(facts, &Fact::name, wanted, "fact");
}

const Side& Ruleset::side_of(std::string_view power) const {
  for (const Side& side : sides) {
    if (contains(side.powers, power)) {
      return side;
    }
  }
  refuse("bad-ruleset", "the ruleset has no power " + in_quotes(power));
}

bool needs_semantics_2(const Ruleset& ruleset) {
  const auto is_new = [](const Step& step) {
    return step.anytime || !step.each.empty() || !step.targets.empty() || !step.goes_on.empty();
  };
  return ruleset.bundled || std::ranges::any_of(ruleset.steps, is_new) ||
         std::ranges::any_of(ruleset.phases,
                             [](const Phase& phase) { return !phase.any_order.empty(); });
}

std::string turn_name(const Ruleset& ruleset, const Setup& setup, int turn) {
  if (ruleset.calendar.empty()) {
    return fmt::format("turn {}", turn);
  }
  const auto period = static_cast<std::size_t>(setup.start + turn - 1);
  return fmt::format("{} {}", ruleset.calendar[period % ruleset.calendar.size()],
                     period / ruleset.calendar.size());
}

}  // namespace mwif
