#pragma once

#include "mwif_pbem/api/client.h"

namespace mwif::rpc {

/// Serves JSON-RPC on the standard input and output, one message a line, until the input ends.
/// Returns false where a message could not be written.
[[nodiscard]] bool serve_pipe(const api::Settings& defaults);

}  // namespace mwif::rpc
