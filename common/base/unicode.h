#pragma once

#include <string>
#include <string_view>

namespace mwif {

[[nodiscard]] bool is_utf8(std::string_view text);

/// `text` with U+FFFD in place of each byte that is not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// Lower-cases the letters of ASCII, Latin-1, Latin Extended-A, and basic Greek and Cyrillic. The
/// ranges are fixed, since the server and every player must agree on them for years.
[[nodiscard]] std::string lower_letters(std::string_view text);

/// `text` made safe for a terminal. Control characters other than the line feed, and those that
/// reorder or hide text, are written as \u{1b}.
[[nodiscard]] std::string printable(std::string_view text);

/// Someone's text inside a message: quoted, on one line, and cut short if long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Refuses `text` unless it is one printable, single-spaced line of 1 to `max_bytes` bytes.
/// `what` names it in the error: "a player's name".
void check_label(std::string_view what, std::string_view text, std::size_t max_bytes);

}  // namespace mwif
