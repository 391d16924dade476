#pragma once

// What anyone can check in a bundle, knowing only the server's key.

#include "common/journal/bundle.h"
#include "common/journal/checked_event.h"
#include "common/journal/throw_text.h"

namespace mwif {

struct Findings {
  std::vector<CheckedEvent> events;
  Openings openings;
  std::vector<Throw> throws;  ///< Every one in the bundle. The open ones were recomputed.

  /// Null where the bundle lacks it.
  [[nodiscard]] const Event* event(Serial serial) const;
};

/// The name of the letter's sender, if a receipt in the bundle ties the letter's key to a player,
/// or "the dice server" if it is the server's key. Otherwise nothing: anyone may have made it.
[[nodiscard]] std::optional<std::string> sender_of(const Bundle& bundle,
                                                   const PublicKey& server_key);

/// Checks every event, their order, and that the bundle holds what its kind should.
[[nodiscard]] Findings inspect(const Bundle& bundle, const PublicKey& server_key);

/// The key of the dice server at the bundle's last event, on the bundle's own word.
[[nodiscard]] PublicKey claimed_server_key(const Bundle& bundle);

/// The sentences that the email's text must quote: its announcements and its sender's throws, or
/// all throws in the server's email.
[[nodiscard]] Strings quoted_lines(const Bundle& bundle);

/// The last line of the text that the tools write. It says which email the text belongs to.
[[nodiscard]] std::string sign_off(const Bundle& bundle);

/// Rejects a text that misreports the bundle. A player can type their own text around the
/// attachment, or reply to an earlier email, so not every text must quote all of `quoted_lines`.
/// Returns whether one did.
bool check_texts(const Bundle& bundle, const Strings& texts);

}  // namespace mwif
