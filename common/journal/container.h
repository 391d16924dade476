#pragma once

// The length-prefixed container inside every email.

#include <vector>

#include "common/base/bytes.h"

namespace mwif {

struct Part {
  std::string kind;
  std::string name;
  Bytes content;
};

using Parts = std::vector<Part>;

inline constexpr std::string_view container_magic = "mwif-bundle ";

/// The container, compressed.
[[nodiscard]] Bytes pack(const Parts& parts);

/// Refuses anything that `pack` would not write, apart from the level of compression.
[[nodiscard]] Parts unpack(ByteView compressed);

/// A hash over every part's kind, name and content, in order.
[[nodiscard]] Digest hash_parts(const Parts& parts);

}  // namespace mwif
