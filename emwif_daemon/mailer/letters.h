#pragma once

// The server's emails that hold no dice, and what every email ends with.

#include "common/journal/parcel.h"
#include "common/journal/state.h"
#include "common/mail/mime.h"

namespace mwif::server {

/// `url` is the server's, and `tag` the recipient's.
void add_unsubscribe(mail::Message& message, const std::string& url, const std::string& tag);

/// It holds not a word of any player's, so it is of no use to a spammer.
[[nodiscard]] mail::Message confirmation_email(const std::string& server, const std::string& url,
                                               const std::string& tag);

[[nodiscard]] mail::Message reminder_email(const Situation& game, const std::string& url, Time now);

/// Tells `reader` of a parcel, and whose move it is. The parcel's waybill gives it no words.
[[nodiscard]] mail::Message parcel_email(const Situation& game, const wire::Waybill& waybill,
                                         Seat reader, bool attached);
[[nodiscard]] mail::Message test_email(const std::string& server);

}  // namespace mwif::server
