#pragma once

// A game's units and the names of its hexes: those of its charter, and those that entries add.

#include "mwif_pbem/record_log/board.h"
#include "mwif_pbem/record_log/entry.h"

namespace mwif {

/// A unit of the set-up, or with no `id` the name of the hex that is its `place`.
struct UnitRow {
  std::string id;
  std::string owner;
  std::string place;
  std::string name;
  std::string state;
  std::string side;
  std::string traits;

  /// As a charter holds it.
  [[nodiscard]] std::string line() const;
  /// The entry that adds it during play.
  [[nodiscard]] Entry entry() const;
};

struct Units {
  Board board;
  Names names;

  /// Reads the form that a charter holds, and refuses any other.
  [[nodiscard]] static Units parse(std::string_view text);
  /// That form as release 0.1.0 reads it.
  [[nodiscard]] static std::string without_traits(std::string_view text);
};

/// Refuses a cell that is not a short line of plain text.
void check_cells(const Strings& cells);

/// The value of one of a unit's traits, or "".
[[nodiscard]] std::string trait_of(const Piece& unit, std::string_view key);

/// Applies the fields of a UnitRow's entry that a player of `side` wrote. Of a known unit they
/// change only the name and traits, and of the other side's only those that it lacks.
void list_unit(const Vocabulary& words, const Strings& fields, const std::string& side,
               Board& board, Changes& changes);
/// Refuses another name for a hex that the charter names.
void name_hex(const Vocabulary& words, const std::string& hex, const std::string& name,
              Board& board, Changes& changes);

/// The form that a charter holds, from a file's decoded `text`. Every error names its line.
[[nodiscard]] std::string read_units_file(const Vocabulary& words, std::string_view text,
                                          const std::string& file, Strings& notices);

}  // namespace mwif
