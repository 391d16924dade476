#pragma once

// The throws of one phase: what makes each one-shot, and keeps a player's steps in order.

#include "common/journal/event.h"
#include "common/rules/steps.h"

namespace mwif {

/// The code of the refusal that a throw gets when it already has a result.
inline constexpr const char* repeated = "repeat";

struct Tally {
  int rank = 0;      ///< The furthest numbered step that the seat has reached.
  std::string step;  ///< The step that reached it.
  int throws = 0;
  int items = 0;
  int owed = 0;  ///< The earned chits that it has drawn.
  int forfeited = 0;

  MWIF_FIELDS(rank, step, throws, items, owed, forfeited)
};

struct Ledger {
  std::map<std::string, Serial> results;  ///< By a hash of seat, step, subject and round.
  std::map<std::string, Tally> tallies;   ///< By seat.
  Strings rolled;                         ///< The required steps that have had their roll.

  MWIF_FIELDS(results, tallies, rolled)
};

/// The unit that an ask states, folded, or "". Two planes in one hex get an answer each.
[[nodiscard]] std::string unit_asked(const Purpose& purpose);

/// Whether two purposes ask for the same throw. A subject's case and spaces make no difference.
[[nodiscard]] bool same_throw(const Purpose& a, const Purpose& b);

/// The event that has already answered this throw, if any.
[[nodiscard]] std::optional<Serial> earlier_result(const Table& table, const Ledger& ledger,
                                                   Seat seat, const Purpose& purpose);

/// All of the ledger that bears on this throw, to try it on.
[[nodiscard]] Ledger excerpt_for(const Table& table, const Ledger& ledger, Seat seat,
                                 const Purpose& purpose);

/// The required steps that have yet to be rolled.
[[nodiscard]] std::vector<OpenStep> rolls_owed(const Table& table, const Position& position,
                                               const Ledger& ledger);

/// The chits that `seat` has earned and not drawn.
[[nodiscard]] int chits_owed(const Position& position, const Ledger& ledger, Seat seat);

/// The chits that `seat` has yet to lose.
[[nodiscard]] int chits_forfeit(const Position& position, const Ledger& ledger, Seat seat);

/// The step that a throw of that kind means by `typed`. One that the sequence does not list has a
/// title but no `step`.
[[nodiscard]] OpenStep step_for(const Table& table, const Position& position, Kind kind,
                                const std::string& typed);

/// Checks a throw against the phase and the ledger, and enters it as event `serial`. Returns its
/// step.
OpenStep enter_throw(const Table& table, const Position& position, Ledger& ledger, Seat seat,
                     Kind kind, const Purpose& purpose, Serial serial);

}  // namespace mwif
