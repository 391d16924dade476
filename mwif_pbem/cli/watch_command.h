#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/settings/home.h"

namespace mwif::cli {

/// `fetch --watch`. Unlike other commands it prints as it goes, and holds the folder only while it
/// fetches.
void watch(const Home& home, const Options& options, News& news, Output& out);

}  // namespace mwif::cli
