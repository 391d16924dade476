#pragma once

// An archive is a file like a backup, with one finished game and without the server's key. The
// server may be running.

#include "emwif_daemon/admin/data_folder.h"

namespace mwif::server {

struct Archived {
  std::vector<Path> files;
  Strings faults;  ///< One for each game that stays because it is damaged.
};

/// Moves each game that has been over and quiet for so many `days` to a file in `folder`. A game is
/// erased only once its file has been checked, and is on the disk.
[[nodiscard]] Archived archive_games(const Place& place, const Path& folder, int days);

/// Checks the archive, and gives its game back to the store.
GameId put_back(const Place& place, const Path& file);

}  // namespace mwif::server
