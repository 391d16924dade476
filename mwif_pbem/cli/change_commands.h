#pragma once

// `dispute`, `propose`, `consent` and `address`.

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

void run_dispute(Session& session, const Options& options, Output& out);
void run_propose(const Home& home, Session& session, const Options& options, Output& out);
void run_consent(Session& session, const Options& options, Output& out);
void run_address(const Home& home, Session& session, const Options& options, Output& out);

}  // namespace mwif::cli
