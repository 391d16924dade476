#pragma once

// Keeps an honest player from making final what the other players' referees would reject.

#include "mwif_pbem/folder/folder.h"

namespace mwif {

/// The roll that the draft's last entry calls for, in a refereed game.
[[nodiscard]] std::optional<Purpose> roll_due(const Folder& folder);

/// In a refereed game, refuses any throw but that one, and those that the sequence requires.
void check_throw_is_legal(const Folder& folder, Kind kind, const Purpose& purpose);

/// Who is out if this player finishes the phase now: those that they have `named`, or else whom the
/// referee finds. A referee also refuses a draft that is not legal as it stands.
[[nodiscard]] Seats eliminations(const Folder& folder, const Strings& named);

}  // namespace mwif
