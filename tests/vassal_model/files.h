#pragma once

// Writes files in VASSAL's formats, with none of the product's code but its ZIP writer.

#include <map>

#include "common/base/text.h"
#include "mwif_pbem/vassal/wrapping.h"

namespace mwif::test {

struct Origin {
  std::string module = "World at War";
  std::string version = "1.0";
  std::string vassal = "3.7.12";
};

/// A list as VASSAL writes one.
[[nodiscard]] std::string sequence(const Strings& tokens, char delimiter);

/// The member `savedGame` for a text.
[[nodiscard]] Bytes wrapped(ByteView text, vassal::Wrapping wrapping);

[[nodiscard]] Bytes zip_of(const std::vector<std::pair<std::string, Bytes>>& members);

/// A .vsav or .vlog.
[[nodiscard]] Bytes vassal_file(ByteView text, const Origin& origin = {},
                                vassal::Wrapping wrapping = vassal::Wrapping::hex);

/// The text in a member that starts with "!VCSK".
[[nodiscard]] Bytes text_in_hex(ByteView member);

/// An XZ stream of so many copies of `piece`.
[[nodiscard]] Bytes xz_of(ByteView piece, std::size_t times = 1);

}  // namespace mwif::test
