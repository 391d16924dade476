#include "common/rules/machine.h"

#include <fmt/core.h>

#include <numeric>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/rules/decision.h"

namespace mwif {
namespace {

constexpr int most_automatic_phases = 1000;

bool sets_up_in(const Table& table, Seat seat, const std::string& group) {
  const auto number = static_cast<std::size_t>(std::max(0, parse_int(group).value_or(0)));
  const std::vector<Strings>& order = table.setup->order;
  return number >= 1 && number <= order.size() &&
         std::ranges::any_of(table.powers[seat.index()], [&](const std::string& power) {
           return contains(order[number - 1], power);
         });
}

/// Who closed the last phase. If they are out, a teammate stands in, or else anyone.
std::optional<Seat> last_active(const Table& table, const Position& position) {
  if (!position.last) {
    return std::nullopt;
  }
  for (const Seats& seats :
       {Seats{*position.last}, table.team(table.side_of(*position.last)), table.seats()}) {
    for (const Seat seat : seats) {
      if (is_active(table, position, seat)) {
        return seat;
      }
    }
  }
  return std::nullopt;
}

/// The side that goes first, or the next one if that is out.
std::string leading_side(const Table& table, const Position& position) {
  return contains(active_sides(table, position), position.first)
             ? position.first
             : side_after(table, position, position.first);
}

bool is_first_side(const Table& table, const Position& position) {
  return position.phasing == position.first || position.phasing == leading_side(table, position);
}

bool is_last_side(const Table& table, const Position& position) {
  const Ruleset& ruleset = *table.ruleset;
  const auto rank = [&](const std::string& side) {
    return (ruleset.side_index(side) + ruleset.sides.size() - ruleset.side_index(position.first)) %
           ruleset.sides.size();
  };
  return position.phasing.empty() ||
         rank(side_after(table, position, position.phasing)) <= rank(position.phasing);
}

bool belongs(const Table& table, const Position& position, const Owed& owed, Seat seat) {
  const std::string& side = table.side_of(seat);
  switch (owed.group) {
    case Group::all:
      return true;
    case Group::phasing:
      return side == position.phasing;
    case Group::other:
      return side != position.phasing;
    case Group::initiative:
      return side == position.initiative;
    case Group::trailing:
      return side != position.initiative;
    case Group::setup:
      return sets_up_in(table, seat, owed.argument);
    case Group::chose:
      return contains(position.picks, Pick{seat, owed.argument});
    case Group::last:
      return seat == last_active(table, position);
  }
  return false;
}

/// The last one of a side who owes the phase plays it all the same.
void leave_to_teammates(const Table& table, Position& position) {
  for (const auto& [seat, wish] : table.sitting_out) {
    const std::string& side = table.side_of(seat);
    const auto is_of_side = [&](Seat other) { return table.side_of(other) == side; };
    if (wish.holds_in(position.turn) && contains(wish.phases, position.phase) &&
        std::ranges::count_if(position.owed, is_of_side) > 1) {
      std::erase(position.owed, seat);
    }
  }
}

/// The first branch with that advance, or null.
const Branch* branch_that(const Ruleset& ruleset, Advance how) {
  for (const Phase& phase : ruleset.phases) {
    if (const auto found = std::ranges::find(phase.then, how, &Branch::advance);
        found != phase.then.end()) {
      return &*found;
    }
  }
  return nullptr;
}

void enter(const Table& table, Position& position, const std::string& id) {
  const Phase& phase = table.ruleset->phase(id);
  position.phase = id;
  position.chosen.clear();
  position.owed.clear();
  if (phase.owed && holds(table, position, phase.when)) {
    std::ranges::copy_if(table.seats(), std::back_inserter(position.owed), [&](Seat seat) {
      return is_active(table, position, seat) && belongs(table, position, *phase.owed, seat);
    });
    leave_to_teammates(table, position);
  }
}

void settle_contest(const Table& table, Position& position, const Verdict& verdict) {
  const std::vector<Side>& sides = table.ruleset->sides;
  const std::size_t winner = contest_winner(table, position, verdict);
  position.initiative = sides[winner].name;
  position.first = position.phasing =
      verdict.defers ? side_after(table, position, position.initiative) : position.initiative;
}

void settle_lottery(const Table& table, Position& position, const Verdict& verdict) {
  const Strings sides = active_sides(table, position);
  position.initiative = position.first = position.phasing =
      sides.at(static_cast<std::size_t>(verdict.dice.at(0) - 1) % sides.size());
}

void end_game(Position& position) {
  position.over = true;
  position.owed.clear();
}

void pass_to_next_side(const Table& table, Position& position) {
  if (is_last_side(table, position)) {
    if (position.turn >= table.setup->turns) {
      end_game(position);
      return;
    }
    ++position.turn;
    position.impulse = 0;
  }
  position.phasing = side_after(table, position, position.phasing);
}

void advance(const Table& table, Position& position, Advance how) {
  switch (how) {
    case Advance::none:
      break;
    case Advance::first_impulse:
      position.impulse = 1;
      position.phasing = leading_side(table, position);
      break;
    case Advance::next_impulse:
      ++position.impulse;
      position.phasing = side_after(table, position, position.phasing);
      break;
    case Advance::end_impulses:
      position.impulse = 0;
      break;
    case Advance::next_turn:
      ++position.turn;
      position.impulse = 0;
      break;
    case Advance::next_side:
      pass_to_next_side(table, position);
      break;
    case Advance::end:
      end_game(position);
      break;
  }
}

std::string announcement(const Table& table, const Position& position, const Phase& phase) {
  std::string text =
      replace_all(phase.announce, "{turn}", turn_name(*table.ruleset, *table.setup, position.turn));
  text = replace_all(text, "{impulse}", std::to_string(position.impulse));
  text = replace_all(text, "{initiative}", position.initiative);
  text = replace_all(text, "{first}", position.first);
  return fmt::format(
      "{}: {}", phase.label(),
      replace_all(text, "{first-players}", in_words(table.names_of(table.team(position.first)))));
}

void take_branch(const Table& table, Position& position, const Verdict& verdict) {
  const Branch& branch = *std::ranges::find_if(
      table.ruleset->phase(position.phase).then,
      [&](const Branch& each) { return holds(table, position, each.when, verdict); });
  for (const auto& [name, value] : branch.set) {
    position.counters[name] = value;
  }
  for (const auto& [name, value] : branch.add) {
    add_to_counter(position, name, value);
  }
  advance(table, position, branch.advance);
  if (!position.over) {
    enter(table, position, branch.go);
  }
}

Strings pass_unowed_phases(const Table& table, Position& position, Verdict verdict,
                           const std::string& remarks) {
  Strings announcements;
  if (is_decided(table, position)) {
    end_game(position);
  }
  for (int passed = 0; !position.over && position.owed.empty(); ++passed) {
    if (passed > most_automatic_phases) {
      refuse("bad-ruleset", "the ruleset loops through phases that nobody owes");
    }
    const Phase& phase = table.ruleset->phase(position.phase);
    if (phase.kind == PhaseKind::announcement) {
      announcements.emplace_back(trim(announcement(table, position, phase) + " " + remarks));
    }
    take_branch(table, position, verdict);
    verdict = {};
  }
  return announcements;
}

}  // namespace

const std::string& Table::side_of(Seat seat) const {
  static const std::string none;
  return seat.index() < powers.size() ? ruleset->side_of(powers[seat.index()].front()).name : none;
}

Seats Table::seats() const {
  Seats all;
  for (std::size_t index = 0; index < names.size(); ++index) {
    all.emplace_back(index);
  }
  return all;
}

Seats Table::team(const std::string& side) const {
  Seats players = seats();
  std::erase_if(players, [&](Seat seat) { return side_of(seat) != side; });
  return players;
}

Seat Table::seat_of(const std::string& power) const {
  const bool is_side = std::ranges::count(ruleset->sides, power, &Side::name) > 0;
  const Seats players = team(is_side ? power : ruleset->side_of(power).name);
  if (players.empty()) {
    refuse("bad-ask", "nobody plays " + power);
  }
  const auto holder = std::ranges::find_if(
      players, [&](Seat seat) { return contains(powers[seat.index()], power); });
  return holder == players.end() ? players.at(0) : *holder;
}

Strings Table::names_of(const Seats& seats) const {
  Strings result;
  for (const Seat seat : seats) {
    result.push_back(names.at(seat.index()));
  }
  return result;
}

bool is_active(const Table& table, const Position& position, Seat seat) {
  return seat.index() < table.powers.size() && !contains(table.removed, seat) &&
         !contains(position.eliminated, seat);
}

Strings active_sides(const Table& table, const Position& position) {
  Strings sides;
  for (const Side& side : table.ruleset->sides) {
    if (std::ranges::any_of(table.team(side.name),
                            [&](Seat seat) { return is_active(table, position, seat); })) {
      sides.push_back(side.name);
    }
  }
  return sides;
}

std::string side_after(const Table& table, const Position& position, const std::string& side) {
  const Strings active = active_sides(table, position);
  const auto later = std::ranges::find_if(active, [&](const std::string& each) {
    return table.ruleset->side_index(each) > table.ruleset->side_index(side);
  });
  if (later != active.end()) {
    return *later;
  }
  return active.empty() ? side : active.front();
}

bool is_decided(const Table& table, const Position& position) {
  return active_sides(table, position).size() <
         std::min<std::size_t>(2, table.ruleset->sides.size());
}

// A tie goes to the first in side order, counted from the holder or from the side after it.
std::size_t contest_winner(const Table& table, const Position& position, const Verdict& verdict) {
  const std::size_t sides = table.ruleset->sides.size();
  const Strings active = active_sides(table, position);
  const auto score = [&](std::size_t side) {
    return std::pair(
        contains(active, table.ruleset->sides[side].name),
        verdict.dice.at(side) + stated_number(verdict.stated, verdict.step->numbers.at(side).name));
  };
  const std::size_t from =
      table.ruleset->side_index(position.initiative) + (table.setup->holder_wins_ties ? 0 : 1);
  std::size_t winner = from % sides;
  for (std::size_t next = from + 1; next < from + sides; ++next) {
    winner = score(next % sides) > score(winner) ? next % sides : winner;
  }
  return winner;
}

bool holds(const Table& table, const Position& position, const std::optional<Condition>& condition,
           const Verdict& verdict) {
  if (!condition) {
    return true;
  }
  const Condition& when = *condition;
  const auto counter = position.counters.find(when.counter);
  const int total = std::accumulate(verdict.dice.begin(), verdict.dice.end(), 0);
  return (when.option == 0 || contains(table.setup->options, when.option)) &&
         (!when.bidding || !table.setup->lots.empty()) && (!when.reroll || verdict.reroll) &&
         (!when.first_side || is_first_side(table, position)) &&
         (!when.last_side || is_last_side(table, position)) &&
         (!when.last_turn || position.turn >= table.setup->turns) &&
         (when.chose.empty() || contains(position.chosen, when.chose)) &&
         (when.counter.empty() || (counter != position.counters.end() && counter->second > 0)) &&
         (when.at_most.empty() ||
          (verdict.step != nullptr && total <= stated_number(verdict.stated, when.at_most)));
}

PhaseKind kind_of(const Table& table, const Position& position) {
  const Phase& phase = table.ruleset->phase(position.phase);
  return phase.kind == PhaseKind::simultaneous && table.setup->in_turn && !phase.auction
             ? PhaseKind::sequential
             : phase.kind;
}

Seats eligible(const Table& table, const Position& position) {
  if (!position.owed.empty() &&
      kind_of(table, position) != table.ruleset->phase(position.phase).kind) {
    return {position.owed.front()};
  }
  return position.owed;
}

Position start_position(const Table& table) {
  Position position;
  position.turn = 1;
  position.first = table.setup->first_side;
  position.phasing = position.first = position.initiative = leading_side(table, position);
  enter(table, position, table.ruleset->phases.front().id);
  pass_unowed_phases(table, position, {}, "");
  return position;
}

Strings close_phase(const Table& table, Position& position, Seat closer, const Verdict& verdict,
                    const std::string& remarks) {
  position.last = closer;
  position.owed.clear();
  if (verdict.step != nullptr && verdict.step->contest && !verdict.reroll) {
    settle_contest(table, position, verdict);
  }
  if (verdict.step != nullptr && verdict.step->lottery) {
    settle_lottery(table, position, verdict);
  }
  return pass_unowed_phases(table, position, verdict, remarks);
}

std::optional<Strings> play_without(const Table& table, Position& position, Seat seat) {
  if (std::erase(position.owed, seat) > 0 &&
      table.ruleset->phase(position.phase).owed.value().group == Group::last) {
    enter(table, position, position.phase);
  }
  if (!position.owed.empty() && !is_decided(table, position)) {
    return std::nullopt;
  }
  return pass_unowed_phases(table, position, {}, "");
}

bool can_be_sat_out(const Phase& phase) { return phase.owed && phase.owed->each && !phase.auction; }

bool has_impulses(const Ruleset& ruleset) {
  return branch_that(ruleset, Advance::next_impulse) != nullptr;
}

Position skipped_to(const Table& table, const Position& from, const Skip& skip) {
  const Ruleset& ruleset = *table.ruleset;
  const Branch* start = nullptr;
  for (const Advance how : {Advance::next_impulse, Advance::next_side, Advance::next_turn}) {
    start = start != nullptr ? start : branch_that(ruleset, how);
  }
  if (start == nullptr || skip.turn < 1 || skip.turn > table.setup->turns || skip.impulse < 0 ||
      skip.impulse > limits::skipped_impulses || (skip.impulse > 0) != has_impulses(ruleset)) {
    refuse("bad-proposal", "this game has no such turn or impulse");
  }
  if (std::pair(skip.turn, skip.impulse) <= std::pair(from.turn, from.impulse)) {
    refuse("bad-proposal",
           "the game has already reached " + moment_name(table, skip.turn, skip.impulse),
           prose("To go back there is {}.", Act::propose_rewind));
  }
  const Strings sides = active_sides(table, from);
  for (const std::string& side : {skip.first, skip.initiative}) {
    if (!contains(sides, side)) {
      refuse("bad-proposal", in_quotes(side) + " is no side that is in the game",
             "Those are " + in_words(sides) + ".");
    }
  }
  Position position = from;
  position.turn = skip.turn;
  position.impulse = skip.impulse;
  position.initiative = skip.initiative;
  position.phasing = position.first = skip.first;
  position.picks.clear();
  position.counters.clear();
  for (int impulse = 1; impulse < skip.impulse; ++impulse) {
    position.phasing = side_after(table, position, position.phasing);
  }
  enter(table, position, start->go);
  pass_unowed_phases(table, position, {}, "");
  if (position.over) {
    refuse("bad-proposal", "nobody would have anything to play from there on");
  }
  return position;
}

std::string moment_name(const Table& table, int turn, int impulse) {
  const std::string name = turn_name(*table.ruleset, *table.setup, turn);
  return impulse == 0 ? name : fmt::format("{} impulse {}", name, impulse);
}

}  // namespace mwif
