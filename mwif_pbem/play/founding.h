#pragma once

#include "mwif_pbem/game/news.h"
#include "mwif_pbem/post/examine.h"
#include "mwif_pbem/settings/home.h"

namespace mwif {

/// Registers the game that `game_ini` describes, makes its folder and writes the invitations.
/// Run again after a lost reply, it finishes the job.
void found_game(const Home& home, const Path& game_ini, const Path& folder, News& news);

/// Takes the seat that an invitation or a briefing offers, and makes the game's folder. It can be
/// run again too.
void join_game(const Home& home, const ExaminedEmail& invitation, const Path& folder, News& news);

}  // namespace mwif
