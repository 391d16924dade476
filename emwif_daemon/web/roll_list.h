#pragma once

// A game's rolls and draws, as far as they are public.

#include "emwif_daemon/store/store.h"

namespace mwif::server {

/// A page reads no further back than this many events, however long the game.
inline constexpr Serial events_read = 50'000;

/// The newest `most` up to event `last`, newest first. A disclosed one has its result.
[[nodiscard]] std::vector<ShownRoll> rolls_up_to(const Store& store, const Situation& now,
                                                 Serial last, std::size_t most);

/// As a table, in which those that a rewind has undone say so.
[[nodiscard]] std::string rolls_in_html(const Store& store, const Situation& now,
                                        const std::vector<ShownRoll>& rolls);

}  // namespace mwif::server
