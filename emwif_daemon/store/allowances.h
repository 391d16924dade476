#pragma once

// What each client has used of its limits for a day. They are stored, so that they hold across
// restarts and for all daemons together.

#include <chrono>

#include "common/base/time.h"
#include "emwif_daemon/store/database.h"

namespace mwif::server::allowances {

/// `per_day` can be used at once, and come back evenly over a day. Uses `cost` of them. If there
/// are too few it uses none, and returns how long until there are enough.
[[nodiscard]] std::optional<std::chrono::seconds> take(const Database& database,
                                                       const std::string& name, int per_day,
                                                       int cost, Time now);

}  // namespace mwif::server::allowances
