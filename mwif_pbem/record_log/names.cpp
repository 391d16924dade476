#include "mwif_pbem/record_log/names.h"

#include <fmt/core.h>

#include <utility>

#include "common/base/error.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

constexpr std::size_t most_ids_listed = 6;

}  // namespace

std::optional<std::string> numbered(std::string_view prefix, std::string_view value) {
  if (value.starts_with(prefix) || lower(value.substr(0, prefix.size())) == lower(prefix)) {
    value.remove_prefix(prefix.size());
  }
  return is_digits(value) ? std::optional(std::string(prefix).append(value)) : std::nullopt;
}

std::string key_of(std::string_view id) {
  std::string key = lower_letters(id);
  const auto digits = static_cast<std::size_t>(
      std::ranges::find_if(key, [](char c) { return c >= '0' && c <= '9'; }) - key.begin());
  if (digits <= 2 && is_digits(std::string_view(key).substr(digits))) {
    key.erase(digits, std::min(key.find_first_not_of('0', digits), key.size() - 1) - digits);
  }
  return key;
}

void Names::add(const std::string& id, const std::string& name) {
  const std::string key = key_of(id);
  const std::string former = std::exchange(by_key_[key], name);
  for (auto [each, end] = ids_.equal_range(fold(former)); !former.empty() && each != end;) {
    each = key_of(each->second) == key ? ids_.erase(each) : std::next(each);
  }
  ids_.emplace(fold(name), id);
}

std::string Names::name_of(std::string_view id) const {
  const auto found = by_key_.find(key_of(id));
  return found == by_key_.end() ? "" : found->second;
}

std::string Names::shown(const std::string& id) const {
  const std::string name = name_of(id);
  return name.empty() ? id : fmt::format("{} ({})", id, name);
}

std::string Names::id_named(char prefix, const std::string& typed) const {
  if (typed.empty() || numbered({&prefix, 1}, typed)) {
    return typed;
  }
  Strings ids;
  for (auto [each, end] = ids_.equal_range(fold(typed)); each != end; ++each) {
    if (each->second.starts_with(prefix)) {
      ids.push_back(each->second);
    }
  }
  if (ids.size() > most_ids_listed) {
    ids[most_ids_listed - 1] = counted(ids.size() - most_ids_listed + 1, "other");
    ids.resize(most_ids_listed);
  }
  if (ids.size() > 1) {
    refuse("ambiguous", fmt::format("{} could be {}", in_quotes(typed), in_words(ids, "or")));
  }
  if (ids.empty() && prefix == 'H') {
    refuse_misspelt_hex(typed);
  }
  return ids.empty() ? typed : ids.front();
}

std::string Names::id_or_text(char prefix, const std::string& typed) const {
  try {
    return id_named(prefix, typed);
  } catch (const Error&) {
    return typed;
  }
}

// Kiel is one slip from Kiev, and "Baltic 2" from "Baltic 3". Any other text is a place.
void Names::refuse_misspelt_hex(const std::string& typed) const {
  if (typed.size() < shortest_misspelling ||
      typed.find_first_of("0123456789") != std::string::npos) {
    return;
  }
  for (const auto& [folded, id] : ids_) {
    if (id.starts_with('H') && slips_between(typed, folded) == 1) {
      refuse("bad-entry",
             fmt::format(
                 "{} is not a named hex. Did you mean {}? If it is another place, give its number",
                 in_quotes(typed), name_of(id)));
    }
  }
}

Strings Names::all(char prefix) const {
  Strings names;
  for (const auto& [folded, id] : ids_) {
    if (id.starts_with(prefix)) {
      names.push_back(name_of(id));
    }
  }
  return names;
}

}  // namespace mwif
