#pragma once

// `games`, `start` and `leave`.

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

void list_games(const Home& home, const Options& options, Output& out);
void run_start(Session& session, const Options& options, Output& out);
void run_leave(Session& session, const Options& options, Output& out);

}  // namespace mwif::cli
