#pragma once

// Thinking ahead on a scratch board, which stays on this machine.

#include "mwif_pbem/play/turn/plan.h"

namespace mwif::api {

struct PlanMoves {
  std::vector<plan::Step> moves;
  std::size_t lapsed = 0;  ///< Guesses that are gone, since the other side has moved.
};

struct PlanUndoRequest {
  std::int64_t number = 0;  ///< By default, the last.
};

struct PlanCleared {
  std::size_t removed = 0;
};

struct PlanReview {
  std::optional<plan::Step> answered;  ///< The move that was just made or dropped.
  std::optional<plan::Step> next;
  std::size_t waiting = 0;  ///< Without a next one: the player's moves for other phases.
};

}  // namespace mwif::api
