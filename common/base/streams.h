#pragma once

// Bytes that are passed on a piece at a time, since there can be too many to hold.

#include <functional>

#include "common/base/bytes.h"

namespace mwif {

using ByteSink = std::function<void(ByteView)>;
/// Gives all its bytes to a sink.
using ByteSource = std::function<void(const ByteSink&)>;

[[nodiscard]] inline Bytes all_from(const ByteSource& source) {
  Bytes all;
  source([&](ByteView piece) { all += piece; });
  return all;
}

}  // namespace mwif
