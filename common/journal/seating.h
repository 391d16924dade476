#pragma once

// Who is admitted to a seat or to watch, and when a game can start with seats left open.

#include "common/journal/event.h"
#include "common/journal/state.h"

namespace mwif {

/// The part of `admit` for a request of which `takes_seat` holds, once its shape is checked.
void admit_enrolment(const Situation& now, const Request& request);

/// The state of a game that `seat` starts without its empty seats. Refuses where they cannot.
[[nodiscard]] State started_early(const Situation& now, Seat seat);

/// Refuses a request of that kind from someone whose part in the game does not allow it.
void check_role(const State& state, Seat seat, Kind kind);

}  // namespace mwif
