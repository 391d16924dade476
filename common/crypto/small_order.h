#pragma once

// Keys for which anyone can sign, or decrypt.

#include "common/base/bytes.h"

namespace mwif {

enum class Curve : std::uint8_t { ed25519, x25519 };

/// Whether the point's order is 1, 2, 4 or 8, in any of its spellings.
[[nodiscard]] bool has_small_order(const Digest& point, Curve curve);

}  // namespace mwif
