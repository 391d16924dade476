#pragma once

// The commands that look back through the record log.

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

void show_log(Session& session, const Options& options, Output& out);
void show_board(Session& session, const Options& options, Output& out);
void show_replay(Session& session, const Options& options, Output& out);
void show_codes(Session& session, const Options& options, Output& out);
void save(Session& session, const Options& options, Output& out);
void export_files(Session& session, const Options& options, Output& out);

}  // namespace mwif::cli
