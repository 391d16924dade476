#include "common/journal/ledger.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/dice.h"
#include "common/rules/decision.h"
#include "common/rules/orders_check.h"

namespace mwif {
namespace {

std::string identity_of(const Purpose& purpose) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", purpose.step,
                     replace_all(lower_letters(purpose.subject), " ", ""), purpose.round,
                     purpose.power, purpose.pool, unit_asked(purpose));
}

/// A step that is rolled once has one key, whoever asks and whatever they call it.
std::string key_of(const Table& table, Seat seat, const Purpose& purpose) {
  const Step* step = table.ruleset->thrown_step(purpose.step);
  const bool once = step != nullptr && step->once && purpose.power.empty();
  return sha256(once ? purpose.step : seat.text() + "\n" + identity_of(purpose))
      .text()
      .substr(0, Digest::size);
}

void check_free(const Table& table, const Purpose& purpose) {
  if (!table.setup->free_rolls) {
    refuse("bad-step", "this game allows no free rolls",
           prose("{} lists the steps that have dice.", Act::steps));
  }
  if (purpose.subject.empty()) {
    refuse("bad-step", "a free roll must say what it is for",
           prose("Add {}.", Action{Act::with_subject, {"TEXT"}}));
  }
}

void check_asked_side(const Table& table, Seat seat, const Purpose& purpose) {
  const Seat owner = table.seat_of(purpose.power);
  if (table.side_of(owner) == table.side_of(seat)) {
    refuse("bad-ask", purpose.power + " is on the asker's own side",
           "Standing orders answer for the other side.");
  }
  if (const Seats team = table.team(purpose.power); team.size() > 1 && !purpose.live) {
    refuse("bad-ask", fmt::format("{} each have their own orders", in_words(table.names_of(team))),
           prose("Add {}: the one that is concerned. For a minor, name the power that controls it.",
                 Act::with_power));
  }
}

void check_free_question(const Table& table, Seat seat, const Purpose& purpose) {
  if (!purpose.live) {
    refuse("bad-step", "no standing orders can answer a free question",
           prose("Add {}, and it goes to the player.", Act::with_live));
  }
  if (purpose.subject.empty()) {
    refuse("bad-step", "a free question must say what it asks",
           prose("Add {}.", Action{Act::with_subject, {"QUESTION"}}));
  }
  check_asked_side(table, seat, purpose);
}

/// What the sequence or another player depends on stays open.
void check_secrecy(const Phase& phase, const OpenStep& open, Kind kind, const Purpose& purpose) {
  if (phase.auction) {
    refuse("bad-step", "nothing is rolled, drawn or asked before the bids are in");
  }
  if (phase.bare && (purpose.secret || !uses_dice(kind))) {
    refuse("bad-step", fmt::format("phase {} takes only open rolls and draws", phase.label()));
  }
  if (purpose.secret && open.step != nullptr &&
      (open.step->once || contains(phase.rolls, open.id) || open.step->combat ||
       !open.step->earns.empty())) {
    refuse("bad-step", fmt::format("step {} {} cannot be secret", open.id, open.title));
  }
  if (!purpose.title.empty() && purpose.title != open.title) {
    refuse("malformed", "its title is not its step's");
  }
}

void check_fit(const OpenStep& open, Kind kind, const Purpose& purpose) {
  const Step& step = *open.step;
  const std::string named = fmt::format("step {} {}", open.id, open.title);
  if ((step.once || step.fixed || !step.earns.empty()) && kind != Kind::roll) {
    refuse("bad-step", named + " is a roll, not a draw");
  }
  if (kind == Kind::roll && !purpose.from.empty() && !step.can_roll_apart()) {
    refuse("bad-dice", named + " is one roll, with no die for each target",
           prose("Leave out {}.", Act::with_each));
  }
  if (step.once && (!purpose.subject.empty() || purpose.round != 1)) {
    refuse("bad-step", named + " is rolled once, with no subject or round",
           prose("Leave out {} and {}.", Act::with_subject, Act::with_round));
  }
  if ((step.fixed || !step.numbers.empty() || !step.earns.empty()) && purpose.dice != step.dice) {
    refuse("bad-dice", fmt::format("{} is always {}", named, step.dice.value().text()),
           prose("Leave out {}.", Act::with_dice));
  }
  if (!step.numbers.empty()) {
    check_stated_numbers(named, step.numbers, purpose.stated);
  }
  if (!step.earns.empty()) {
    check_stated_numbers(
        named,
        {{"needs", "the highest roll that earns a chit", -limits::needs, limits::needs, {}, true}},
        purpose.stated);
  }
}

void check_order(const OpenStep& open, const Tally& tally, const std::vector<OpenStep>& owed) {
  if (open.rank < tally.rank && !open.step->anytime) {
    refuse("step-order",
           fmt::format("step {} {} comes before step {}, which has been reached", open.id,
                       open.title, tally.step),
           prose("Steps never go backwards. For something forgotten there is {}.", Act::free_roll));
  }
  if (!owed.empty() && owed.front().rank < open.rank) {
    refuse("step-order",
           fmt::format("step {} {} must be rolled first", owed.front().id, owed.front().title));
  }
}

/// Counts a draw of the chits that a seat has earned or lost, and refuses one of too many.
void count_chits(const Table& table, const Position& position, Ledger& ledger, Seat seat,
                 const OpenStep& open, int count) {
  const bool earned = open.id == owed_step;
  if (open.step != nullptr || (!earned && open.id != forfeit_step)) {
    return;
  }
  const int due = (earned ? chits_owed : chits_forfeit)(position, ledger, seat);
  if (count > due) {
    refuse("bad-step",
           fmt::format("{} {} {}", table.names[seat.index()], earned ? "is owed" : "is to lose",
                       counted(static_cast<std::size_t>(due), "chit")));
  }
  Tally& tally = ledger.tallies[seat.text()];
  (earned ? tally.owed : tally.forfeited) += count;
}

int still_due(const std::map<std::string, int>& due, const Ledger& ledger, int Tally::* settled,
              Seat seat) {
  const auto own = due.find(seat.text());
  const auto tally = ledger.tallies.find(seat.text());
  return (own == due.end() ? 0 : own->second) -
         (tally == ledger.tallies.end() ? 0 : tally->second.*settled);
}

void count_throw(Tally& tally, const Purpose& purpose) {
  ++tally.throws;
  tally.items += (purpose.dice ? purpose.dice->count : purpose.count) +
                 static_cast<int>(purpose.from.size() + purpose.stated.size());
  if (tally.throws > limits::throws_per_phase || tally.items > limits::thrown_items_per_phase) {
    refuse("too-many", fmt::format("in one phase a player has at most {} rolls and draws, with {} "
                                   "dice and list items in all",
                                   limits::throws_per_phase, limits::thrown_items_per_phase));
  }
}

}  // namespace

std::string unit_asked(const Purpose& purpose) {
  const auto unit = purpose.stated.find("unit");
  return purpose.power.empty() || unit == purpose.stated.end() ? "" : fold(unit->second);
}

bool same_throw(const Purpose& a, const Purpose& b) { return identity_of(a) == identity_of(b); }

std::optional<Serial> earlier_result(const Table& table, const Ledger& ledger, Seat seat,
                                     const Purpose& purpose) {
  const auto found = ledger.results.find(key_of(table, seat, purpose));
  return found == ledger.results.end() ? std::nullopt : std::optional(found->second);
}

Ledger excerpt_for(const Table& table, const Ledger& ledger, Seat seat, const Purpose& purpose) {
  Ledger excerpt{{}, ledger.tallies, ledger.rolled};
  if (const auto found = ledger.results.find(key_of(table, seat, purpose));
      found != ledger.results.end()) {
    excerpt.results.insert(*found);
  }
  return excerpt;
}

std::vector<OpenStep> rolls_owed(const Table& table, const Position& position,
                                 const Ledger& ledger) {
  const Strings& required = table.ruleset->phase(position.phase).rolls;
  if (required.empty()) {
    return {};
  }
  std::vector<OpenStep> owed = open_steps(table, position);
  std::erase_if(owed, [&](const OpenStep& open) {
    return !contains(required, open.id) || contains(ledger.rolled, open.id);
  });
  return owed;
}

int chits_owed(const Position& position, const Ledger& ledger, Seat seat) {
  return still_due(position.chits, ledger, &Tally::owed, seat);
}

int chits_forfeit(const Position& position, const Ledger& ledger, Seat seat) {
  return still_due(position.forfeits, ledger, &Tally::forfeited, seat);
}

OpenStep step_for(const Table& table, const Position& position, Kind kind,
                  const std::string& typed) {
  if (kind == Kind::pool) {
    return {typed, {}, 0, nullptr};
  }
  if (lower(typed) == free_step) {
    return {std::string(free_step),
            std::string(kind == Kind::ask ? free_question_title : free_step_title), 0, nullptr};
  }
  if (kind == Kind::draw && lower(typed) == owed_step) {
    return {std::string(owed_step), std::string(owed_step_title), 0, nullptr};
  }
  if (kind == Kind::draw && lower(typed) == forfeit_step && !position.forfeits.empty()) {
    return {std::string(forfeit_step), std::string(forfeit_step_title), 0, nullptr};
  }
  return find_step(table, position, typed, kind == Kind::ask ? Wanted::question : Wanted::dice);
}

OpenStep enter_throw(const Table& table, const Position& position, Ledger& ledger, Seat seat,
                     Kind kind, const Purpose& purpose, Serial serial) {
  check_purpose(kind, purpose);
  const std::string key = key_of(table, seat, purpose);
  if (const auto first = ledger.results.find(key); first != ledger.results.end()) {
    refuse(repeated, fmt::format("this already has its result, #{}", first->second));
  }
  OpenStep open = step_for(table, position, kind, purpose.step);
  if (purpose.step != open.id) {
    refuse("malformed", "a request names its step by id");
  }
  check_secrecy(table.ruleset->phase(position.phase), open, kind, purpose);
  if (open.id == free_step) {
    kind == Kind::ask ? check_free_question(table, seat, purpose) : check_free(table, purpose);
  }
  count_chits(table, position, ledger, seat, open, purpose.count);
  Tally& tally = ledger.tallies[seat.text()];
  if (open.step != nullptr) {
    const std::vector<OpenStep> owed = rolls_owed(table, position, ledger);
    if (kind == Kind::ask) {
      check_asked_side(table, seat, purpose);
      check_inquiry(*table.ruleset, open.step->question.value(), purpose.stated, purpose.from);
    } else {
      check_fit(open, kind, purpose);
    }
    check_order(open, tally, owed);
    if (open.rank >= tally.rank) {
      tally.rank = open.rank;
      tally.step = open.id;
    }
    if (kind == Kind::roll && std::ranges::count(owed, open.id, &OpenStep::id) > 0) {
      ledger.rolled.push_back(open.id);
    }
  }
  count_throw(tally, purpose);
  if (kind != Kind::pool) {
    ledger.results[key] = serial;
  }
  return open;
}

}  // namespace mwif
