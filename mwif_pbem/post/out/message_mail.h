#pragma once

#include <map>

#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/folder/stored_messages.h"

namespace mwif::outbox {

/// The other players who have joined, and are not removed.
[[nodiscard]] Seats table_of(const Folder& folder);

/// Stores this player's message, and puts its email into the tray, encrypted to just its readers.
/// Does nothing where the folder has one with that nonce.
void write_message(Folder& folder, const PlayerMessage& message, std::map<Digest, Bytes> files,
                   News& news);

}  // namespace mwif::outbox
