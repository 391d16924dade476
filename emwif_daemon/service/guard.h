#pragma once

#include <functional>

#include "common/journal/state.h"

namespace mwif::server {

/// A request that has lost a race comes round as a `retry`.
enum class Origin : std::uint8_t { request, retry, handback };

/// Is called before a game's store grows past `bytes`, and can stop that by throwing.
using Guard =
    std::function<void(const Terms& terms, const State& before, std::int64_t bytes, Origin origin)>;

}  // namespace mwif::server
