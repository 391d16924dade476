#pragma once

#include "common/mail/mime.h"
#include "emwif_daemon/store/store.h"

namespace mwif::server {

struct DiceEmail {
  mail::Message message;  ///< It has no sender or recipient yet.
  Bytes attachment;
};

/// The email for `notice`. It is not encrypted, so that anyone can check it.
[[nodiscard]] DiceEmail dice_email(const Notice& notice, std::vector<Event> events,
                                   const SigningKey& key);

}  // namespace mwif::server
