#include "common/rules/decision.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/rules/auction.h"

namespace mwif {
namespace {

Strings choice_names(const Phase& phase) {
  Strings names;
  for (const Choice& choice : phase.choices) {
    names.push_back(choice.name);
  }
  return names;
}

[[noreturn]] void bad_choice(const Phase& phase, const std::string& message) {
  refuse("bad-choice", message,
         phase.choices.empty()
             ? prose("Leave out {}.", Act::with_choose)
             : prose("{} takes {}.", Act::with_choose, in_words(choice_names(phase), "or")));
}

const Choice& choice_of(const Phase& phase, const std::string& name) {
  const auto found = std::ranges::find(phase.choices, name, &Choice::name);
  if (found == phase.choices.end()) {
    bad_choice(phase, fmt::format("{} has no choice {}.{}", phase.label(), in_quotes(name),
                                  did_you_mean(name, choice_names(phase))));
  }
  return *found;
}

/// The player's own picks, or else those for the whole side, with short forms spelt out.
Strings choices_for(const Phase& phase, const Picks& picks, Seat seat) {
  const bool named =
      std::ranges::any_of(picks, [&](const Pick& pick) { return pick.seat == seat; });
  Strings names;
  for (const Pick& pick : picks) {
    if (named ? pick.seat == seat : !pick.seat) {
      const Strings& means = choice_of(phase, pick.name).means;
      names.push_back(pick.name);
      names.insert(names.end(), means.begin(), means.end());
    }
  }
  return names;
}

void check_picks(const Table& table, const Position& position, Seat seat, const Picks& picks) {
  const Phase& phase = table.ruleset->phase(position.phase);
  const bool by_player = phase.choose == Choosing::by_player;
  if (picks.size() > (by_player ? limits::choices : 1)) {
    bad_choice(phase, fmt::format("{} cannot take {} choices", phase.label(), picks.size()));
  }
  for (const Pick& pick : picks) {
    choice_of(phase, pick.name);
    if (pick.seat && !by_player) {
      bad_choice(phase, phase.label() + " takes no choices by player");
    }
    if (pick.seat && (!contains(table.seats(), *pick.seat) ||
                      table.side_of(*pick.seat) != table.side_of(seat))) {
      refuse("bad-choice", "a player can choose only for their own side");
    }
  }
  if (picks.empty() && phase.choose != Choosing::optional) {
    bad_choice(phase, phase.title() + " needs a choice");
  }
  for (const Seat other : table.seats()) {
    if (by_player && table.side_of(other) == table.side_of(seat) &&
        is_active(table, position, other) && choices_for(phase, picks, other).empty()) {
      bad_choice(phase, "nothing is chosen for " + table.names[other.index()]);
    }
  }
}

}  // namespace

void check_stated_numbers(const std::string& asker, const std::vector<Number>& numbers,
                          const Stated& stated) {
  Strings names;
  Prose hint = numbers.empty() ? prose("Leave out {}.", Act::with_stated) : Prose();
  for (const Number& number : numbers) {
    names.push_back(number.name);
    hint +=
        prose("{}{} states {} ({} to {}).", hint.empty() ? "" : " ",
              Action{Act::with_stated, {number.name + "=N"}}, number.about, number.min, number.max);
  }
  for (const auto& [name, value] : stated) {
    if (!contains(names, name)) {
      refuse("bad-number",
             fmt::format("{} takes no number {}.{}", asker, in_quotes(name),
                         did_you_mean(name, names)),
             hint);
    }
  }
  for (const Number& number : numbers) {
    const auto found = stated.find(number.name);
    if (found == stated.end() && number.optional) {
      continue;
    }
    if (found == stated.end()) {
      refuse("bad-number",
             prose("{} needs {}", asker, Action{Act::with_stated, {number.name + "=N"}}), hint);
    }
    const auto value = parse_int(found->second);
    if (!value || *value < number.min || *value > number.max ||
        std::to_string(*value) != found->second) {
      refuse("bad-number",
             fmt::format("{} must be a whole number from {} to {}, not {}", number.name, number.min,
                         number.max, in_quotes(found->second)),
             hint);
    }
  }
}

bool interrupts(const Phase& phase, const Picks& picks) {
  return std::ranges::any_of(
      picks, [&](const Pick& pick) { return choice_of(phase, pick.name).interrupts; });
}

void check_decision(const Table& table, const Position& position, Seat seat, const Picks& picks,
                    const Stated& stated) {
  const Phase& phase = table.ruleset->phase(position.phase);
  check_picks(table, position, seat, picks);
  if (interrupts(phase, picks)) {
    check_stated_numbers(picks.front().name, {}, stated);
  } else {
    check_stated_numbers(phase.label(), numbers_of(table, phase), stated);
  }
}

void record_decision(const Table& table, Position& position, Seat seat, const Picks& picks,
                     const Stated& stated) {
  const Phase& phase = table.ruleset->phase(position.phase);
  if (phase.choose == Choosing::by_player) {
    std::erase_if(position.picks,
                  [&](const Pick& old) { return table.side_of(*old.seat) == table.side_of(seat); });
  }
  for (const Seat member : table.seats()) {
    if (table.side_of(member) != table.side_of(seat) || !is_active(table, position, member)) {
      continue;
    }
    for (const std::string& name : choices_for(phase, picks, member)) {
      if (!contains(position.chosen, name)) {
        position.chosen.push_back(name);
      }
      if (phase.choose == Choosing::by_player && !contains(position.picks, Pick{member, name})) {
        position.picks.push_back({member, name});
      }
    }
  }
  for (const auto& [name, value] : phase.auction ? Stated() : stated) {
    add_to_counter(position, name, parse_int(value).value_or(0));
  }
}

void check_eliminations(const Table& table, const Position& position, const Seats& seats) {
  if (const Phase& phase = table.ruleset->phase(position.phase);
      !seats.empty() && !phase.eliminates) {
    refuse("bad-choice", "nobody can be eliminated in " + phase.title(),
           prose("Leave out {}.", Act::with_eliminate));
  }
  if (std::ranges::adjacent_find(seats, std::greater_equal()) != seats.end()) {
    refuse("malformed", "the seats that are eliminated are out of order");
  }
  for (const Seat seat : seats) {
    if (!contains(table.seats(), seat) || contains(position.eliminated, seat)) {
      refuse("bad-choice", seat.text() + " is not in the game, and cannot be eliminated");
    }
  }
}

void eliminate(const Table& table, Position& position, const Seats& seats) {
  for (const Seat seat : seats) {
    if (!contains(position.eliminated, seat)) {
      position.eliminated.push_back(seat);
    }
    std::erase(position.owed, seat);
  }
  if (!seats.empty() && is_decided(table, position)) {
    position.owed.clear();
  }
}

void release(const Table& table, Position& position, Seat seat) {
  std::erase(position.owed, seat);
  const Owed& owed = table.ruleset->phase(position.phase).owed.value();
  if (owed.group == Group::chose) {
    std::erase(position.picks, Pick{seat, owed.argument});
  }
}

std::string picks_text(const Table& table, const Picks& picks) {
  Strings words;
  for (const Pick& pick : picks) {
    words.push_back(pick.seat ? table.names.at(pick.seat->index()) + "=" + pick.name : pick.name);
  }
  return join(words);
}

void add_to_counter(Position& position, const std::string& name, int amount) {
  constexpr int bound = 1'000'000'000;
  int& counter = position.counters[name];
  counter = std::clamp(counter + amount, -bound, bound);
}

}  // namespace mwif
