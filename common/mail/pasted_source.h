#pragma once

// An email's source as it comes out of a web page, a chat or a text editor.

#include <optional>

#include "common/base/bytes.h"
#include "common/base/limits.h"

namespace mwif::mail {

/// How far into a file its email's headers must end.
inline constexpr std::size_t source_head_bytes = 64 * limits::kib;

struct PastedSource {
  std::string above;  ///< What stood before the headers, such as Gmail's summary. Nobody signed it.
  Bytes source;
};

/// Whether the headers of an email that can have an attachment stand near the start of `bytes`.
[[nodiscard]] bool holds_source(ByteView bytes);

/// Undoes what copying has done to a source. Nothing where `bytes` holds none, or needs no mending.
[[nodiscard]] std::optional<PastedSource> mend_source(ByteView bytes);

}  // namespace mwif::mail
