#pragma once

#include <map>

#include "mwif_pbem/settings/home.h"

namespace mwif {

/// By section and key.
using IniChanges = std::map<std::string, std::map<std::string, std::string>>;

/// Sets those lines of player.ini, and keeps all its others. If the result would be refused, the
/// file stays as it is.
Profile change_profile(const Path& path, const IniChanges& changes);

}  // namespace mwif
