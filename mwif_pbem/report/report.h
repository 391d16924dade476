#pragma once

#include "common/charts/tally.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/record_log/processor.h"

namespace mwif {

/// The shared log in the published format. Players who have read the same mail get the same bytes.
[[nodiscard]] std::string log_as_csv(const Folder& folder);

/// The after-action report of the shared log: one HTML page with no script and no outside asset.
[[nodiscard]] std::string report_as_html(const Folder& folder);

/// Counts the dice of a line that is a referee's roll, each for the side that it was rolled for.
void count_refereed_dice(const Ruleset& ruleset, const ProcessedLine& line, DiceTallies& tallies);

}  // namespace mwif
