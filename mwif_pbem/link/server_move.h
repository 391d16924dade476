#pragma once

// A move to another dice server, from the first vote to the new server's receipt.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/news.h"

namespace mwif::motion {

/// The newest ballot that the folder has seen, whatever has become of it.
[[nodiscard]] std::optional<Ballot> latest(const Folder& folder);

/// The same, unless it is declined, withdrawn, carried out or out of date.
[[nodiscard]] std::optional<Ballot> open(const Folder& folder);

/// Whether this player's consent to the open one stands. They then make no other request.
[[nodiscard]] bool has_consented(const Folder& folder);

/// Whether this player could now carry it out.
[[nodiscard]] bool is_ready(const Folder& folder);

/// Takes in a ballot from an email, and returns whether it had anything new.
bool merge(const Folder& folder, const Ballot& ballot);

/// Adds this player's vote, in place of any earlier one.
void vote(const Folder& folder, Ballot ballot, bool declines);

[[nodiscard]] bool was_declined(const Folder& folder, const Motion& motion);

/// For a player who has consented: finds out from the new server whether the move has been made.
void look_for_move(Folder& folder, News& news);

/// The same, and makes the move if it is ready and the old server shows nothing against that.
void carry_out(Folder& folder, News& news);

/// Once after a move, tells the old server of it, and finds out whether that has receipts which the
/// move leaves out. Those go to `news.problems`. A dead server is no problem.
void take_leave(const Folder& folder, News& news);

}  // namespace mwif::motion
