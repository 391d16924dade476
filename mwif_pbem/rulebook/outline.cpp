#include "mwif_pbem/rulebook/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/base/unicode.h"

namespace mwif {
namespace {

std::string condition_words(const Condition& when) {
  Strings parts;
  const auto add = [&](bool holds, const std::string& words) {
    if (holds) {
      parts.push_back(words);
    }
  };
  add(when.option != 0, fmt::format("option {} is on", when.option));
  add(when.bidding, "there is bidding");
  add(when.first_side, "the first side is phasing");
  add(when.last_side, "the last side is phasing");
  add(when.last_turn, "it is the last turn");
  add(!when.chose.empty(), when.chose + " is chosen");
  add(!when.counter.empty(), when.counter + " is above 0");
  add(!when.at_most.empty(), "the roll is at most " + when.at_most);
  add(when.reroll, "a reroll is called");
  return parts.empty() ? "always" : in_words(parts);
}

/// What a branch does on its way.
Strings effects_of(const Branch& branch) {
  constexpr std::array<const char*, 7> advances = {
      "", "first impulse", "next impulse", "impulses end", "next turn", "next side", ""};
  Strings parts;
  for (const auto& [name, value] : branch.set) {
    parts.push_back(fmt::format("{} = {}", name, value));
  }
  for (const auto& [name, value] : branch.add) {
    parts.push_back(fmt::format("{} {:+}", name, value));
  }
  parts.emplace_back(advances.at(static_cast<std::size_t>(branch.advance)));
  std::erase(parts, "");
  return parts;
}

std::string owed_words(const Phase& phase) {
  if (!phase.owed) {
    return "nobody";
  }
  const std::string& argument = phase.owed->argument;
  const std::array<std::string, 8> groups = {"",
                                             " of the phasing side",
                                             " of the other sides",
                                             " of the side with the initiative",
                                             " of the sides without the initiative",
                                             " in set-up group " + argument,
                                             " who chose " + argument,
                                             ""};
  if (phase.owed->group == Group::last) {
    return "whoever finished last";
  }
  return (phase.owed->each ? "each player" : "one player") +
         groups.at(static_cast<std::size_t>(phase.owed->group)) +
         (phase.kind == PhaseKind::simultaneous ? ", at once and sealed" : "");
}

std::string title_of(const Phase& phase) {
  return fold(phase.id) == fold(phase.name) ? phase.name : phase.id + " " + phase.name;
}

Strings steps_of(const Ruleset& ruleset, const Phase& phase) {
  Strings steps;
  for (const std::string& id : phase.steps) {
    const Step& step = ruleset.step(id);
    steps.push_back(step.name + (step.dice
                                     ? fmt::format(" ({}{})", step.dice->text(),
                                                   contains(phase.rolls, id) ? ", required" : "")
                                     : ""));
  }
  return steps;
}

void add_details(const Ruleset& ruleset, const Phase& phase, Strings& lines) {
  const auto add = [&](const char* label, const Strings& items) {
    if (!items.empty()) {
      lines.push_back(fmt::format("  {:10}{}", label, join(items)));
    }
  };
  Strings choices;
  std::ranges::transform(phase.choices, std::back_inserter(choices), &Choice::name);
  Strings stated;
  std::ranges::transform(phase.numbers, std::back_inserter(stated), &Number::name);
  if (phase.eliminates) {
    stated.emplace_back("who is eliminated");
  }
  add("owed by", {owed_words(phase) + (phase.when ? ", if " + condition_words(*phase.when) : "")});
  add("steps", steps_of(ruleset, phase));
  add("any order", phase.any_order);
  add("choices", choices);
  add("states", stated);
  add("announces", phase.announce.empty() ? Strings() : Strings{phase.announce});
  for (const Branch& branch : phase.then) {
    const bool first = &branch == phase.then.data();
    Strings parts = effects_of(branch);
    parts.push_back(branch.advance == Advance::end ? "the game ends" : "go to " + branch.go);
    const std::string otherwise = first ? "" : "otherwise: ";
    parts.front().insert(0, branch.when ? "if " + condition_words(*branch.when) + ": " : otherwise);
    add(first ? "then" : "", parts);
  }
}

/// Graphviz reads backslashes and HTML entities in a label.
std::string dot_text(const Strings& lines) {
  Strings escaped;
  for (const std::string& line : lines) {
    escaped.push_back(replace_all(
        replace_all(replace_all(printable(line), "\\", "\\\\"), "\"", "\\\""), "&", "&amp;"));
  }
  return "\"" + join(escaped, "\\n") + "\"";
}

void add_edges(const Ruleset& ruleset, const Phase& phase, Strings& lines) {
  const auto node = [&](const Phase& each) {
    return fmt::format("p{}", &each - ruleset.phases.data());
  };
  const auto edge = [&](const std::string& to, const Strings& label, const char* style) {
    lines.push_back(
        fmt::format("  {} -> {} [label={}{}];", node(phase), to, dot_text(label), style));
  };
  for (const Branch& branch : phase.then) {
    Strings label = effects_of(branch);
    if (branch.when) {
      label.insert(label.begin(), "if " + condition_words(*branch.when));
    }
    edge(branch.advance == Advance::end ? "end" : node(ruleset.phase(branch.go)), label, "");
    if (branch.advance == Advance::next_side) {
      edge("end", {"after the last turn"}, ", style=dotted");
    }
  }
  if (phase.eliminates) {
    edge("end", {"one side is left"}, ", style=dotted");
  }
}

}  // namespace

Strings outline(const Ruleset& ruleset) {
  Strings lines;
  for (const Phase& phase : ruleset.phases) {
    lines.push_back(title_of(phase));
    add_details(ruleset, phase, lines);
  }
  return lines;
}

Strings as_graphviz(const Ruleset& ruleset) {
  Strings lines = {
      "digraph {",
      fmt::format("  label={}; labelloc=t; fontname=Helvetica;", dot_text({ruleset.name})),
      "  node [shape=box, fontname=Helvetica]; edge [fontname=Helvetica, fontsize=10];",
      "  start [shape=circle]; end [shape=doublecircle];", "  start -> p0;"};
  for (const Phase& phase : ruleset.phases) {
    lines.push_back(fmt::format("  p{} [label={}{}{}];", &phase - ruleset.phases.data(),
                                dot_text(phase.owed ? Strings{title_of(phase), owed_words(phase)}
                                                    : Strings{title_of(phase)}),
                                phase.owed ? "" : ", style=dashed",
                                phase.kind == PhaseKind::simultaneous ? ", peripheries=2" : ""));
    add_edges(ruleset, phase, lines);
  }
  lines.emplace_back("}");
  return lines;
}

}  // namespace mwif
