#pragma once

// From what a player types, or a batch lists, to entries.

#include "mwif_pbem/games/skirmish/field.h"
#include "mwif_pbem/record_log/referee.h"

namespace mwif::skirmish {

/// `given` is typed text, or a list of objects. A piece's move comes before its attack.
[[nodiscard]] Commands read_commands(const Json& given);
[[nodiscard]] Entry entry_for(const Field& field, const std::string& side, const Command& command);
/// "3", "U3", "3rd", or "B3i" as the map shows it.
[[nodiscard]] int piece_number(const std::string& typed);
[[nodiscard]] Strings command_help(const Values& values);

}  // namespace mwif::skirmish
