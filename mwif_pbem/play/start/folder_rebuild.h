#pragma once

// Makes a lost game folder again, from the identity, and the game's emails or its dice server.

#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/settings/home.h"

namespace mwif {

struct RebuildWish {
  Path folder;
  std::vector<Path> saved;  ///< Without any, the folder's own emails or the mailbox are read.
  std::string game;         ///< Its name or id, where there are several.
  std::optional<ServerSetting>
      server{};  ///< It is asked for the player's games, in place of the mail.
};

/// It can be run again, also on the folder that it has made, and on one whose database is damaged.
/// A dice server that does not answer goes to `news.problems`, and all that the emails hold is
/// still restored.
void rebuild(const Home& home, const RebuildWish& wish, News& news);

/// The names of the log's attachments whose content the folder lacks, oldest first.
[[nodiscard]] Strings absent_attachments(const Folder& folder);

}  // namespace mwif
