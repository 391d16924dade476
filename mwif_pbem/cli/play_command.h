#pragma once

// `play`, and the map of a refereed game.

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

void run_play(Session& session, const Options& options, Output& out);
/// What an earlier `play` would have said, had it not been cut short.
void repeat_answer(const Folder& folder, Output& out);
/// As this player sees it.
void show_map(const Folder& folder, const Board& board, const Options& options, Output& out);

}  // namespace mwif::cli
