#pragma once

#include "common/base/prose.h"
#include "common/platform/files.h"

namespace mwif {

/// Warnings about the place where a game's folder lies.
[[nodiscard]] Notices hazards_to(const Path& folder);

}  // namespace mwif
