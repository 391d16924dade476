#pragma once

// Names and places that do a file harm, on one system or another. They are avoided on all, since a
// game's folder can move between systems.

#include <optional>
#include <string>

#include "common/platform/files.h"

namespace mwif {

/// `name`, changed where Windows would take it for a device, such as "con.txt", or would drop its
/// last dots. It must hold no separator or other sign that Windows forbids.
[[nodiscard]] std::string portable_name(std::string name);

/// "OneDrive", "Dropbox" or the like, if such a service keeps the folder in step with a copy.
[[nodiscard]] std::optional<std::string> service_that_syncs(const Path& folder);

}  // namespace mwif
