#pragma once

// Which disputes, proposals and answers are admitted, and when enough players have consented.

#include "common/journal/state.h"

namespace mwif {

/// The active players whose consent a proposal still needs, unless they let its notice pass.
[[nodiscard]] Seats awaited(const Situation& now, const Proposal& proposal, const Seats& consents);

[[nodiscard]] bool removal_needs_rewind(const Situation& now, Seat seat);

/// Those who have voted for the motion, and have had no event since.
[[nodiscard]] Seats consents_in(const State& state, const Ballot& ballot);

/// From this time on, silence counts as consent.
[[nodiscard]] Time end_of_notice(const Situation& now, const OpenProposal& open);
/// A motion's time is only its proposer's word, so the game must also have been quiet that long.
[[nodiscard]] Time end_of_notice(const Situation& now, const Motion& motion);

/// Refuses a proposal that `seat` could not make now.
void check_proposal(const Situation& now, Seat seat, const Proposal& proposal);

/// The same for a motion, and for a vote that is not its seat's.
void check_ballot(const Situation& now, const Ballot& ballot);

/// The part of `admit` for a request of which `is_change` holds, once its shape is checked.
void admit_change(const Situation& now, const Request& request);

}  // namespace mwif
