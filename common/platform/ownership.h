#pragma once

#include "common/platform/files.h"

namespace mwif {

/// From now on a private file that root makes in `folder`, or below it, belongs to the owner of the
/// folder that it is in. Otherwise it would be of no use to them. Call it before any thread starts.
/// On Windows it does nothing.
void leave_new_files_to_owner_of(const Path& folder);

}  // namespace mwif
