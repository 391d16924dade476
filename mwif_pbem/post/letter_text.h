#pragma once

// The readable part of a player's emails. It holds nothing secret.

#include "common/journal/bundle.h"
#include "common/mail/mime.h"
#include "mwif_pbem/game/folder.h"

namespace mwif {

/// Subject and text for a turn email, which may be another player's, an announcement or a change.
/// `what` is "Sep/Oct 1939 impulse 3: L1".
[[nodiscard]] mail::Message turn_message(const Folder& folder, const Bundle& bundle,
                                         const std::string& what);

/// For email `number` of the `count` that make up a briefing.
[[nodiscard]] mail::Message briefing_message(const Folder& folder, const Bundle& bundle, Seat to,
                                             std::size_t number, std::size_t count);

[[nodiscard]] mail::Message invitation_message(const Folder& folder, const Bundle& bundle);

}  // namespace mwif
