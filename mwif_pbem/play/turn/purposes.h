#pragma once

// From what a player types to what a request holds.

#include "common/journal/throw_text.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif {

[[nodiscard]] std::string pool_spelt_out(const std::string& typed);

/// With hexes, units, pools and powers spelt as a request spells them.
[[nodiscard]] Purpose spelt_out(const Folder& folder, Kind kind, Purpose purpose);

/// Spells an ask's options as the question's choices, where it has those.
void spell_choices(const Question& question, Strings& options);

/// Fills in the step's id, title and usual dice, and a count of 0, and spells an ask's options.
/// Returns whether it is a combat roll.
bool complete(const Folder& folder, Kind kind, Purpose& purpose);

/// What the player should know about a throw that they have just made.
[[nodiscard]] Notices notices_on(const Folder& folder, const Throw& thrown);

/// In an auction, a bid can name its lot by any power or side in it.
[[nodiscard]] Stated bids_spelt_out(const Folder& folder, const Stated& stated);

}  // namespace mwif
