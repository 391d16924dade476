#pragma once

// The readable part of a player's emails. It holds nothing secret, and all of it follows from the
// email's signed parts and the charter.

#include "common/journal/bundle.h"
#include "common/mail/mime.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/post/email_checks.h"

namespace mwif {

/// Subject and text for a turn email, which may be another player's, an announcement or a change.
/// `what` is "Sep/Oct 1939 impulse 3: L1 Land action".
[[nodiscard]] mail::Message turn_message(const Folder& folder, const Bundle& bundle,
                                         const std::string& what);

/// The `what` of a change email: "Sep/Oct 1939 impulse 3: a proposal".
[[nodiscard]] std::string change_topic(const Folder& folder, const Bundle& bundle);

/// The same for a live question.
[[nodiscard]] std::string question_topic(const Folder& folder, const Bundle& bundle);
/// For a player's message. It says nothing of what is in it.
[[nodiscard]] mail::Message message_cover(const Folder& folder, const Bundle& bundle);
/// For email `number` of the `count` that make up a briefing.
[[nodiscard]] mail::Message briefing_message(const Folder& folder, const Bundle& bundle, Seat to,
                                             std::size_t number, std::size_t count);

[[nodiscard]] mail::Message invitation_message(const Folder& folder, const Bundle& bundle);

/// Whether the text and subject that an email came with are what a tool would have written for it.
/// Without its game's `folder`, a player's headings count as unsigned.
[[nodiscard]] TextVerdict judge_wording(const Folder* folder, const ExaminedEmail& email,
                                        const mail::Delivery& delivery);

}  // namespace mwif
