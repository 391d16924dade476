#pragma once

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/section.h"

namespace mwif {

/// Adds to a processed section what only this player can see in it: the secrets that they can open,
/// the rules of theirs that answered, and those that were never asked. `items` are its packet's.
void add_insights(const Folder& folder, const Items& items, Section& section);

}  // namespace mwif
