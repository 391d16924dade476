#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/settings/home.h"

namespace mwif::cli {

/// `rules check` and `rules show`, on a file or on the folder's game.
void run_rules(const Home& home, const Options& options, News& news, Output& out);

}  // namespace mwif::cli
