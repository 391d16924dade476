#pragma once

// What anyone can check in a bundle, knowing only the server's key.

#include "common/journal/bundle.h"
#include "common/journal/checked_event.h"
#include "common/journal/text_check.h"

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

inline constexpr std::string_view sign_off_start = "Written by mwif-pbem for game";

/// The last line of the text that the tools write. It says which email the text belongs to.
[[nodiscard]] std::string sign_off(const Bundle& bundle);

/// All that the bundle gives by itself: those lines, and a line for each of its other throws.
[[nodiscard]] GivenText given_text(const Bundle& bundle);

/// Rejects a text that gives other dice for a throw in the bundle. Returns whether the texts quote
/// all of `quoted_lines`.
bool check_texts(const Bundle& bundle, const Strings& texts);

}  // namespace mwif
