#pragma once

#include <map>

#include "common/base/text.h"

namespace mwif {

/// Shorter words are too often one slip from another country's or town's name.
inline constexpr std::size_t shortest_misspelling = 5;

/// "U199" for "U199", "u199" or "199", and nothing for anything else.
[[nodiscard]] std::optional<std::string> numbered(std::string_view prefix, std::string_view value);

/// What two spellings of one unit, force or place share: "H0912" and "h912", "North Sea" and
/// "north sea".
[[nodiscard]] std::string key_of(std::string_view id);

/// The names that a game's set-up file gives to units and hexes.
class Names {
 public:
  /// In place of any name that it had.
  void add(const std::string& id, const std::string& name);

  /// "" where it has none.
  [[nodiscard]] std::string name_of(std::string_view id) const;
  /// "U199 (Guderian)", or the id alone.
  [[nodiscard]] std::string shown(const std::string& id) const;
  /// The id of that prefix which has the name `typed`, or else `typed`. Refuses a name that
  /// several share, and what looks like a misspelt hex.
  [[nodiscard]] std::string id_named(char prefix, const std::string& typed) const;
  /// The same for free text, which is never refused.
  [[nodiscard]] std::string id_or_text(char prefix, const std::string& typed) const;
  /// Those of the ids with that prefix.
  [[nodiscard]] Strings all(char prefix) const;

 private:
  void refuse_misspelt_hex(const std::string& typed) const;

  std::map<std::string, std::string> by_key_;
  std::multimap<std::string, std::string> ids_;  ///< By folded name.
};

}  // namespace mwif
