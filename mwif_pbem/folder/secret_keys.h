#pragma once

// The keys to secret entries and attachments.

#include "mwif_pbem/folder/folder.h"

namespace mwif::keys {

/// The key to all of this player's own in this game. `done` lodges it, for the server to release at
/// the game's end. It is derived, so it survives a lost folder.
[[nodiscard]] age::Identity own(const Folder& folder);

/// Those to whom a new secret is encrypted: that key, and with `side` the teammates.
[[nodiscard]] std::vector<age::Recipient> readers(const Folder& folder, Audience audience);

/// All that this player can try on the secrets of the packet of event `done`, or with 0 of the
/// draft.
[[nodiscard]] std::vector<age::Identity> held_for(const Folder& folder, Serial done);

}  // namespace mwif::keys
