#pragma once

#include <string>
#include <vector>

#include "mwif_pbem/folder/shown_message.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif {

struct SayWish {
  std::string text;
  Strings to;  ///< "side", or players. By default, all players.
  std::vector<Path> attach;
};

/// Writes a message's email into the tray. It works without the dice server.
ShownMessage say(Session& session, const SayWish& wish);

}  // namespace mwif
