#pragma once

// A second `undo` takes back more, and a second `done` finishes the next phase. A player whose
// command was cut short cannot know whether it had taken place, and is told to run it again. So the
// folder holds a note of such a command, in the file `unreported`, until its result is printed.

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

/// Calls `run`, unless this repeats a command that took place and never said so. Then it does only
/// what was left undone. `out` keeps the session, and so the folder's lock, until it has printed.
void run_once(const std::shared_ptr<Session>& session, Use use, const Options& options, Output& out,
              const std::function<void()>& run);

}  // namespace mwif::cli
