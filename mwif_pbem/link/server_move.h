#pragma once

// Carries out a move to another dice server, once the players have voted for it.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/move_ballot.h"
#include "mwif_pbem/folder/news.h"

namespace mwif::motion {

/// For a player who has consented: finds out from the new server whether the move has been made.
void look_for_move(Folder& folder, News& news);

/// The same, and makes the move if it is ready and the old server shows nothing against that.
void carry_out(Folder& folder, News& news);

/// Once after a move, tells the old server of it, and finds out whether that has receipts which the
/// move leaves out. Those go to `news.problems`. A dead server is no problem.
void take_leave(Folder& folder, News& news);

}  // namespace mwif::motion
