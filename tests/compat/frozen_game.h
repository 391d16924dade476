#pragma once

#include "tests/support/stage.h"

namespace mwif::test {

struct FrozenGame {
  std::string name;
  std::vector<StageStep> steps;  ///< They leave it half played.
  std::vector<StageStep> views;  ///< Commands whose results a later release must still give.
};

/// World in Flames in the middle of a sealed phase, with something in every store.
[[nodiscard]] FrozenGame frozen_war();

/// Skirmish at an open table with a spectator, in the middle of a turn.
[[nodiscard]] FrozenGame frozen_skirmish();
/// A game whose emails the server carries, with what came in release 0.2.0.
[[nodiscard]] FrozenGame frozen_carried();

/// Starts the server, and plays the steps.
void play_to_middle(Stage& stage, const FrozenGame& game);

}  // namespace mwif::test
