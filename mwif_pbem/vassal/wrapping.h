#pragma once

// The ways in which VASSAL's releases store the text in the member `savedGame`.

#include "mwif_pbem/vassal/stream.h"

namespace mwif::vassal {

enum class Wrapping : std::uint8_t {
  plain,   ///< Very old releases.
  hex,     ///< Up to 3.7: "!VCSK", a key, and each byte XOR the key, all in hex.
  masked,  ///< The betas of 3.8: "!VOBS", a key, and each byte XOR the key.
  xz,      ///< 3.8.
};

constexpr std::array<std::string_view, 4> names(Wrapping /*tag*/) {
  return {"plain", "hex", "masked", "xz"};
}

struct Unwrapped {
  Wrapping wrapping{};
  Source text;
};

/// Whether a member that starts so is anything but plain.
[[nodiscard]] bool is_wrapped(ByteView start);

[[nodiscard]] Unwrapped unwrap(Source member);

/// Starts a member in `member`, and returns the sink for its text. Not for XZ, since a file that
/// has it is small already, and is never packed.
[[nodiscard]] Sink wrap(Wrapping wrapping, Sink member);

}  // namespace mwif::vassal
