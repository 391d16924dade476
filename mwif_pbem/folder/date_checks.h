#pragma once

// The server's dates, against this computer's clock. An event that is new to the folder was made
// after the server last showed the journal without it, and after the events before it, whatever its
// receipt says.

#include "mwif_pbem/folder/folder.h"

namespace mwif::dates {

/// The server has just shown that the folder holds the whole journal.
void note_in_step(Folder& folder);

/// Is shown each new event, while the folder's state is still the one before it.
void follow(Folder& folder, const Event& event);

/// Rejects an event that counts a notice as passed, where it has not.
void check_notice_passed(Folder& folder, const Event& event);

/// Says so, with no full stop, while the journal stops before an event that was so rejected.
[[nodiscard]] std::string standing_rejection(const Folder& folder);

/// What `follow` has found wrong with the dates since the last call, or "".
[[nodiscard]] std::string take_warning(Folder& folder);

}  // namespace mwif::dates
