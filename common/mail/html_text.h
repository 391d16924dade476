#pragma once

#include <string>
#include <string_view>

namespace mwif::mail {

/// The words of an HTML part, as libxml2 reads it. Every element but those within a line, such as
/// <b>, parts them by a line feed.
[[nodiscard]] std::string html_text(std::string_view html);

/// The first tag that could hide text, or show more than `html_text` gives, or the first fault that
/// a mail program could mend in another way. "" where there is neither.
[[nodiscard]] std::string doubtful_tag(std::string_view html);

}  // namespace mwif::mail
