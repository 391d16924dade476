#pragma once

// A dice email's headings name turns and phases, which only the charter gives. So that a stranger
// can check them too, the server signs them in a header, which earlier releases pass over.

#include "common/journal/text_check.h"
#include "common/mail/mime.h"

namespace mwif::mail {

// What every dice email says.
inline constexpr const char* nothing_to_do = "You need do nothing with this email.";
inline constexpr const char* something_to_do =
    "`mwif-pbem fetch` shows more, and whether you need to answer.\nThis email is signed.";
inline constexpr const char* how_to_check =
    "To check it, save it and run\n  mwif-pbem verify FILE\nin the game's folder. Elsewhere, add "
    "--server-key with the key that the server publishes.";
inline constexpr const char* how_in_the_app =
    "The mwif-pbem app shows the game by itself, and has \"Check an email\".";

/// Signs the subject, and the lines of the text that are no throws.
void add_caption(Message& message, ByteView attachment, const SigningKey& key);

/// Holds the text and subject of a delivery against its sound `bundle`, its caption if that is a
/// dice email, and whatever else the reader knows to be `allowed`.
[[nodiscard]] TextVerdict judge_wording(const Delivery& delivery, const Bundle& bundle,
                                        const Strings& allowed = {});
/// The same for a player's email that a dice server has mailed on, with words of its own. Nothing
/// unless the caption is by `server`.
[[nodiscard]] std::optional<TextVerdict> judge_carried(const Delivery& delivery,
                                                       const PublicKey& server);

}  // namespace mwif::mail
