#pragma once

// The folder's tables of emails: those that are held, those that wait to be sent, and past ones.

#include "mwif_pbem/folder/folder.h"

namespace mwif::mail_tables {

/// What a held email waits for. The column `sealed` stores these numbers.
enum class Wait : std::uint8_t {
  event,    ///< The journal must reach the event `needs`.
  opening,  ///< The sealed packet of that event must get its place in the log.
  packet,   ///< The packet of that event must come.
  move,     ///< Other mail must show that the game has moved to the server which it names.
};

struct Held {
  Bytes payload;
  std::string source;
};

/// `hash` is the payload's.
void hold(Folder& folder, const Digest& hash, ByteView payload, const std::string& source,
          Wait wait, Serial needs);
void forget_held(Folder& folder, const Digest& payload);
/// The first whose wait is over. Mail that waits for a move comes once no other is ready.
[[nodiscard]] std::optional<Held> next_ready(const Folder& folder);
/// True if an email is held that waits for earlier ones.
[[nodiscard]] bool holds_early(const Folder& folder);

/// Each record of the send queue, oldest first. A record that is replaced keeps its place.
[[nodiscard]] Strings queued(const Folder& folder);
void set_queued(Folder& folder, const std::string& name, const std::string& record);
void drop_queued(Folder& folder, const std::string& name);

struct Past {
  Serial number = 0;
  Seat from;
  Serial first = 0;
  Serial last = 0;
};

/// Oldest first.
[[nodiscard]] std::vector<Past> past(const Folder& folder);
[[nodiscard]] bool has_past(const Folder& folder, Serial number);
void set_past(Folder& folder, const Past& email);

}  // namespace mwif::mail_tables
