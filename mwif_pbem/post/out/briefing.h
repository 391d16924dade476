#pragma once

// The emails that give one player the whole game: a substitute, a spectator, or one who has lost
// their folder.

#include "mwif_pbem/post/out/email_writer.h"

namespace mwif::outbox {

/// The charter, the journal, the packets and the newest attachments, in emails of about
/// `email_bytes` at most. A long journal fills emails of its own, which come first.
/// They are smaller where this player's SMTP server has said that it takes less.
void write_briefing(Folder& folder, Seat to, News& news, std::size_t email_bytes = mailable_bytes);

/// Remembers the largest message that the SMTP server takes, or 0 for any. If that is news, each
/// briefing that waits and is too large is written anew in more emails.
void fit_briefings(Folder& folder, std::size_t size_limit, News& news);

/// Writes one for each spectator since whose coming one of these `done` events is the first.
void brief_spectators(Folder& folder, const std::vector<Event>& finished, News& news);

}  // namespace mwif::outbox
