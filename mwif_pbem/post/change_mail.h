#pragma once

// The emails that tell everyone of a change to the game, and that brief a seat's new holder.

#include "mwif_pbem/post/writing.h"

namespace mwif::outbox {

/// Writes those that are due for this player's own changes, and for their vote on a move.
void write_changes(const Folder& folder, News& news);

[[nodiscard]] bool owes_change_mail(const Folder& folder);

/// What the email for this player's change `serial` carries.
[[nodiscard]] Bundle change_bundle(const Folder& folder, Serial serial);

/// The whole game for one player: its charter, journal and packets, and the newest attachments.
void write_briefing(const Folder& folder, Seat to, News& news);
/// Writes one for each spectator since whose coming one of these `done` events is the first.
void brief_spectators(const Folder& folder, const std::vector<Event>& finished, News& news);

}  // namespace mwif::outbox
