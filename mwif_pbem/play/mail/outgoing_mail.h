#pragma once

// Sending a game's emails, for the first time or again.

#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/post/out/smtp_delivery.h"
#include "mwif_pbem/settings/home.h"

namespace mwif {

/// Hands what is in the tray to the dice server, if that carries the game's emails. The rest goes
/// by SMTP, if the player has set that up. Returns whether they have. It throws nothing for mail's
/// sake: every failure goes to `news.unsent`.
bool post_waiting(Folder& folder, const Home& home, Retry retry, News& news);

/// Why nothing is sent or fetched, for a player who asks for that.
[[nodiscard]] Error lack_of_account(const Home& home, mail::Protocol protocol);
[[noreturn]] void refuse_without_account(const Home& home, mail::Protocol protocol);

/// Which emails to send again. With no numbers and no `from`: what the players in `to` may lack,
/// or without `to` this player's latest.
struct ResendWish {
  std::vector<Serial> numbers;
  std::optional<Seat> from;  ///< That player's latest.
  Seats to;                  ///< By default, all but its author and this player.
  bool all = false;
  bool briefing = false;  ///< The whole game, in place of any of those.
};

/// Writes them into the tray. To a player who has not joined goes their invitation.
void resend(Session& session, const ResendWish& wish);

struct PastEmail {
  Serial number = 0;
  std::string from;
  std::string title;
  Strings may_lack;  ///< The players who have not acted since.
};

/// The turn emails that this folder can send again, oldest first.
[[nodiscard]] std::vector<PastEmail> past_emails(const Folder& folder);

}  // namespace mwif
