#pragma once

#include <string>

namespace mwif::test {

/// The document that headless Chromium makes of a page, once any script in it has run.
[[nodiscard]] std::string page_in_chromium(const std::string& url);

}  // namespace mwif::test
