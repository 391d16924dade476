#pragma once

#include "emwif_daemon/store/secrets.h"

namespace mwif::server {

struct Checked {
  std::int64_t games = 0;
  std::int64_t events = 0;
  Strings faults;  ///< At most one for each game.
};

/// Plays every journal again from its charter, as a player's tool would, and compares what the
/// store holds. The server may be running. With `secrets` it also checks that they are the games'.
[[nodiscard]] Checked check_store(const Store& store, const std::optional<Secrets>& secrets);

}  // namespace mwif::server
