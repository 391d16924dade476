#pragma once

// Games of Skirmish.

#include <random>

#include "tests/support/world.h"

namespace mwif::test {

/// Writes a small map, arena.map, and its armies into `folder`.
///
///      A  B  C  D  E  F  G  H       Anna has 1 (infantry) and 2 (armor), and the region West.
///   1  2  .  .  .  .  .  4  .       Boris has 3 (infantry) and 4 (armor), and East.
///   2  1  .  .  ~  ~  .  .  .
///   3  .  f  .  .  .  .  .  3
void write_arena(const Path& folder);

/// The same, and returns the settings that play on it.
[[nodiscard]] std::string with_arena(const TempFolder& folder);

/// Sets the game up. Whoever the dice put before Anna passes.
void reach_annas_turn(const Game& game);

/// A batch for a turn in which each piece goes for the nearest enemy, and all resources are spent.
[[nodiscard]] Json bots_batch(const Player& player, std::mt19937& random);

}  // namespace mwif::test
