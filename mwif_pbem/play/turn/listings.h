#pragma once

// Adding to the game's units and force pools during play, by entries in the draft.

#include "mwif_pbem/play/session/session.h"

namespace mwif {

/// Adds what a set-up file has that the game lacks, as one transaction.
Items add_units(Session& session, const Path& file);

/// A hidden pool of the same name comes first.
[[nodiscard]] bool is_force_pool(const Folder& folder, const std::string& name);

/// Puts items into a force pool, or takes out those that `items` mean.
Items change_force_pool(Session& session, bool puts_in, const std::string& name, Strings items);

}  // namespace mwif
