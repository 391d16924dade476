#pragma once

#include <functional>

#include "common/base/time.h"
#include "common/platform/files.h"

namespace mwif {

[[nodiscard]] Time now();

/// The user's XDG folders: ~/.config and ~/.local/share unless the environment moves them.
[[nodiscard]] Path config_folder();
[[nodiscard]] Path data_folder();

/// Holds back SIGINT and SIGTERM in this thread and in all that it starts later, and ignores
/// SIGPIPE. Returns a function that waits for one of the two.
[[nodiscard]] std::function<void()> catch_stop_signals();

}  // namespace mwif
