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
  Ruleset ruleset;
  std::optional<RefereeTerms> referee;
  Json catalog;       ///< With the game's own codes.
  std::string units;  ///< As a charter holds them.
  bool listed = false;
  int remind_days = 0;
  int notice_days = 30;
  int spectators = 0;
  Strings notices;  ///< What was assumed.
  bool server_delivery = false;

  /// It has no nonce and no seat keys yet.
  [[nodiscard]] Charter charter(Seat founder, const PublicKey& server_key) const;
};

/// `servers` are those that the file may refer to by name. Every error names file and line.
[[nodiscard]] GamePlan read_game_ini(const Path& path, const std::vector<ServerSetting>& servers);

}  // namespace mwif
