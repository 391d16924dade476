#pragma once

// The optional set-up file, which names a game's units and hexes and says where units start.

#include "mwif_pbem/record_log/board.h"
#include "mwif_pbem/record_log/values.h"

namespace mwif {

struct Units {
  Board board;
  Names names;

  /// Reads the form that a charter holds, and refuses any other.
  [[nodiscard]] static Units parse(std::string_view text);
};

/// The form that a charter holds, from a file's decoded `text`. Every error names its line.
[[nodiscard]] std::string read_units_file(const Vocabulary& words, std::string_view text,
                                          const std::string& file, Strings& notices);

}  // namespace mwif
