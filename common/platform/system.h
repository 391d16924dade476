#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/base/time.h"

namespace mwif {

[[nodiscard]] Time now();

/// Nothing where the variable is unset or empty.
[[nodiscard]] std::optional<std::string> environment(const char* name);

/// Holds back SIGINT and SIGTERM in this thread and in all that it starts later, and ignores
/// SIGPIPE. Returns a function that waits for one of the two.
[[nodiscard]] std::function<void()> catch_stop_signals();

}  // namespace mwif
