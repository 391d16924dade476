#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mwif {

using Strings = std::vector<std::string>;

template <class Range, class Value>
[[nodiscard]] bool contains(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

[[nodiscard]] inline bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

[[nodiscard]] std::string_view trim(std::string_view text);
/// Lower-cases ASCII letters and leaves all else alone.
[[nodiscard]] std::string lower(std::string_view text);
/// Trims, and turns each run of white space into one space.
[[nodiscard]] std::string squeeze(std::string_view text);
/// What two typed names must share to be the same: no case, spaces or ASCII punctuation.
[[nodiscard]] std::string fold(std::string_view text);
/// A lower-case ASCII word for a command line or file name: "Sep/Oct 1939" gives "sep-oct-1939".
[[nodiscard]] std::string slug(std::string_view text);
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from,
                                      std::string_view to);

/// The pieces between any of `separators`, empty ones included.
[[nodiscard]] Strings split(std::string_view text, std::string_view separators);
/// The same, trimmed and without the empty ones.
[[nodiscard]] Strings split_list(std::string_view text, std::string_view separators = ",;");
[[nodiscard]] std::string join(const Strings& items, std::string_view separator = ", ");
/// "Anna, Boris and Chen".
[[nodiscard]] std::string in_words(const Strings& items, std::string_view conjunction = "and");
/// "1 entry", "2 entries". The plural defaults to `one` with an s.
[[nodiscard]] std::string counted(std::size_t count, std::string_view one,
                                  std::string_view many = {});

[[nodiscard]] bool is_digits(std::string_view text);
/// A whole decimal number with an optional sign, or nothing.
[[nodiscard]] std::optional<int> parse_int(std::string_view text);

/// How many letters must be added, dropped or changed, or 1 for two that are swapped. The words
/// are compared folded.
[[nodiscard]] std::size_t slips_between(std::string_view typed, std::string_view meant);

/// " Did you mean X?" for the candidate nearest to `typed`, or "" where none is near.
[[nodiscard]] std::string did_you_mean(std::string_view typed, const Strings& candidates);

}  // namespace mwif
