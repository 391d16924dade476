#pragma once

// Finds the invitation that a player means.

#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/post/email_checks.h"
#include "mwif_pbem/settings/home.h"

namespace mwif {

/// The one in `saved` mail, or without that in the player's mailbox. Where there are invitations to
/// several games, `game` picks one by its name or id.
[[nodiscard]] ExaminedEmail find_invitation(const Home& home, const std::optional<Path>& saved,
                                            const std::string& game, News& news);

}  // namespace mwif
