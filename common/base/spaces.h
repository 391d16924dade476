#pragma once

#include <string>
#include <string_view>

#include "common/base/text.h"

namespace mwif {

/// `text` with a plain space for each no-break one. Web pages and word processors put those into
/// what people copy, and a Mac types one for Option and Space.
[[nodiscard]] inline std::string plain_spaces(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "\u00A0", " "), "\u2007", " "), "\u202F", " ");
}

}  // namespace mwif
