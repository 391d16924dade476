#pragma once

// Takes a game from its players: what this server has lost of it, or all that it had on another.

#include "emwif_daemon/service/guard.h"
#include "emwif_daemon/store/secrets.h"

namespace mwif::server {

/// Every event is checked as a player would, and all else must be what an event signs for. So it
/// does not matter who sends it. Returns the journal's length afterwards.
[[nodiscard]] Serial take_back(Store& store, const Secrets& secrets, const Terms& terms,
                               const wire::Handback& handback, const Guard& guard);

}  // namespace mwif::server
