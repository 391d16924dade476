#pragma once

// What a session does offline once the journal or the mail has brought something. Each job does
// only what is still undone, so it can run at any time.

#include "mwif_pbem/post/in/inbox.h"

namespace mwif::follow_up {

/// Checks the server's new answers from this player's orders, and its dates.
void check_server(Folder& folder, News& news);

/// Tells of new disputes and proposals, and writes out the files that a proposal carries.
void tell_changes(Folder& folder, News& news);

/// Sets aside a draft that the end of the game has overtaken.
void close_draft(Folder& folder, News& news);

/// The code of the notice that only the newest of very many chapters are told.
inline constexpr const char* moves_left_out = "moves-left-out";

/// Takes the packets that have become whole into the log.
void extend_log(Folder& folder, News& news);

/// Warns where another player's request got in ahead of this player's new throw.
void warn_of_overtaking(Folder& folder, const Event& event, News& news);

/// Warns of text that nobody signed around the emails' attachments.
void tell_of_unsigned_text(const std::vector<inbox::Arrival>& arrivals, News& news);

/// Tells of new messages, and writes out their files and those of a live question.
void tell_messages(Folder& folder, News& news);

}  // namespace mwif::follow_up
