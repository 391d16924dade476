#pragma once

#include "emwif_daemon/cli/config.h"

namespace mwif::server {

/// Serves until SIGINT or SIGTERM.
void serve(const Config& config);

/// Sends one email the way that results go.
void test_mail(const Config& config, const std::string& address);

void print_key(const Config& config);

}  // namespace mwif::server
