#pragma once

// What the operator has banned. A target is a game's id, a mailbox's tag, a client's tag, or a
// network such as 192.0.2.0/24.

#include <map>

#include "emwif_daemon/store/database.h"

namespace mwif::server::bans {

/// Each target, with the words in which the operator is shown it.
[[nodiscard]] std::map<std::string, std::string> all(const Database& database);
[[nodiscard]] bool has(const Database& database, const std::string& target);

void add(const Database& database, const std::string& target, const std::string& shown);
/// Returns whether it was banned.
bool remove(const Database& database, const std::string& target);

}  // namespace mwif::server::bans
