#pragma once

#include "common/platform/system.h"

namespace mwif::app {

/// Where the app keeps its files.
struct Places {
  /// An empty `given` means the user's folders.
  explicit Places(const Path& given)
      : home(given.empty() ? given : std::filesystem::absolute(given).lexically_normal()),
        own((home.empty() ? data_folder() / "mwif-pbem" : home) / "app"),
        games(home.empty() ? path_from({}, "~/Wargames") : home / "games") {}

  Path home;
  Path own;
  Path games;  ///< It is not hidden, since players find their saves there from VASSAL.
};

}  // namespace mwif::app
