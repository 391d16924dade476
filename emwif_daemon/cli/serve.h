#pragma once

#include "emwif_daemon/cli/config.h"

namespace mwif::server {

/// Serves until SIGINT or SIGTERM.
void serve(const Config& config);

}  // namespace mwif::server
