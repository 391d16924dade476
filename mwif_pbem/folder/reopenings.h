#pragma once

// What a player needs to take one of their last `done`s back by consent.

#include "mwif_pbem/folder/folder.h"

namespace mwif::reopenings {

/// Keeps the state's, if this player's newest event has made it.
void note(Folder& folder);

/// Oldest first. A rewind may have undone some of them.
[[nodiscard]] std::vector<Reopening> own(const Folder& folder);

}  // namespace mwif::reopenings
