#pragma once

// Skirmish, a small wargame that each player's tool referees. docs/skirmish.md has its rules.

#include <memory>

#include "common/journal/charter.h"
#include "common/platform/ini.h"
#include "mwif_pbem/record_log/referee.h"
#include "mwif_pbem/rulebook/rulebook.h"

namespace mwif::skirmish {

inline constexpr std::string_view referee_name = "skirmish";

[[nodiscard]] const Rulebook& rulebook();

/// Reads `map`, `armies` and `pieces` from game.ini's [game], and fits a seated ruleset to them.
[[nodiscard]] RefereeTerms prepare(const IniSection& game, const Path& ini, Ruleset& ruleset);

/// Refuses terms that are unsound, or of a later release.
[[nodiscard]] std::unique_ptr<const Referee> referee(const Charter& charter);

/// The ruleset that this release gives a game with that charter's players and maps.
[[nodiscard]] Ruleset usual_ruleset(const Charter& charter);
/// In words, those parts of the charter's kit that this release does not ship.
[[nodiscard]] Strings own_parts(const Charter& charter);

}  // namespace mwif::skirmish
