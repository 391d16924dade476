#pragma once

// What disputes, proposals and rewinds mean for a player's folder.

#include "common/journal/apply.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif::changes {

/// Part of taking `event` into the journal, once the folder has the state after it.
void follow(Folder& folder, const Event& event, const Transition& transition);

/// What the event changed, and why, in sentences. Nothing for an event that is no change.
[[nodiscard]] Strings lines_for(const Event& event, const Transition& transition);
[[nodiscard]] Strings lines_of(const Folder& folder, Serial serial);

/// The events after `serial` that have such lines.
[[nodiscard]] std::vector<Serial> after(const Folder& folder, Serial serial);

/// The one line that names an action. The lines are stored as text.
[[nodiscard]] Prose draft_set_aside();
/// The lines that have not been returned before.
[[nodiscard]] Strings unseen(Folder& folder);

/// The starts of the phases that a rewind can reach, oldest first. The last is the present one's.
[[nodiscard]] std::vector<Checkpoint> checkpoints(const Folder& folder);

/// The event that handed this player their seat, or 0 for its first holder.
[[nodiscard]] Serial tenure(const Folder& folder);

/// Whether the game was moved to another server without this player, who has yet to accept that.
[[nodiscard]] bool is_unaccepted(const Folder& folder);
void accept_server(Folder& folder);

/// Refuses a folder whose seat has been handed on, or whose server is not accepted.
void check_may_request(const Folder& folder);

}  // namespace mwif::changes
