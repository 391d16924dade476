#pragma once

// A backup is one SQLite file with the server's tables and its key, whichever store it came from.
// Each function returns how many games it has copied.

#include "emwif_daemon/admin/data_folder.h"

namespace mwif::server {

/// The server may be running. It replaces only an earlier backup with the same key.
std::int64_t back_up(const Place& place, const Path& file);

/// A store that holds games is left as it is, and gets only its key back, if it lacks that. Then
/// nothing is returned. Refuses a place at which a server runs.
std::optional<std::int64_t> restore(const Place& place, const Path& file);

/// Moves the games of the data folder's SQLite file into the place's PostgreSQL database.
std::int64_t copy_to_postgres(const Place& place);

}  // namespace mwif::server
