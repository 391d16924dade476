#pragma once

// A folder whose game.db is not whole.

#include "mwif_pbem/folder/folder.h"

namespace mwif::damage {

/// Reads every page of the database, and refuses one that is damaged.
void check_whole(const Folder& folder);
/// Whether the folder holds a game, and cannot be opened or fails that check.
[[nodiscard]] bool is_found_in(const Path& folder, const Identity& identity);

/// Says how to mend the folder, where `error` is of such damage.
[[nodiscard]] Error with_cure(const Error& error);

/// Renames the database, so that the folder holds no game, and returns where it is now.
[[nodiscard]] Path set_database_aside(const Path& folder);

}  // namespace mwif::damage
