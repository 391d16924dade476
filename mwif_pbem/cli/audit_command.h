#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {

void audit_folder(Session& session, const Options& options, Output& out);
/// It needs no identity and no folder. `server_key` is what the file's charter must pin, if given.
void audit_file(const Path& file, const std::optional<PublicKey>& server_key, News& news,
                Output& out);

/// Once the game is over, fetches what the server releases. Where that fails, it leaves a notice.
void uncover_if_over(Session& session);

}  // namespace mwif::cli
