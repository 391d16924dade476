#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/play/turn/draft_entries.h"

namespace mwif::cli {

/// The entries that were typed, or all of --file.
[[nodiscard]] WrittenEntries entries_in(Session& session, const Options& options);

}  // namespace mwif::cli
