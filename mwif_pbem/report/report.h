#pragma once

#include "common/base/streams.h"
#include "common/charts/tally.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/record_log/processor.h"

namespace mwif {

/// The shared log in the published format. Players who have read the same mail get the same bytes.
[[nodiscard]] std::string log_as_csv(const Folder& folder);
void write_log_as_csv(const Folder& folder, const ByteSink& sink);
/// Every copy of this game's log starts with it.
[[nodiscard]] std::string first_line_of_csv(const Folder& folder);

/// The after-action report of the shared log: one HTML page with no script and no outside asset.
[[nodiscard]] std::string report_as_html(const Folder& folder);
void write_report_as_html(const Folder& folder, const ByteSink& sink);
inline constexpr std::string_view report_start =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta name=\"generator\" content=\"mwif-pbem\">";

/// Counts the dice of a line that is a referee's roll, each for the side that it was rolled for.
void count_refereed_dice(const Ruleset& ruleset, const ProcessedLine& line, DiceTallies& tallies);

}  // namespace mwif
