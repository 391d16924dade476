#pragma once

// The value of one field of an entry.

#include <memory>

#include "common/rules/machine.h"
#include "mwif_pbem/record_log/catalog.h"
#include "mwif_pbem/record_log/names.h"

namespace mwif {

class Referee;

/// What one game's entries are read by. It refers to its catalog and names, and through the table
/// to its ruleset, which must all outlive it.
struct Vocabulary {
  const Catalog* catalog = nullptr;
  Table table;
  const Names* names = nullptr;
  const Referee* referee = nullptr;    ///< Null where the players judge the moves themselves.
  std::shared_ptr<Names> own_names{};  ///< Holds `names`, once they are more than the charter's.

  /// Gives units or hexes names, by their ids, for this vocabulary alone.
  void add_names(const std::map<std::string, std::string>& added);

  /// The seat that an actor such as "P2" is. A power is no seat.
  [[nodiscard]] std::optional<Seat> seat_of(const std::string& actor) const;
  /// The side of a player or a power. It is "" for MWIF and for a minor country.
  [[nodiscard]] std::string side_of(const std::string& actor) const;
  /// Whether a country, player or side has a piece of that `owner` and `side`.
  [[nodiscard]] bool owns(const std::string& actor, const std::string& owner,
                          const std::string& side) const;
  /// A player's name for "P2". Any other actor is its own.
  [[nodiscard]] std::string shown(const std::string& actor) const;
};

/// The one spelling of `value` that a packet holds. What it refuses, every recipient refuses.
[[nodiscard]] std::string tidy_value(const Vocabulary& words, FieldType type,
                                     const std::string& value);

/// The same for what a player typed. It also knows units and hexes by name, and refuses what looks
/// like a misspelt power.
[[nodiscard]] std::string typed_value(const Vocabulary& words, FieldType type,
                                      const std::string& value);

/// Refuses `typed` if it is one slip from a word of `usual`, and is none of them.
void refuse_misspelling(const std::string& typed, const Strings& usual);

/// Whether two tidy numbers are equal, however many zeros pad them.
[[nodiscard]] bool same_number(std::string_view a, std::string_view b);

}  // namespace mwif
