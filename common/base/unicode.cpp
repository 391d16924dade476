#include "common/base/unicode.h"

#include <fmt/core.h>

#include <array>

#include "common/base/error.h"
#include "common/base/text.h"

namespace mwif {
namespace {

constexpr std::string_view replacement = "\xEF\xBF\xBD";

struct CodePoint {
  char32_t value = 0;
  std::size_t length = 0;  ///< 0 where the bytes are not UTF-8.
};

CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    return {lead, 1};
  }
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
    return {};
  }
  char32_t value = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xC0U) != 0x80) {
      return {};
    }
    value = (value << 6U) | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < least.at(length) || value > 0x10FFFF || surrogate) {
    return {};
  }
  return {value, length};
}

bool is_unprintable(char32_t c) {
  const bool control = (c < 0x20 && c != '\n') || (c >= 0x7F && c < 0xA0);
  const bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
                        c == 0x200E || c == 0x200F || c == 0x061C;
  const bool hides = c == 0x200B || c == 0x2060 || c == 0xFEFF;
  return control || reorders || hides;
}

char32_t lower_letter(char32_t c) {
  const auto in = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if ((in(0xC0, 0xDE) && c != 0xD7) || in(0x391, 0x3A9) || in(0x410, 0x42F)) {
    return c + 0x20;
  }
  if (in(0x400, 0x40F)) {
    return c + 0x50;
  }
  const bool capital = c % 2 == 0 ? in(0x100, 0x12F) || in(0x132, 0x137) || in(0x14A, 0x177)
                                  : in(0x139, 0x148) || in(0x179, 0x17E);
  return capital ? c + 1 : c;
}

std::string rewrite(std::string_view text, bool escape) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto [value, length] = first_code_point(text);
    if (length == 0) {
      result += replacement;
    } else if (escape && is_unprintable(value)) {
      result += fmt::format("\\u{{{:x}}}", static_cast<unsigned>(value));
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = first_code_point(text).length;
    if (length == 0) {
      return false;
    }
    text.remove_prefix(length);
  }
  return true;
}

std::string lower_letters(std::string_view text) {
  std::string result = lower(text);
  for (std::size_t at = 0; at < result.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) < 0x80) {
      continue;
    }
    if (const auto [value, length] = first_code_point(text.substr(at)); length == 2) {
      const char32_t small = lower_letter(value);
      result[at] = static_cast<char>(0xC0U | (small >> 6U));
      result[at + 1] = static_cast<char>(0x80U | (small & 0x3FU));
    }
  }
  return result;
}

std::string valid_utf8(std::string_view text) { return rewrite(text, false); }

std::string printable(std::string_view text) { return rewrite(text, true); }

std::string in_quotes(std::string_view text) {
  constexpr std::size_t shown = 80;
  return fmt::format("\"{}{}\"", replace_all(printable(text.substr(0, shown)), "\n", "\\n"),
                     text.size() > shown ? "..." : "");
}

void check_label(std::string_view what, std::string_view text, std::size_t max_bytes) {
  if (text.empty()) {
    refuse("bad-text", fmt::format("{} is empty", what));
  }
  if (text.size() > max_bytes) {
    refuse("bad-text", fmt::format("{} is longer than {} bytes", what, max_bytes));
  }
  if (printable(text) != text || squeeze(text) != text) {
    refuse("bad-text", fmt::format("{} must be one line of plain text, with single spaces: {}",
                                   what, in_quotes(text)));
  }
}

}  // namespace mwif
