#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"

namespace mwif::cli {

/// Runs one command. A failure is thrown, or added to `news.problems`.
void run(const Options& options, News& news, Output& out);

}  // namespace mwif::cli
