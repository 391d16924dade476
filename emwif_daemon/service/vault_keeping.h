#pragma once

// Keeps a game's vault in step with its journal, also across rewinds, moves and lost events.

#include "emwif_daemon/store/store.h"

namespace mwif::server {

/// The vault after the event `last`. It stores the results that it works out on the way. Throws
/// "no-opening" where it needs an opening that only a player holds.
[[nodiscard]] Vault present_vault(Store& store, const Digest& dice_secret, const GameId& game,
                                  Serial last);

/// What is to be stored with an event that has not been worked into the vault, if anything.
[[nodiscard]] std::optional<KeptVault> vault_behind(const Store& store, const Event& event,
                                                    const State& after);

}  // namespace mwif::server
