// An invitation as one line of text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/journal/bundle.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif {

struct InvitationCode {
  std::string url;
  bool allow_http = false;
  Bytes key_mark;  ///< The start of a hash of the server's key.
  GameId game;     ///< It pins the charter, and with that the whole key.
  Ticket ticket;

  /// Whether someone has meant `typed` as a code, be it ever so mangled.
  [[nodiscard]] static bool is_meant(std::string_view typed);
  /// Finds it among other words, across line breaks and quoting marks. Refuses one with a slip.
  [[nodiscard]] static InvitationCode find_in(std::string_view typed);
  [[nodiscard]] std::string text() const;

  /// Asks the game's server, and rejects any other charter than the code pins.
  [[nodiscard]] Signed<Charter> fetch_charter() const;
};

struct OpenInvitation {
  Seat seat;
  std::string name;
  std::string code;
};

/// In the founder's folder: one for each invited player who has yet to join.
[[nodiscard]] std::vector<OpenInvitation> open_invitations(const Folder& folder);

}  // namespace mwif
