#pragma once

// A server can hold a request back, and let its operator's own in first. A race between honest
// players looks the same, so this only flags.

#include "common/journal/undoing.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/section.h"

namespace mwif::overtaking {

/// What has changed the throw's outcome between its sending and its receipt, with no full stop.
[[nodiscard]] Strings of(const Throw& thrown, const EventFinder& event_at,
                         const ThrowFinder& throw_at);
[[nodiscard]] Strings of(const Folder& folder, const Throw& thrown);

/// The server has seen this request, and the game no longer allows it.
void note_given_up(Folder& folder, const Request& request);

/// What `of` would also say of the player's new throw, had it been sent with the one that they gave
/// up before it. Only they can know of that. It is said once.
[[nodiscard]] Strings since_given_up(Folder& folder, const Event& event);

void flag(const Folder& folder, Section& section);

}  // namespace mwif::overtaking
