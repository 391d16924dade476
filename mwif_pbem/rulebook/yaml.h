#pragma once

#include "common/base/json.h"
#include "common/base/prose.h"
#include "common/base/text.h"

namespace mwif {

/// A value of a YAML document, with where it stands.
struct Yaml {
  enum class Kind : std::uint8_t { nothing, text, list, map };

  Kind kind = Kind::nothing;
  std::string place;  ///< "codes.yaml:4"
  std::string text;
  bool quoted = false;
  std::string key;          ///< Its key, where it is in a map.
  std::vector<Yaml> items;  ///< A list's or a map's, in order.

  /// `file` is the name for errors. A first line that is only a title, tabs for indenting and
  /// curly quotes make no difference.
  [[nodiscard]] static Yaml parse(std::string_view text, const std::string& file);

  /// Only a plain whole number, `true` or `false` is anything but text, so that step 9.10 stays
  /// "9.10".
  [[nodiscard]] Json json() const;

  // Each of these refuses a value of another shape, and names its place.

  [[nodiscard]] const std::string& as_text() const;
  [[nodiscard]] int as_number() const;
  [[nodiscard]] bool as_yes_or_no() const;
  /// The one of `words` that it is, whatever its case and punctuation.
  [[nodiscard]] std::string as_one_of(const Strings& words) const;
  /// A list's items. Plain text is split at commas and semicolons, and a map is a list of one.
  [[nodiscard]] std::vector<Yaml> as_list() const;
  [[nodiscard]] Strings as_texts() const;
  [[nodiscard]] const std::vector<Yaml>& as_map() const;
  /// The same, with each key spelt as in `keys`. Any other key is refused with a suggestion.
  [[nodiscard]] std::vector<Yaml> as_map_of(const Strings& keys) const;

  [[noreturn]] void refuse(const std::string& message, Prose hint = {}) const;
};

}  // namespace mwif
