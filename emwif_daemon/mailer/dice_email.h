#pragma once

#include "common/mail/mime.h"
#include "emwif_daemon/store/store.h"

namespace mwif::server {

struct DiceEmail {
  mail::Message message;  ///< It has no sender, recipient or date yet.
  Bytes attachment;
};

/// One email for a game's `notices`, whose `events` come in order. It is not encrypted, so that
/// anyone can check it.
[[nodiscard]] DiceEmail dice_email(const std::vector<Notice>& notices, std::vector<Event> events,
                                   const SigningKey& key);

}  // namespace mwif::server
