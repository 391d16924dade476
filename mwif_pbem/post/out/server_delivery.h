// Empties the tray through the dice server, and follows what becomes of each email there.
#pragma once

#include <vector>

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/news.h"

namespace mwif {

/// Hands in what is waiting, oldest first, and returns why it took no more. What it does not take
/// stays in the tray. With `has_smtp`, so does an email that should go both ways.
[[nodiscard]] std::vector<Error> hand_in_waiting(Folder& folder, bool has_smtp, News& news);

/// Asks who has collected this player's emails, and hands in again those that the server lacks.
void follow_handed(Folder& folder, News& news);

struct CarriedEmail {
  std::string subject;
  Time time;  ///< When the server signed for it.
  Strings collected;
  Strings awaited;
};

/// Those that a player has yet to collect, and the newest. It needs no network.
[[nodiscard]] std::vector<CarriedEmail> carried_emails(const Folder& folder);

}  // namespace mwif
