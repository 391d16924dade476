#include "common/base/text.h"

#include <charconv>
#include <numeric>

#include "common/base/unicode.h"

namespace mwif {
namespace {

constexpr std::size_t longest_word_compared = 100;

bool is_white(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

bool is_lower_or_digit(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t above = row[j];
      row[j] = std::min({above + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = above;
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_white(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_white(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    }
  }
  return result;
}

std::string squeeze(std::string_view text) {
  std::string result;
  for (const char c : trim(text)) {
    if (!is_white(c)) {
      result += c;
    } else if (result.back() != ' ') {
      result += ' ';
    }
  }
  return result;
}

std::string fold(std::string_view text) {
  std::string result = lower_letters(text);
  std::erase_if(
      result, [](char c) { return !is_lower_or_digit(c) && static_cast<unsigned char>(c) < 0x80; });
  return result;
}

std::string slug(std::string_view text) {
  std::string words = lower(text);
  std::ranges::replace_if(words, [](char c) { return !is_lower_or_digit(c); }, ' ');
  return replace_all(squeeze(words), " ", "-");
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

Strings split(std::string_view text, std::string_view separators) {
  Strings pieces;
  while (true) {
    const std::size_t end =
        separators.size() == 1 ? text.find(separators.front()) : text.find_first_of(separators);
    pieces.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) {
      return pieces;
    }
    text.remove_prefix(end + 1);
  }
}

Strings split_list(std::string_view text, std::string_view separators) {
  Strings items;
  for (const std::string& piece : split(text, separators)) {
    if (!trim(piece).empty()) {
      items.emplace_back(trim(piece));
    }
  }
  return items;
}

std::string join(const Strings& items, std::string_view separator) {
  std::string result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    result.append(i == 0 ? "" : separator).append(items[i]);
  }
  return result;
}

std::string in_words(const Strings& items, std::string_view conjunction) {
  if (items.size() < 2) {
    return join(items);
  }
  return join({items.begin(), items.end() - 1}) + " " + std::string(conjunction) + " " +
         items.back();
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  const std::string plural = many.empty() ? std::string(one) + "s" : std::string(many);
  return std::to_string(count) + " " + (count == 1 ? std::string(one) : plural);
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::optional<int> parse_int(std::string_view text) {
  if (text.starts_with('+') && is_digits(text.substr(1))) {
    text.remove_prefix(1);
  }
  int value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

std::size_t slips_between(std::string_view typed, std::string_view meant) {
  const auto letters = [](std::string_view word) {
    std::string folded = fold(word.substr(0, longest_word_compared));
    // Without its first byte, an accented letter counts as one.
    std::erase_if(folded, [](char c) { return static_cast<unsigned char>(c) >= 0xC0; });
    return folded;
  };
  const std::string a = letters(typed);
  const std::string b = letters(meant);
  const std::size_t edits = edit_distance(a, b);
  return edits == 2 && std::ranges::is_permutation(a, b) ? 1 : edits;
}

std::string did_you_mean(std::string_view typed, const Strings& candidates) {
  const std::size_t length = fold(typed.substr(0, longest_word_compared)).size();
  std::size_t nearest = std::max<std::size_t>(1, (length + 1) / 3) + 1;
  std::string suggestion;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = slips_between(typed, candidate);
    if (distance < nearest) {
      nearest = distance;
      suggestion = " Did you mean " + candidate + "?";
    }
  }
  return suggestion;
}

}  // namespace mwif
