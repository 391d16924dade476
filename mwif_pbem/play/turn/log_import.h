#pragma once

// Adding a file of entries. A game may export one log that grows all through play. Of such a file,
// only what follows the part that the record log already holds is added.

#include "mwif_pbem/play/session/session.h"

namespace mwif {

struct ImportWish {
  Path file;
  bool together = false;
  bool all = false;  ///< Every entry is new, whatever the log holds.
};

struct Imported {
  Items added;
  std::size_t skipped = 0;  ///< The entries that the log already holds.
  std::string skipped_to;   ///< The place of the last of those that a player wrote.
};

/// Adds all that is new in the file, or nothing.
Imported import_log(Session& session, const ImportWish& wish);

}  // namespace mwif
