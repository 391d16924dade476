#pragma once

#include <string>
#include <string_view>

namespace mwif::mail {

/// The words of an HTML part: no tags, and character references spelt out. It is good enough to
/// compare a mail program's HTML copy of a text with the original, and is no HTML parser.
[[nodiscard]] std::string html_text(std::string_view html);

/// The first tag that could hide text, or show more than `html_text` gives. "" where none could.
[[nodiscard]] std::string doubtful_tag(std::string_view html);

}  // namespace mwif::mail
