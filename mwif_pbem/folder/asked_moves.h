// The moves that have come with another player's live question, until their phase is over.
#pragma once

#include <optional>

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif::asked_moves {

/// Stores a checked draft, unless the folder has one that is as long. Returns whether it has.
bool keep(Folder& folder, const Packet& draft);
/// The longest that has come, while a question of its author's is open. It ends with an ask.
[[nodiscard]] std::optional<Packet> newest(const Folder& folder);

}  // namespace mwif::asked_moves
