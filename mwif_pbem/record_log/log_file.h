#pragma once

// Entries as a player or a game wrote them down.

#include "mwif_pbem/record_log/entry.h"
#include "mwif_pbem/record_log/rows.h"

namespace mwif {

struct WrittenEntry {
  TypedEntry typed;
  std::string place;  ///< Where it stands, for errors.
};

using WrittenEntries = std::vector<WrittenEntry>;

/// Entries from a command line.
[[nodiscard]] WrittenEntries read_entries(const Vocabulary& words, const Strings& lines);

/// The entries of a file's decoded `text`. A title and a header row are skipped, with a notice.
/// Any other row that is no entry is refused, with its line.
[[nodiscard]] WrittenEntries read_log_file(const Vocabulary& words, std::string_view text,
                                           const std::string& file, Strings& notices);

}  // namespace mwif
