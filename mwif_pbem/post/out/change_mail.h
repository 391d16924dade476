#pragma once

// The emails that tell everyone of a change to the game.

#include "mwif_pbem/post/out/email_writer.h"

namespace mwif::outbox {

/// Writes those that are due for this player's own changes, and for their vote on a move.
void write_changes(Folder& folder, News& news);

[[nodiscard]] bool owes_change_mail(const Folder& folder);

/// What the email for this player's change `serial` carries.
[[nodiscard]] Bundle change_bundle(const Folder& folder, Serial serial);

}  // namespace mwif::outbox
