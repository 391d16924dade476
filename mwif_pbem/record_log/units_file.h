#pragma once

// The optional set-up file, which names a game's units and hexes and says where units start.

#include "mwif_pbem/record_log/units.h"

namespace mwif {

struct SetUpRow {
  UnitRow unit;
  std::string place;  ///< Where it stands in the file.
};

/// The rows of a file's decoded `text`. Every error names its line.
[[nodiscard]] std::vector<SetUpRow> read_set_up(const Vocabulary& words, std::string_view text,
                                                const std::string& file, Strings& notices);

}  // namespace mwif
