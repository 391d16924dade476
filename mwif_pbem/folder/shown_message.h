#pragma once

#include <string>
#include <vector>

#include "common/base/text.h"
#include "common/base/time.h"
#include "common/platform/files.h"

namespace mwif {

/// What one player has said to others.
struct ShownMessage {
  std::string from;
  std::string to;  ///< "all", "side", or the readers' names.
  Strings readers;
  std::string text;
  Time time;
  std::vector<Path> files;
  bool own = false;
  bool to_all = false;
  std::string phase;  ///< For a note that came with moves: their place in the log.
};

}  // namespace mwif
