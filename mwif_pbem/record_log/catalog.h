#pragma once

// The entry codes of a game's record log. The charter pins them. docs/record-log.md explains
// each member.

#include <array>

#include "common/base/codec.h"

namespace mwif {

enum class FieldType : std::uint8_t {
  player,
  country,
  actor,
  unit,
  optional_unit,
  force,
  place,
  from,
  to,
  number,
  before,  ///< With `after`: a count of the unit or force, such as its movement points.
  after,
  used_before,  ///< With `used_after`: a count of the power, such as its air missions.
  used_after,
  roll,
  yes_no,
  text,
  card  ///< The face of one that the player has laid down in this phase.
};
constexpr std::array<std::string_view, 18> names(FieldType /*tag*/) {
  return {"player",      "country",    "actor", "unit",   "optional-unit", "force",
          "place",       "from",       "to",    "number", "before",        "after",
          "used-before", "used-after", "roll",  "yes-no", "text",          "card"};
}

constexpr bool is_actor(FieldType type) {
  return type == FieldType::player || type == FieldType::country || type == FieldType::actor;
}
constexpr bool is_unit(FieldType type) {
  return type == FieldType::unit || type == FieldType::optional_unit;
}
constexpr bool is_place(FieldType type) {
  return type == FieldType::place || type == FieldType::from || type == FieldType::to;
}

/// Written as its type and then its name: "from Old location".
struct Field {
  FieldType type = FieldType::text;
  std::string name;

  [[nodiscard]] static Field parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  /// What a player is told: "Old location", "Movement points before".
  [[nodiscard]] std::string label() const;
};

/// The steps whose server rolls a roll field reports.
struct RollSource {
  Strings steps;
  std::string side;       ///< If set, `steps` holds only while this side is phasing.
  Strings otherwise;      ///< And these when it is not.
  bool optional = false;  ///< The field may be 0, for no roll.

  /// Whether the field reports rolls of `step` while `phasing` is the phasing side.
  [[nodiscard]] bool covers(const std::string& step, const std::string& phasing) const;
  [[nodiscard]] const Strings& steps_while(const std::string& phasing) const;

  MWIF_FIELDS(steps, side, otherwise, optional)
};

enum class UnitState : std::uint8_t { ready, disrupted, shattered, destroyed };
constexpr std::array<std::string_view, 4> names(UnitState /*tag*/) {
  return {"ready", "disrupted", "shattered", "destroyed"};
}

enum class Joining : std::uint8_t { join, leave };
constexpr std::array<std::string_view, 2> names(Joining /*tag*/) { return {"join", "leave"}; }

/// What a code of the tool's own keeps up, in place of any other effect.
enum class Upkeep : std::uint8_t { unit, hex, pool_in, pool_out };
constexpr std::array<std::string_view, 4> names(Upkeep /*tag*/) {
  return {"unit", "hex", "pool-in", "pool-out"};
}

struct Code {
  std::string about;
  std::string says;      ///< The entry in plain words.
  bool derived = false;  ///< Only the tool writes it.
  bool lone = false;     ///< It has no transaction number.
  int option = 0;        ///< The optional rule that it needs.
  std::vector<Field> fields;
  std::vector<RollSource> rolls;  ///< One for each roll field, in order.
  Strings steps;                  ///< Where it belongs in the sequence of play.

  // What it does to the board, besides what its fields' types say.
  bool any_side = false;  ///< It can concern the other side's units.
  std::optional<UnitState> state;
  std::optional<Joining> force;
  bool hands_over = false;   ///< The unit becomes the actor's.
  bool ends_counts = false;  ///< All counts are forgotten.
  std::map<std::string, std::string> facts;
  bool voids = false;  ///< Its fields are a roll of the same packet that is not to count, and why.
  std::optional<Upkeep> keeps{};

  [[nodiscard]] bool plays_card() const;

  MWIF_FIELDS(about, says, derived, lone, option, fields, rolls, steps, any_side, state, force,
              hands_over, ends_counts, facts, voids, keeps)
};

/// "ULMv, Player, Unit, Old location, New location".
[[nodiscard]] std::string form_of(const std::string& name, const Code& code);

/// Three or four ASCII letters and digits, starting with a letter.
[[nodiscard]] bool is_code_name(std::string_view name);

/// Refuses a code that the processor could not work with.
void check_code(const std::string& name, const Code& code);

struct Catalog {
  Format format;
  std::map<std::string, Code> codes;
  std::map<std::string, std::string> aliases;  ///< Other names for powers.

  /// Refuses a catalog that the tool could not work with.
  [[nodiscard]] static Catalog from(const Json& json);
  /// Null for an unknown code.
  [[nodiscard]] const Code* find(const std::string& code) const;
  [[nodiscard]] Strings names() const;

  MWIF_FIELDS(format, codes, aliases)
};

MWIF_CODEC(extern template, Code);
MWIF_CODEC(extern template, Catalog);

}  // namespace mwif
