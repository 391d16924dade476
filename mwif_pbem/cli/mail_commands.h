#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/mail/fetch.h"

namespace mwif::cli {

void run_fetch(const Home& home, Session& session, const Options& options, Output& out);
void run_receive(Session& session, const Options& options, Output& out);
void run_send(const Home& home, Session& session, const Options& options, Output& out);
void run_resend(const Home& home, Session& session, const Options& options, Output& out);

/// Where sending is what was asked for, its failure is the command's.
void fail_if_unsent(News& news);

void show_fetched(const Folder& folder, const Fetched& fetched, Output& out);

}  // namespace mwif::cli
