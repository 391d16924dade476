#pragma once

#include "mwif_pbem/api/log.h"

namespace mwif::api {

/// All of them, by side and owner.
[[nodiscard]] std::vector<Unit> units_on(const Folder& folder, const Board& board);

/// As much of `board` as the filter leaves and this player may see.
[[nodiscard]] BoardState board_state(const Folder& folder, const Board& board,
                                     const UnitFilter& filter, std::string heading);

}  // namespace mwif::api
