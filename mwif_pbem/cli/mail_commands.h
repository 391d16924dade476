#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/fetching.h"

namespace mwif::cli {

void run_fetch(const Home& home, Session& session, const Options& options, Output& out);
void run_receive(Session& session, const Options& options, Output& out);
void run_send(const Home& home, Session& session, const Options& options, Output& out);
void run_resend(const Home& home, Session& session, const Options& options, Output& out);

void show_fetched(const Folder& folder, const Fetched& fetched, Output& out);

}  // namespace mwif::cli
