#pragma once

#include "tests/support/stage.h"

namespace mwif::test {

/// Plays a game to the middle of a sealed phase, with something in every store. The server runs.
void play_to_middle(Stage& stage);

/// Commands whose results a later release must still give.
[[nodiscard]] const std::vector<StageStep>& frozen_views();

}  // namespace mwif::test
