#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

void run_plan(Session& session, const Options& options, Output& out);

}  // namespace mwif::cli
