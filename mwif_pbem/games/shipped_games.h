#pragma once

// The games that come with the tool. No other code names one.

#include <memory>

#include "common/journal/charter.h"
#include "common/platform/ini.h"
#include "mwif_pbem/record_log/referee.h"
#include "mwif_pbem/rulebook/rulebook.h"

namespace mwif {

inline constexpr const char* how_to_name_rules =
    "Name a YAML file, or a game that comes with the tool: wif or skirmish.";

/// The game that comes with the tool under that name, or else the rules in `file`.
[[nodiscard]] Rulebook rulebook_named(const std::string& typed, const Path& file);

/// The keys under game.ini's [game] that only a referee reads.
[[nodiscard]] const Strings& referee_keys();
/// Reads those for a seated book, whose ruleset it can change. Refuses them where there is no
/// referee.
[[nodiscard]] std::optional<RefereeTerms> engage_referee(Rulebook& book, const IniSection& game,
                                                         const Path& ini);

/// Applies game.ini's settings for World in Flames to `book`, and refuses them for other rules.
void vary_rules(Rulebook& book, const IniSection& game, const std::vector<int>& options);
/// Takes out of a new game's charter what release 0.1.0 could not read. Returns what that changes
/// for the players. Refuses rules of the founder's own that have any of it.
[[nodiscard]] Notices fit_to_semantics_1(Charter& charter);

/// Null for a game that has none. Refuses one that this release lacks, or whose data is unsound.
[[nodiscard]] std::unique_ptr<const Referee> referee_of(const Charter& charter);

/// What someone who joins should know of the rules and codes that the founder has chosen.
[[nodiscard]] Notices notices_on_rules(const Charter& charter);
/// The text of each.
[[nodiscard]] Strings remarks_on_rules(const Charter& charter);

}  // namespace mwif
