#pragma once

// Yahoo, GMX, Zoho, Exim and qmail return an email with a note in plain words, and not with the
// report of RFC 3464.

#include "common/mail/mime.h"

namespace mwif::mail {

/// Whether a mail server has written the message, and not a person.
[[nodiscard]] bool is_from_mail_system(const Headers& headers);

/// Whom such a note says that an email did not reach. Nobody for any other message, or for a
/// warning that an email is late.
[[nodiscard]] std::vector<Bounce> text_bounces(ByteView message);

}  // namespace mwif::mail
