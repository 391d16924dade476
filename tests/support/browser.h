#pragma once

#include <map>

#include "common/base/text.h"

namespace mwif::test {

/// The document that headless Chromium makes of a page, once any script in it has run.
[[nodiscard]] std::string page_in_chromium(const std::string& url);

/// Takes browse.py's actions. Returns the text of each page that it shows, by name.
[[nodiscard]] std::map<std::string, std::string> browse(const Strings& actions);

}  // namespace mwif::test
