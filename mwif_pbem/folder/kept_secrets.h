#pragma once

// The secrets that go with the journal's events: the entries that this player lodged, and openings.

#include "common/journal/wire.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif::kept {

/// `lodged` is encrypted to this player. It does not replace what the event already has.
void add_lodged(Folder& folder, Serial serial, ByteView lodged);
/// The same for the event's openings.
void add_openings(Folder& folder, Serial serial, ByteView encrypted);
void replace_openings(Folder& folder, Serial serial, ByteView encrypted);
/// An opening that the server has released at the game's end.
void add_released(Folder& folder, const Opening& opening);

[[nodiscard]] std::vector<Opening> released(const Folder& folder);
/// All that were encrypted to this player.
[[nodiscard]] std::vector<Opening> own_openings(const Folder& folder);

/// Visits the secrets of each event from `first` on that has any, oldest first.
void each_deposit(const Folder& folder, Serial first,
                  const std::function<void(wire::Deposit)>& visit);

}  // namespace mwif::kept
