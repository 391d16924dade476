#include "common/rules/steps.h"

#include <fmt/core.h>

#include "common/base/unicode.h"

namespace mwif {
namespace {

Prose see_steps() { return prose("{} lists the steps that are open now.", Act::steps); }

constexpr std::size_t most_open_steps = 5000;

bool is_under(std::string_view id, std::string_view parent) {
  return id.size() >= parent.size() &&
         (id.size() == parent.size() || id[parent.size()] == '.' || id[parent.size()] == '/') &&
         id.starts_with(parent);
}

bool has(const OpenStep& open, Wanted what) {
  return what == Wanted::dice ? open.step->dice.has_value() : open.step->question.has_value();
}

bool is_named(const OpenStep& open, const std::string& wanted) {
  return lower(open.id) == wanted || open.word() == wanted;
}

void add_step(const Table& table, const Position& position, const Step& step, int rank,
              std::vector<OpenStep>& open) {
  open.push_back({step.id, step.name, rank, &step});
  if (step.includes.empty()) {
    return;
  }
  for (const Step& inner : table.ruleset->steps) {
    if (is_under(inner.id, step.includes) && inner.id != step.includes &&
        holds(table, position, inner.when)) {
      open.push_back({step.id + "/" + inner.id, step.name + " / " + inner.name, rank, &inner});
    }
  }
  if (open.size() > most_open_steps) {
    refuse("bad-ruleset", "a phase has too many steps");
  }
}

/// With an `id`, only those that it can be, or hang under.
std::vector<OpenStep> open_steps_towards(const Table& table, const Position& position,
                                         std::optional<std::string_view> id) {
  const Phase& phase = table.ruleset->phase(position.phase);
  Strings absent = phase.except;
  std::vector<const Step*> steps;
  for (const Step& step : table.ruleset->steps) {
    if (id && !is_under(*id, step.id)) {
      continue;
    }
    steps.push_back(&step);
    if (!holds(table, position, step.when)) {
      absent.push_back(step.id);
    }
  }
  std::vector<OpenStep> open;
  int place = 0;
  int shared = 0;
  for (const std::string& numbered : phase.steps) {
    ++place;
    const bool loose = contains(phase.any_order, numbered);
    shared = loose && shared == 0 ? place : shared;
    for (const Step* step : steps) {
      if (is_under(step->id, numbered) && !is_under_any(step->id, absent)) {
        add_step(table, position, *step, loose ? shared : place, open);
      }
    }
  }
  for (const Step* step : steps) {
    if (step->anytime && !phase.auction && !is_under_any(step->id, absent) &&
        !is_under_any(step->id, phase.steps)) {
      add_step(table, position, *step, 0, open);
    }
  }
  return open;
}

/// Why a step that the ruleset has is not open.
[[noreturn]] void refuse_closed(const Table& table, const Position& position, const Step& step) {
  const std::string named = fmt::format("step {} {}", step.id, step.name);
  const Phase& here = table.ruleset->phase(position.phase);
  if (step.when && step.when->option != 0 && !contains(table.setup->options, step.when->option)) {
    refuse("step-not-due", fmt::format("{} needs option {}, which this game does not use", named,
                                       step.when->option));
  }
  if (step.when && step.when->first_side && is_under_any(step.id, here.steps)) {
    refuse("step-not-due", fmt::format("{} belongs to the side that went first this turn, {}",
                                       named, position.first));
  }
  Strings homes;
  for (const Phase& phase : table.ruleset->phases) {
    if (is_under_any(step.id, phase.steps) && !is_under_any(step.id, phase.except) &&
        !contains(homes, phase.label())) {
      homes.push_back(phase.label());
    }
  }
  refuse("step-not-due",
         fmt::format("{} is not due: the game is in {}{}", named, here.title(),
                     homes.empty() ? "" : ", and it belongs to phase " + in_words(homes, "or")),
         see_steps() + prose(" {} ends this phase.", Act::done));
}

[[noreturn]] void refuse_step(const Table& table, const Position& position,
                              const std::vector<OpenStep>& open, const std::string& wanted,
                              Wanted what) {
  const char* lacked = what == Wanted::dice ? "dice" : "question";
  Strings words;
  Strings near;
  Strings longer;
  const OpenStep* lacking = nullptr;
  for (const OpenStep& each : open) {
    const std::string id = lower(each.id);
    if (!has(each, what)) {
      lacking = is_named(each, wanted) ? &each : lacking;
      continue;
    }
    words.push_back(each.word());
    if (id.ends_with("/" + wanted) || each.word().ends_with("/" + wanted)) {
      near.push_back(each.id);
    }
    if (id.starts_with(wanted + "/") || id.starts_with(wanted + ".") ||
        each.word().starts_with(wanted + "/") || each.word().starts_with(wanted + "-")) {
      longer.push_back(fmt::format("{} ({})", each.id, each.word()));
    }
  }
  if (!near.empty()) {
    refuse("bad-step",
           fmt::format("{} hangs under another step. Name that too: {}", in_quotes(wanted),
                       in_words(near, "or")),
           see_steps());
  }
  if (!longer.empty()) {
    refuse("bad-step",
           fmt::format("{} has no {} of its own here. Did you mean {}?", in_quotes(wanted), lacked,
                       in_words(longer, "or")),
           see_steps());
  }
  if (lacking != nullptr) {
    refuse("bad-step", fmt::format("step {} {} has no {}", lacking->id, lacking->title, lacked),
           see_steps() + (what == Wanted::dice
                              ? prose(" For what the list lacks there is {}.", Act::free_roll)
                              : ""));
  }
  const std::string outer = split(wanted, "/").front();
  for (const Step& step : table.ruleset->steps) {
    const auto is_it = [&](const OpenStep& each) { return each.step == &step; };
    if ((lower(step.id) == outer || slug(step.name) == outer) &&
        std::ranges::none_of(open, is_it)) {
      refuse_closed(table, position, step);
    }
  }
  refuse("bad-step", "there is no step " + in_quotes(wanted) + "." + did_you_mean(wanted, words),
         see_steps());
}

}  // namespace

bool is_under_any(const std::string& id, const Strings& parents) {
  return std::ranges::any_of(parents, [&](const std::string& each) { return is_under(id, each); });
}

std::string OpenStep::word() const {
  Strings words = split_list(replace_all(title, " / ", "\n"), "\n");
  std::ranges::transform(words, words.begin(), slug);
  return join(words, "/");
}

std::vector<OpenStep> open_steps(const Table& table, const Position& position) {
  return open_steps_towards(table, position, std::nullopt);
}

OpenStep find_step(const Table& table, const Position& position, std::string_view typed,
                   Wanted what) {
  // Ids go first: they are what requests hold, and they need only a few steps to be looked at.
  std::vector<OpenStep> open = open_steps_towards(table, position, typed);
  if (const auto found = std::ranges::find(open, typed, &OpenStep::id);
      found != open.end() && has(*found, what)) {
    return *found;
  }
  open = open_steps(table, position);
  const std::string wanted = replace_all(lower(squeeze(typed)), " ", "-");
  std::vector<OpenStep> named;
  std::ranges::copy_if(open, std::back_inserter(named), [&](const OpenStep& each) {
    return has(each, what) && is_named(each, wanted);
  });
  if (named.empty()) {
    refuse_step(table, position, open, wanted, what);
  }
  if (named.size() > 1) {
    refuse("bad-step",
           fmt::format("{} could be step {} or {}", in_quotes(wanted), named[0].id, named[1].id),
           see_steps());
  }
  return named.front();
}

}  // namespace mwif
