#pragma once

// Brings game emails from the player's mailbox.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/mailbox/mailbox.h"

namespace mwif {

/// Whether a message is from another of the game's players, and has the game's subject.
[[nodiscard]] bool is_players_mail(const Folder& folder, const mail::Headers& headers);

/// Hands `reader` the new messages that may be this game's. Each game keeps its own bookmarks, so
/// several can share a mailbox. With `rescan`, all are new.
mailbox::Tally collect_game_mail(Folder& folder, const mail::Account& account, bool rescan,
                                 const mailbox::Reader& reader);

/// Hands `reader` all the messages that may be any game's, however old.
mailbox::Tally collect_all_games(const mail::Account& account, const mailbox::Reader& reader);

inline constexpr int invitation_days = 90;

/// Hands `reader` the messages of the last `invitation_days` that may be invitations or briefings.
mailbox::Tally collect_invitations(const mail::Account& account, const mailbox::Reader& reader);

}  // namespace mwif
