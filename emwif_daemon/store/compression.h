#pragma once

// The store's documents as zlib data, with a preset dictionary. An empty text stays empty.

#include "common/base/bytes.h"

namespace mwif::server {

/// `context` is text that the document is likely to repeat. `inflated` needs the same.
[[nodiscard]] Bytes deflated(ByteView text, ByteView context = {});
/// Refuses damage, with the code "storage".
[[nodiscard]] Bytes inflated(ByteView stored, ByteView context = {});

/// The context of an event: two other columns of its row.
[[nodiscard]] inline std::string event_context(std::string_view game, ByteView request) {
  return std::string(game) + to_hex(request);
}

}  // namespace mwif::server
