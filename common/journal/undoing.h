#pragma once

// Which events a rewind has taken back.

#include <functional>

#include "common/journal/event.h"

namespace mwif {

using EventFinder = std::function<Event(Serial)>;

struct Undoing {
  Serial after = 0;  ///< All that was played after this event is undone,
  Serial by = 0;     ///< by this one.
};

/// Nothing unless `event` puts a rewind into effect.
[[nodiscard]] std::optional<Undoing> undoing_of(const Event& event, const EventFinder& find);

/// The first of them that has taken event `serial` back, or 0.
[[nodiscard]] Serial undone_by(const std::vector<Undoing>& rewinds, Serial serial);

}  // namespace mwif
