#pragma once

// In a refereed game a player is told only what their pieces sense, until they are out or the game
// is over. That is on honour: the folder holds every move.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/section.h"

namespace mwif::fog {

[[nodiscard]] bool hides_anything(const Folder& folder);

/// Without the pieces that this player does not see.
[[nodiscard]] Board seen(const Folder& folder, const Board& board);

/// Rewrites the lines of a section, which leaves the board `after`, as this player saw them happen.
void veil(const Folder& folder, Section& section, const Board& after);

}  // namespace mwif::fog
