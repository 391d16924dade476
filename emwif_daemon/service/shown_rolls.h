#pragma once

#include "common/journal/apply.h"
#include "emwif_daemon/store/store.h"

namespace mwif::server {

/// The rolls and draws that `event` makes public: its own, those of the sealed phase that it
/// ends, and those that it discloses.
[[nodiscard]] std::vector<ShownRoll> shown_rolls(const Store& store, const Situation& before,
                                                 const Event& event, const Transition& transition);

}  // namespace mwif::server
