#pragma once

#include "common/journal/charter.h"
#include "mwif_pbem/rulebook/rulebook.h"
#include "mwif_pbem/settings/home.h"

namespace mwif {

/// game.ini: all of a charter but its keys and its nonce.
struct GamePlan {
  std::string name;
  ServerSetting server;
  std::vector<SeatTerms> seats;
  Setup setup;
  Json catalog;       ///< With the game's own codes.
  std::string units;  ///< As a charter holds them.
  bool listed = false;
  int remind_days = 0;
  int notice_days = 30;
  Strings notices;  ///< What was assumed.
};

/// `servers` are those that the file may refer to by name. Every error names file and line.
[[nodiscard]] GamePlan read_game_ini(const Path& path, const Rulebook& book,
                                     const std::vector<ServerSetting>& servers);

}  // namespace mwif
