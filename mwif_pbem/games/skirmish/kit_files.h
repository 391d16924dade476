#pragma once

// The files that a kit is read from. Each takes decoded text, and names `file` and a line in its
// errors.

#include "mwif_pbem/games/skirmish/kit.h"

namespace mwif::skirmish {

[[nodiscard]] Values read_values(std::string_view text, const std::string& file);
/// It has no armies yet.
[[nodiscard]] Map read_map(const Values& values, std::string name, std::string_view text,
                           const std::string& file);
void read_armies(const Values& values, std::string_view text, const std::string& file, Map& map);

}  // namespace mwif::skirmish
