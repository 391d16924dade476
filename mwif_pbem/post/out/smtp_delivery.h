#pragma once

// Empties the tray through SMTP.

#include "common/mail/account.h"
#include "mwif_pbem/folder/news.h"

namespace mwif {

enum class Retry : std::uint8_t {
  hopeful,  ///< Leaves alone what the server has refused for good.
  all,
};

/// Sends from `address` what is waiting, oldest first. What fails stays in the tray, for those
/// recipients only. The outcome goes to `news.sent` and `news.unsent`.
void send_waiting(Folder& folder, const mail::Account& smtp, const std::string& address,
                  Retry retry, News& news);

/// Files all that is waiting, but for `unseen`, as sent by hand, and returns it.
std::vector<WrittenEmail> mark_as_sent(Folder& folder, const std::vector<WrittenEmail>& unseen);

}  // namespace mwif
