#pragma once

// The container of container.h, of any length: it is written and read a part at a time.

#include "common/base/streams.h"
#include "common/journal/container.h"

namespace mwif {

using PartSink = std::function<void(Part)>;

/// `parts` gives each part in turn. Refuses what `unpack_each` would.
void pack_each(const std::function<void(const PartSink&)>& parts, int format, const ByteSink& sink);

/// Like `unpack`, but its limits grow with what it has read. It can refuse after parts were taken.
void unpack_each(const ByteSource& compressed, const PartSink& take);

}  // namespace mwif
