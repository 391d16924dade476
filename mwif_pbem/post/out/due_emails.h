#pragma once

// The emails that a player owes. Which they are follows from the journal, so a crash or a
// restored folder loses none.

#include "common/journal/bundle.h"
#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/post/out/email_writer.h"
#include "mwif_pbem/post/turn_archive.h"

namespace mwif::outbox {

/// The name of the founder's secret that holds a seat's key until that seat is taken.
[[nodiscard]] std::string invitation_secret(Seat seat);

/// Writes every email that is due into DIR/outbox/, and forgets the invitations that were used.
void write_due(Folder& folder, News& news);

/// Writes the invitation to a seat whose key this folder holds.
void write_invitation(Folder& folder, Seat seat, News& news);

/// Writes an earlier turn email again. This player's own is made anew from the folder.
void write_again(Folder& folder, const archive::Entry& entry, const Seats& to, News& news);

/// The same for this player's open questions to any of `to`, or with none for all. Returns whether
/// there were any.
bool write_questions_again(Folder& folder, const Seats& to, News& news);

/// This player's finished packets that no email carries yet, by the serial of their `done`.
[[nodiscard]] std::map<Serial, Packet> unsent_packets(const Folder& folder);

/// Whether an email is due that `write_due` has not written.
[[nodiscard]] bool is_behind(const Folder& folder);

/// Whether an email has been written for this player's `done`.
[[nodiscard]] bool has_left(const Folder& folder, Serial done);

}  // namespace mwif::outbox
