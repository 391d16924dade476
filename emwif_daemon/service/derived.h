#pragma once

// The server's own openings. Their salts follow from its secret and the request, so a server that
// is put back to an old copy can work them out again.

#include "common/journal/event.h"

namespace mwif::server::derived {

[[nodiscard]] Opening result(const Digest& secret, const Request& request, const Result& result);

/// For a `pool` request: a salt for each chit that enters.
[[nodiscard]] Opening salts(const Digest& secret, const Request& request);

/// For a rewind or a move: the seed from which the pools are dealt anew.
[[nodiscard]] Opening seed(const Digest& secret, const Request& request);

}  // namespace mwif::server::derived
