#pragma once

// The map, in the terminal, as JSON, and as a picture.

#include "mwif_pbem/games/skirmish/field.h"
#include "mwif_pbem/record_log/referee.h"

namespace mwif::skirmish {

[[nodiscard]] Json unit_json(const Table& table, const Unit& unit);
/// With a `focus`, it marks where that piece can move, and lists what it can attack.
[[nodiscard]] Strings map_lines(const Field& field, const Table& table, const Unit* focus);
[[nodiscard]] Json map_json(const Field& field, const Table& table);
[[nodiscard]] std::string map_svg(const Field& field, const Table& table);

}  // namespace mwif::skirmish
