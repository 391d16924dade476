#pragma once

// Bech32 (BIP 173) in lower case, and of any length. age writes its keys this way.

#include <optional>
#include <string>
#include <string_view>

#include "common/base/bytes.h"

namespace mwif {

[[nodiscard]] std::string to_bech32(std::string_view prefix, const Digest& key);
/// Nothing unless `text` is just what `to_bech32` writes for some key.
[[nodiscard]] std::optional<Digest> from_bech32(std::string_view prefix, std::string_view text);

/// The same two for any bytes.
[[nodiscard]] std::string bytes_to_bech32(std::string_view prefix, ByteView bytes);
[[nodiscard]] std::optional<Bytes> bytes_from_bech32(std::string_view prefix,
                                                     std::string_view text);

}  // namespace mwif
