#pragma once

#include <functional>

#include "common/journal/state.h"

namespace mwif::server {

enum class Origin : std::uint8_t { request, handback };

/// Is called before a game's store grows, and can stop that by throwing.
using Guard = std::function<void(const Terms& terms, const State& before, Origin origin)>;

}  // namespace mwif::server
