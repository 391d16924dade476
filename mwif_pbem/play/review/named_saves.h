#pragma once

// Named saves. Each records which log it belongs to and that log's last entry, so that the game
// which a player saved then can be caught up. They are this player's own, and stay out of the log.

#include "mwif_pbem/folder/folder.h"

namespace mwif::saves {

struct Save {
  std::string name;
  GameId log;
  std::int64_t entry = 0;
  Time made;

  MWIF_FIELDS(name, log, entry, made)
};

/// Oldest first.
[[nodiscard]] std::vector<Save> all(const Folder& folder);

/// Whatever its case. Refuses a name that no save has.
[[nodiscard]] Save named(const Folder& folder, const std::string& name);

/// Makes or moves a save, at the end of the shared log unless `entry` is given.
Save put(Folder& folder, const std::string& name, std::optional<std::int64_t> entry);

Save remove(Folder& folder, const std::string& name);

}  // namespace mwif::saves
