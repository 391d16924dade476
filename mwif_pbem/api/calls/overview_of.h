#pragma once

#include "mwif_pbem/api/overview.h"

namespace mwif::api {

[[nodiscard]] Overview overview_of(const Folder& folder);
[[nodiscard]] Pause pause_of(const Folder& folder);

}  // namespace mwif::api
