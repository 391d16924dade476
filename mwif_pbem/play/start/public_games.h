#pragma once

// The games that a dice server lists.

#include "common/journal/wire.h"
#include "mwif_pbem/settings/home.h"

namespace mwif {

/// One page of its public games, from 1.
[[nodiscard]] wire::GameList public_games(const ServerSetting& server, int page);
/// The same for those in which this identity plays or watches, public or not.
[[nodiscard]] wire::GameList own_games(const ServerSetting& server, const Identity& identity,
                                       int page);

struct TableWish {
  ServerSetting server;
  std::string game;  ///< Its name or id. It can be left out where only one would do.
  std::string seat;  ///< By number or power. By default, the first that is open.
  std::string name;  ///< In place of the player's own.
  bool watch = false;
};

struct Vacancy {
  Signed<Charter> charter;
  Seat seat;
};

[[nodiscard]] Vacancy find_vacancy(const Identity& identity, const TableWish& wish);

}  // namespace mwif
