#pragma once

// The operator's commands.

#include "emwif_daemon/cli/config.h"

namespace mwif::server {

struct Arguments {
  std::string word;  ///< The file, address or target.
  bool json = false;
  bool delete_games = false;
};

/// Any but `serve`.
void run_command(const std::string& name, const Config& config, const Arguments& arguments);

}  // namespace mwif::server
