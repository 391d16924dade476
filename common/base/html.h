#pragma once

#include <string>
#include <string_view>

namespace mwif {

/// `text` as the content of an element or of a quoted attribute. It is also made `printable`.
[[nodiscard]] std::string html(std::string_view text);

}  // namespace mwif
