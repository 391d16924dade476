#pragma once

// The log and the board in plain words.

#include "mwif_pbem/record_log/board.h"
#include "mwif_pbem/record_log/entry.h"

namespace mwif {

/// A catalog's `phrase`, filled from the entry. `who` is its actor unless given.
[[nodiscard]] std::string filled(const Vocabulary& words, std::string_view phrase,
                                 const Entry& entry, const std::string& who = {});

/// "Germany moves U199 from H2010 to H2011". `board` knows whose the unit is.
[[nodiscard]] std::string plain_words(const Vocabulary& words, const Entry& entry,
                                      const Board& board, const std::string& author);

/// "H2010, disrupted", or "North Sea, in TF1".
[[nodiscard]] std::string whereabouts(const Vocabulary& words, const Board& board,
                                      const Piece& piece);

/// By side and owner, and then by number. They point into `board`.
[[nodiscard]] std::vector<const Piece*> in_order(const Board& board);

/// A line for each piece and fact that `changes` leave different: "U199: H2010 -> H2011".
[[nodiscard]] Strings changes_in_words(const Vocabulary& words, const Changes& changes,
                                       bool backwards);

}  // namespace mwif
