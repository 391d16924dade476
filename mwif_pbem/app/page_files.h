#pragma once

// The page, as the build has bundled it from mwif_pbem/page/.

#include <string_view>

namespace mwif::app {

[[nodiscard]] std::string_view page_html();
[[nodiscard]] std::string_view page_script();
[[nodiscard]] std::string_view page_style();
[[nodiscard]] std::string_view page_icon();

}  // namespace mwif::app
