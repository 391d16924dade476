#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

void run_pool(Session& session, const Options& options, Output& out);
void list_secrets(Session& session, const Options& options, Output& out);
void disclose(Session& session, const Options& options, Output& out);

}  // namespace mwif::cli
