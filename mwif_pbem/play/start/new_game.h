#pragma once

#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/play/start/public_games.h"
#include "mwif_pbem/post/email_checks.h"
#include "mwif_pbem/settings/home.h"

namespace mwif {

/// Registers the game that `game_ini` describes, makes its folder and writes the invitations.
/// Run again after a lost reply, it finishes the job.
void found_game(const Home& home, const Path& game_ini, const Path& folder, News& news);

/// Refuses a charter whose log could not be kept, and tells the joiner what the founder has added.
void review_terms(const Charter& charter, News& news);

/// Takes the seat that an invitation or a briefing offers, and makes the game's folder. It can be
/// run again too. It calls `bring_rest` to receive a briefing's other emails, if it has any.
void join_game(const Home& home, const ExaminedEmail& invitation, const Path& folder, News& news,
               const std::function<void(Session&)>& bring_rest = {});

/// The same with just the charter and the seat's key.
void join_invited(const Home& home, const Terms& terms, const Ticket& ticket, const Path& folder,
                  News& news);
/// The same for an open seat or a spectator's, in a game that a server lists.
void join_table(const Home& home, const TableWish& wish, const Path& folder, News& news);

/// For the founder: starts the game without the seats that are still open. Returns false where it
/// had started.
bool start_game(Session& session);

}  // namespace mwif
