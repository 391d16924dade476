#pragma once

// Bans, and forgetting an address. The server may be running: it follows within a second.

#include "emwif_daemon/admin/data_folder.h"
#include "emwif_daemon/gate/limits.h"

namespace mwif::server {

struct BanTarget {
  std::string target;
  std::string shown;
  bool is_game = false;
};

/// From a game's id or the start of it, an email address, a client's tag from the log, or a
/// network.
[[nodiscard]] BanTarget ban_target(const OpenServer& server, const std::string& typed);

struct Forgotten {
  std::vector<GameId> deleted;
  std::vector<GameId> deletable;  ///< They name the address, and are over, abandoned or banned.
  std::vector<GameId>
      under_way;          ///< They name it too, and cannot be played without their signed charters.
  std::size_t files = 0;  ///< Deleted from the outbox.
};

/// Stops all mail to the address, of which only its tag is kept.
[[nodiscard]] Forgotten forget_address(OpenServer& server, const Place& place, const Limits& limits,
                                       const std::string& address, bool delete_games);

}  // namespace mwif::server
