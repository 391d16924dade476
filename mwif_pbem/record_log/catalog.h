#pragma once

// The entry codes of a game's record log. The charter pins them.

#include <array>

#include "common/base/codec.h"

namespace mwif {

enum class FieldType : std::uint8_t {
  player,
  country,
  actor,
  unit,
  optional_unit,
  place,
  number,
  roll,
  text
};
constexpr std::array<std::string_view, 9> names(FieldType /*tag*/) {
  return {"player", "country", "actor", "unit", "optional-unit", "place", "number", "roll", "text"};
}

/// Written as its type and then its name: "place Old location".
struct Field {
  FieldType type = FieldType::text;
  std::string name;

  [[nodiscard]] static Field parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

/// The steps whose server rolls a roll field reports.
struct RollSource {
  Strings steps;
  std::string side;       ///< If set, `steps` holds only while this side is phasing.
  Strings otherwise;      ///< And these when it is not.
  bool optional = false;  ///< The field may be 0, for no roll.

  MWIF_FIELDS(steps, side, otherwise, optional)
};

struct Code {
  std::string about;
  bool derived = false;  ///< Only the tool writes it.
  bool lone = false;     ///< It has no transaction number.
  int option = 0;        ///< The optional rule that it needs.
  std::vector<Field> fields;
  std::vector<RollSource> rolls;  ///< One for each roll field, in order.

  MWIF_FIELDS(about, derived, lone, option, fields, rolls)
};

struct Catalog {
  Format format;
  std::map<std::string, Code> codes;
  std::map<std::string, std::string> aliases;  ///< Other names for powers.

  /// Refuses a catalog that the tool could not work with.
  [[nodiscard]] static Catalog from(const Json& json);
  /// Null for an unknown code.
  [[nodiscard]] const Code* find(const std::string& code) const;

  MWIF_FIELDS(format, codes, aliases)
};

}  // namespace mwif
