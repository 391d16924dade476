#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/settings/home.h"

namespace mwif::cli {

/// Runs a command that works in a game's folder.
void run_in_game(const Home& home, const Options& options, News& news, Output& out);

}  // namespace mwif::cli
