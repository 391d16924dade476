#pragma once

// An ask's options, from what a player types. "U301=3" is short for "U301 cost=3", and "Rydz HQ"
// for "Rydz type=HQ".

#include "common/rules/question.h"
#include "mwif_pbem/record_log/processor.h"

namespace mwif {

/// The attributes that the question lists for each option, and those that its defaults sort by.
[[nodiscard]] Strings attributes_listed(const Question& question);

void spell_options(const Names& names, const Question& question, Strings& options);
/// The same by the names of the game as it stands. A unit gets the attributes that the question
/// lists and the player has left out, where it has them as traits.
void spell_options(const Processor& present, const Question& question, Strings& options);

/// For the fact `unit`: "Rydz HQ" gives "Rydz, HQ", which a condition on either matches.
[[nodiscard]] std::string unit_spelt_out(const Names& names, const std::string& typed);

/// Refuses options that lack such an attribute, since orders would then pick the wrong one.
void check_options_whole(const Question& question, const Strings& options);

}  // namespace mwif
