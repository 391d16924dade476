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

/// The format of an email or a file of evidence in which some packet names a packed VASSAL file.
inline constexpr int packed_format = 2;

/// The container, compressed. An email states its format in its letter, where that is signed.
[[nodiscard]] Bytes pack(const Parts& parts, int format = 1);

/// Refuses anything that `pack` would not write, apart from the level of compression.
[[nodiscard]] Parts unpack(ByteView compressed);

/// A hash over every part's kind, name and content, in order.
[[nodiscard]] Digest hash_parts(const Parts& parts);

}  // namespace mwif
