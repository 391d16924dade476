#pragma once

// The emails that a player owes. Which they are follows from the journal, so a crash or a
// restored folder loses none.

#include "common/journal/bundle.h"
#include "mwif_pbem/game/news.h"

namespace mwif::outbox {

/// The name of the founder's secret that holds a seat's key until that seat is taken.
[[nodiscard]] std::string invitation_secret(Seat seat);

/// Writes every email that is due into DIR/outbox/, and forgets the invitations that were used.
void write_due(const Folder& folder, News& news);

/// This player's finished packets that no email carries yet, by the serial of their `done`.
[[nodiscard]] std::map<Serial, Packet> unsent_packets(const Folder& folder);

/// Whether an email is due that `write_due` has not written.
[[nodiscard]] bool is_behind(const Folder& folder);

}  // namespace mwif::outbox
