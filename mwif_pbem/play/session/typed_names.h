#pragma once

// What a player means by a word that they have typed. Each refuses a word that means nothing here,
// and says what would.

#include "mwif_pbem/folder/folder.h"

namespace mwif {

/// By name, first name, seat, power or address.
[[nodiscard]] Seat seat_named(const Folder& folder, const std::string& typed);

/// By number from 1, or by date.
[[nodiscard]] int turn_named(const Folder& folder, const std::string& typed);

/// "E12" or "12".
[[nodiscard]] std::int64_t entry_named(const std::string& typed);

/// A unit by number or name, or a task force.
[[nodiscard]] std::string piece_named(const Folder& folder, const std::string& typed);

}  // namespace mwif
