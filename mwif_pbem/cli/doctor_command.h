#pragma once

#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/settings/home.h"

namespace mwif::cli {

void run_doctor(const Home& home, const Path& folder, Output& out);

}  // namespace mwif::cli
