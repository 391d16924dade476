#pragma once

// Force pools: named lists that lie open, and that are drawn from openly. The record log keeps
// them among the board's facts, so the dice server knows nothing of them.

#include "mwif_pbem/record_log/board.h"
#include "mwif_pbem/record_log/entry.h"
#include "mwif_pbem/record_log/remarks.h"

namespace mwif::force_pools {

/// A draw states the pool's name under this one, and has all its items as its list.
inline constexpr const char* stated_name = "force-pool";

/// Each one's items, by its name.
[[nodiscard]] std::map<std::string, Strings> all(const Board& board);
[[nodiscard]] std::optional<Strings> find(const Board& board, const std::string& name);

/// It makes the pool where there is none.
void put_in(const std::string& name, const Strings& items, Board& board, Changes& changes);
/// Refuses an item that is not in it.
void take_out(const std::string& name, const Strings& items, Board& board, Changes& changes);
/// The entries that do one or the other.
[[nodiscard]] std::vector<Entry> entries_for(bool puts_in, const std::string& name,
                                             const Strings& items);

/// Takes what a draw gave out of the pool that it states, and flags a list that is not the pool's.
[[nodiscard]] Flags note_draw(const Throw& thrown, Board& board, Changes& changes);
/// Whether both draws are from force pools, and `later` gives no second chance at what `earlier`
/// gave.
[[nodiscard]] bool goes_on(const Throw& later, const Throw& earlier);

}  // namespace mwif::force_pools
