#pragma once

// Bech32 (BIP 173) for 32-byte keys, in lower case. age writes its keys this way.

#include <optional>
#include <string>
#include <string_view>

#include "common/base/bytes.h"

namespace mwif {

[[nodiscard]] std::string to_bech32(std::string_view prefix, const Digest& key);
/// Nothing unless `text` is just what `to_bech32` writes for some key.
[[nodiscard]] std::optional<Digest> from_bech32(std::string_view prefix, std::string_view text);

}  // namespace mwif
