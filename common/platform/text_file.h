#pragma once

#include <string>

#include "common/platform/files.h"

namespace mwif {

/// Text as people save it (UTF-8 or UTF-16, with or without a byte order mark, or Windows-1252,
/// with any line ending) as UTF-8 with line feeds. No-break spaces become plain ones.
[[nodiscard]] std::string decode_text(ByteView bytes);

[[nodiscard]] std::string read_text_file(const Path& path);

}  // namespace mwif
