#pragma once

// The sequence-of-play machine. It names no phase, power or step: all come from the ruleset.

#include "common/rules/ruleset.h"

namespace mwif {

/// The phases that a player leaves to their teammates.
struct SitOut {
  Strings phases;  ///< By id.
  int turn = 0;    ///< The one turn that it holds for, or 0 for all.

  [[nodiscard]] bool holds_in(int present) const { return turn == 0 || turn == present; }

  MWIF_FIELDS(phases, turn)
};

/// A ruleset with its players. It refers to the ruleset and set-up, which must outlive it.
struct Table {
  const Ruleset* ruleset = nullptr;
  const Setup* setup = nullptr;
  Strings names;                ///< By seat.
  std::vector<Strings> powers;  ///< By seat. Each has at least one, all of one side.

  Seats removed{};
  std::map<Seat, SitOut> sitting_out{};

  /// It is "" for a seat that only watches.
  [[nodiscard]] const std::string& side_of(Seat seat) const;
  [[nodiscard]] Seats seats() const;
  /// Those who play for that side.
  [[nodiscard]] Seats team(const std::string& side) const;
  /// Who plays a power. For a side, or a power that nobody holds, it is that side's first player.
  [[nodiscard]] Seat seat_of(const std::string& power) const;
  [[nodiscard]] Strings names_of(const Seats& seats) const;
};

/// A choice. Where the phase takes them by player, one with no seat is for the rest of the side.
struct Pick {
  std::optional<Seat> seat;
  std::string name;

  bool operator==(const Pick&) const = default;
  MWIF_FIELDS(seat, name)
};

using Picks = std::vector<Pick>;

struct Position {
  int turn = 0;
  int impulse = 0;  ///< 0 outside a turn's impulses.
  std::string phase;
  std::string phasing;
  std::string first;  ///< The side that went first this turn.
  std::string initiative;
  Seats owed;                ///< Who has yet to finish the phase, or could speak for the side.
  std::optional<Seat> last;  ///< Who closed the last phase.
  Picks picks;               ///< Choices by player whose phases are yet to be played.
  Strings chosen;            ///< The choices made in this phase.
  std::map<std::string, int> counters;
  /// By seat: those that it has earned, and had not drawn by the last phase's end.
  std::map<std::string, int> chits;
  bool over = false;
  Seats eliminated;
  std::map<std::string, int> forfeits{};  ///< Like `chits`, but those that it has yet to lose.

  MWIF_FIELDS(turn, impulse, phase, phasing, first, initiative, owed, last, picks, chosen, counters,
              chits, over, eliminated, forfeits)
};

/// The roll that closes a phase, with what was stated for it.
struct Verdict {
  const Step* step = nullptr;
  std::vector<int> dice{};
  Stated stated{};
  bool reroll = false;  ///< In a contest, the loser has called one.
  bool defers = false;  ///< The winner lets the next side go first.
};

/// Whether the seat is a player's who is neither eliminated nor removed.
[[nodiscard]] bool is_active(const Table& table, const Position& position, Seat seat);
/// The sides that have such a player, in the ruleset's order.
[[nodiscard]] Strings active_sides(const Table& table, const Position& position);
/// The next of those after `side`, going round.
[[nodiscard]] std::string side_after(const Table& table, const Position& position,
                                     const std::string& side);
/// Whether so many are out that the game cannot go on.
[[nodiscard]] bool is_decided(const Table& table, const Position& position);

/// The index of the side that wins a contest.
[[nodiscard]] std::size_t contest_winner(const Table& table, const Position& position,
                                         const Verdict& verdict);

[[nodiscard]] bool holds(const Table& table, const Position& position,
                         const std::optional<Condition>& condition, const Verdict& verdict = {});

/// The phase's kind as this game plays it.
[[nodiscard]] PhaseKind kind_of(const Table& table, const Position& position);

/// Those who could start on the phase now, were no baton held.
[[nodiscard]] Seats eligible(const Table& table, const Position& position);

/// The first position of a game.
[[nodiscard]] Position start_position(const Table& table);

/// Closes the phase, and passes through all that nobody owes. Returns what is announced on the
/// way. `remarks` is added to each announcement.
Strings close_phase(const Table& table, Position& position, Seat closer, const Verdict& verdict,
                    const std::string& remarks);

/// Takes a seat that the table has removed out of the phase. If that closes it, returns what is
/// announced.
std::optional<Strings> play_without(const Table& table, Position& position, Seat seat);

/// Whether players can leave that phase to their teammates.
[[nodiscard]] bool can_be_sat_out(const Phase& phase);

/// The start of a later turn or impulse.
struct Skip {
  int turn = 0;
  int impulse = 0;    ///< 0 where the rules have none.
  std::string first;  ///< The side that goes first in that turn.
  std::string initiative;

  MWIF_FIELDS(turn, impulse, first, initiative)
};

[[nodiscard]] bool has_impulses(const Ruleset& ruleset);
/// Refuses what the game has passed, or will never come to. Its counters start from 0 there.
[[nodiscard]] Position skipped_to(const Table& table, const Position& from, const Skip& skip);

/// "Spring 1805 impulse 3".
[[nodiscard]] std::string moment_name(const Table& table, int turn, int impulse);

}  // namespace mwif
