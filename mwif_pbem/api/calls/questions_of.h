#pragma once

#include <optional>

#include "mwif_pbem/api/overview.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif::api {

/// The open live questions, with the last `most_moves` of the asker's moves, or else all.
[[nodiscard]] Questions questions_of(const Folder& folder, std::optional<std::size_t> most_moves);

}  // namespace mwif::api
