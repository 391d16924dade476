#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

void run_orders(Session& session, const Options& options, Output& out);

/// On a terminal, before a player hands over after their moves. Refuses where they want to change
/// their orders first.
void offer_review(const Folder& folder);

}  // namespace mwif::cli
