#pragma once

#include "mwif_pbem/play/mail/outgoing_mail.h"

namespace mwif {

struct Fetched {
  std::size_t events = 0;  ///< How many are new to the journal.
  bool in_step = false;    ///< The dice server has answered.
  Haul haul;
};

/// Brings the journal up to date, collects what the dice server carries, reads the mailbox if one
/// is set up, and sends what is waiting. If one of the servers is down, that goes to the session's
/// news and the rest is still done.
Fetched fetch_everything(Session& session, const Home& home, bool rescan);

/// Whether a player who waits for their turn can stop: it has come, a proposal or a question needs
/// their answer, or the game is over. One who saves mail by hand is not kept waiting for that.
[[nodiscard]] bool is_wait_over(const Folder& folder, const Home& home);

/// Whether fetching again could go well in spite of `problem`: it will pass, or it concerns only
/// one email or folder.
[[nodiscard]] bool can_wait_out(const Error& problem);

}  // namespace mwif
