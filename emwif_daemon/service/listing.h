#pragma once

// The lists of games that `mwif-pbem games` shows.

#include "emwif_daemon/service/service.h"

namespace mwif::server {

inline constexpr std::int64_t games_a_page = 20;

/// Pages count from 1. The most recently played come first.
[[nodiscard]] wire::GameList public_games(const Store& store, Service& service, int page);
/// Rejects a query that is not its player's, is for another server, or is more than a day old.
[[nodiscard]] wire::GameList own_games(const Store& store, Service& service,
                                       const Signed<wire::OwnGames>& query);

}  // namespace mwif::server
