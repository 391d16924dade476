#pragma once

// What one entry does to the board. It checks that the log agrees with itself, and knows none of
// the game's rules, unless the game has a referee.

#include "mwif_pbem/record_log/board.h"
#include "mwif_pbem/record_log/entry.h"

namespace mwif {

/// The codes of the errors about an entry that does not fit the board.
inline constexpr const char* inconsistent = "inconsistent";
inline constexpr const char* wrong_side = "wrong-side";

/// Applies a tidy entry that a player of `side` wrote. If it is refused, `changes` holds what it
/// had done by then.
void apply_entry(const Vocabulary& words, const Entry& entry, const std::string& side, Board& board,
                 Changes& changes);

/// The units and task forces that an entry names.
[[nodiscard]] Strings pieces_in(const Catalog& catalog, const Entry& entry);

}  // namespace mwif
