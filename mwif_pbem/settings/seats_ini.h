#pragma once

// The players and open seats of game.ini.

#include "common/journal/charter.h"
#include "common/platform/ini.h"
#include "mwif_pbem/rulebook/rulebook.h"

namespace mwif {

struct Seating {
  std::vector<SeatTerms> seats;  ///< The open ones come last.
  Strings held;                  ///< All their powers.
  bool bidding = false;
};

/// It also seats the book. `sections` are all of the file's.
[[nodiscard]] Seating read_seats(const IniSection& game, const std::vector<IniSection>& sections,
                                 const Path& path, Rulebook& book);

}  // namespace mwif
