#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/platform/files.h"

namespace mwif {

struct IniValue {
  std::string key;
  std::string text;
  std::string place;  ///< "game.ini:4"

  /// Returns `convert(text)`, and names the file and line in its errors.
  template <class Convert>
  [[nodiscard]] auto read(const Convert& convert) const {
    return within(place, [&] { return convert(text); });
  }

  [[nodiscard]] int number(int min, int max) const;
  [[nodiscard]] bool yes_or_no() const;
  /// The index of the value among `words`, whatever its case.
  [[nodiscard]] std::size_t one_of(const Strings& words) const;
};

/// `[kind name]` and the lines below it.
struct IniSection {
  std::string kind;
  std::string name;
  std::string place;
  std::vector<IniValue> values;

  /// Null where the key is absent or has no value.
  [[nodiscard]] const IniValue* find(std::string_view key) const;
  [[nodiscard]] const IniValue& require(std::string_view key) const;
};

/// A kind of section that a file may hold, and its keys.
struct IniShape {
  std::string kind;
  bool named = false;
  Strings keys;
};

/// Reads an INI file as people save them. Kinds and keys match whatever their case and
/// punctuation, and come back spelt as in `shapes`. Anything unknown or repeated is refused
/// with its file and line. No error quotes what may be a password.
[[nodiscard]] std::vector<IniSection> read_ini(const Path& path,
                                               const std::vector<IniShape>& shapes);

}  // namespace mwif
