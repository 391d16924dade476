#pragma once

// The emails that give one player the whole game: a substitute, a spectator, or one who has lost
// their folder.

#include "mwif_pbem/post/out/email_writer.h"

namespace mwif::outbox {

/// The charter, the journal, the packets and the newest attachments, in emails of about
/// `email_bytes` at most. A journal that fits in none is left for the dice server to give.
void write_briefing(Folder& folder, Seat to, News& news, std::size_t email_bytes = mailable_bytes);

/// Writes one for each spectator since whose coming one of these `done` events is the first.
void brief_spectators(Folder& folder, const std::vector<Event>& finished, News& news);

}  // namespace mwif::outbox
