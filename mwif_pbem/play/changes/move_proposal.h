#pragma once

// Proposing and answering a move to another dice server. Neither needs the present one.

#include "mwif_pbem/play/changes/proposals.h"

namespace mwif {

void propose_move(Session& session, const ServerSetting& server, const Plea& plea);

/// For the motion that is open. With the last consent it makes the move.
Answered answer_motion(Session& session, bool declines);

}  // namespace mwif
