#include "common/base/skim.h"

#include <charconv>

namespace mwif::codec {

std::string_view Skim::string() {
  const std::size_t end = take("\"") ? rest_.find('"') : std::string_view::npos;
  if (end == std::string_view::npos) {
    give_up();
    return {};
  }
  const std::string_view text = rest_.substr(0, end);
  rest_.remove_prefix(end + 1);
  return text;
}

std::int64_t Skim::integer() {
  // Any number of so few digits is within the parser's range.
  const std::string_view digits = rest_.substr(0, 15);
  std::int64_t value = 0;
  rest_.remove_prefix(static_cast<std::size_t>(
      std::from_chars(digits.begin(), digits.end(), value).ptr - digits.begin()));
  return value;
}

}  // namespace mwif::codec
