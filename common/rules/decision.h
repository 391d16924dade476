#pragma once

// What a player chooses and states on finishing a phase.

#include "common/rules/machine.h"

namespace mwif {

/// Refuses `stated` unless it gives just `numbers`, each plainly written and within its range.
/// `asker` names the step or phase in the error.
void check_stated_numbers(const std::string& asker, const std::vector<Number>& numbers,
                          const Stated& stated);

/// Refuses choices and numbers that the phase does not take from `seat`, or lacks.
void check_decision(const Table& table, const Position& position, Seat seat, const Picks& picks,
                    const Stated& stated);

/// Notes a checked decision in `position`.
void record_decision(const Table& table, Position& position, Seat seat, const Picks& picks,
                     const Stated& stated);

/// Refuses unless the phase can eliminate, and `seats` are players' who are not yet out, in order.
void check_eliminations(const Table& table, const Position& position, const Seats& seats);
/// If that decides the game, nobody owes the phase any more.
void eliminate(const Table& table, Position& position, const Seats& seats);

[[nodiscard]] bool interrupts(const Phase& phase, const Picks& picks);

/// Notes that `seat` no longer owes the phase.
void release(const Table& table, Position& position, Seat seat);

/// "land, Chen=naval".
[[nodiscard]] std::string picks_text(const Table& table, const Picks& picks);

void add_to_counter(Position& position, const std::string& name, int amount);

}  // namespace mwif
