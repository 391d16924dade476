#pragma once

// Leaving phases to one's teammates.

#include "mwif_pbem/play/session/session.h"

namespace mwif {

/// The names of the phases that this player could sit out.
[[nodiscard]] Strings phases_to_sit_out(const Folder& folder);
/// The names of those that `seat` sits out at present.
[[nodiscard]] Strings phases_sat_out(const Folder& folder, Seat seat);

/// In place of what the player has said before. `phases` go by label or name, and can be none.
/// Returns false where it was so already.
bool sit_out(Session& session, const Strings& phases, bool always);

}  // namespace mwif
