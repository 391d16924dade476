#pragma once

// `init` and `key`.

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/settings/home.h"

namespace mwif::cli {

void run_init(const Home& home, const Options& options, Output& out);
void run_key(const Home& home, const Options& options, Output& out);

}  // namespace mwif::cli
