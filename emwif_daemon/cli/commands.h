#pragma once

// The operator's commands.

#include "emwif_daemon/cli/config.h"

namespace mwif::server {

struct Arguments {
  std::string word;  ///< The file, address or target.
  int days = 30;     ///< For which a game must have been over, to be archived.
  bool json = false;
  bool delete_games = false;
};

/// Any but `serve`.
void run_command(const std::string& name, const Config& config, const Arguments& arguments);

}  // namespace mwif::server
