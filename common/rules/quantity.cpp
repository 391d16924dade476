#include "common/rules/quantity.h"

namespace mwif {
namespace {

constexpr std::size_t whole_digits = 6;
constexpr std::size_t places = 3;
constexpr std::int64_t unit = 1000;

std::optional<std::int64_t> thousandths(std::string_view text) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
  const Strings parts = split(text, ".");
  if (parts.size() > 2 || !std::ranges::all_of(parts, is_digits) ||
      parts.front().size() > whole_digits || (parts.size() == 2 && parts.back().size() > places)) {
    return std::nullopt;
  }
  std::string fraction = parts.size() == 2 ? parts.back() : "";
  fraction.resize(places, '0');
  const std::int64_t value =
      (parse_int(parts.front()).value() * unit) + parse_int(fraction).value();
  return negative ? -value : value;
}

/// The letter of "h0912" or "u5" and its number. A bare number has no letter.
std::optional<std::pair<std::string, int>> as_id(std::string_view text) {
  const std::string word = lower(text);
  const std::size_t letters = word.starts_with('h') || word.starts_with('u') ? 1 : 0;
  const auto number =
      is_digits(word.substr(letters)) ? parse_int(word.substr(letters)) : std::nullopt;
  return number ? std::optional(std::pair(word.substr(0, letters), *number)) : std::nullopt;
}

}  // namespace

std::optional<Quantity> Quantity::parse(std::string_view text) {
  const Strings sides = split(text, ":");
  const auto top = thousandths(trim(sides.front()));
  const auto bottom = sides.size() == 2 ? thousandths(trim(sides.back())) : unit;
  if (sides.size() > 2 || !top || bottom.value_or(0) <= 0) {
    return std::nullopt;
  }
  return Quantity{*top, *bottom};
}

bool same_value(std::string_view a, std::string_view b) {
  const auto first = Quantity::parse(a);
  const auto second = Quantity::parse(b);
  if (first && second) {
    return *first == *second;
  }
  if (const auto left = as_id(a), right = as_id(b); left && right) {
    return left->second == right->second &&
           (left->first == right->first || left->first.empty() || right->first.empty());
  }
  return !first && !second && fold(a) == fold(b);
}

std::string Option::tidied(std::string_view typed) {
  return replace_all(replace_all(squeeze(typed), " =", "="), "= ", "=");
}

Option Option::parse(std::string_view text) {
  Option option;
  Strings words;
  for (const std::string& word : split_list(text, " ")) {
    if (const std::size_t equals = word.find('='); equals == std::string::npos) {
      words.push_back(word);
    } else {
      option.attributes.emplace_back(word.substr(0, equals), word.substr(equals + 1));
    }
  }
  option.name = join(words, " ");
  return option;
}

std::string Option::text() const {
  std::string text = name;
  for (const auto& [key, value] : attributes) {
    text.append(" ").append(key).append("=").append(value);
  }
  return text;
}

std::string Option::attribute(std::string_view wanted) const {
  for (const auto& [key, value] : attributes) {
    if (fold(key) == fold(wanted)) {
      return value;
    }
  }
  return "";
}

}  // namespace mwif
