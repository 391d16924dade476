#pragma once

// The rules-related settings of game.ini.

#include "common/platform/ini.h"
#include "mwif_pbem/rulebook/rulebook.h"

namespace mwif {

/// A list of powers in any case and by any common name. A side's name stands for all its powers.
[[nodiscard]] Strings read_powers(std::string_view list, const Rulebook& book);

/// Reads the [game] section of a game in which `held` are played. Adds what it assumes to
/// `notices`.
[[nodiscard]] Setup read_setup(const IniSection& game, const Rulebook& book, const Strings& held,
                               Strings& notices);

}  // namespace mwif
