#pragma once

#include "mwif_pbem/game/folder.h"

namespace mwif {

/// The shared log in the published format. Players who have read the same mail get the same bytes.
[[nodiscard]] std::string log_as_csv(const Folder& folder);

/// The after-action report of the shared log: one HTML page with no script and no outside asset.
[[nodiscard]] std::string report_as_html(const Folder& folder);

}  // namespace mwif
