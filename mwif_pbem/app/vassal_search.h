#pragma once

#include "common/platform/files.h"

namespace mwif::app {

/// The VASSAL that opens .vlog files on Windows, or else the newest in a usual folder, or else an
/// empty path. It is looked for each time, since each new version has a folder of its own.
[[nodiscard]] Path find_vassal();

}  // namespace mwif::app
