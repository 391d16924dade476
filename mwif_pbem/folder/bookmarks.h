#pragma once

// Boards that are stored at points of the shared log, so that reading on from one never replays the
// game: at its end, at the start of each turn, and where this player last stopped moving.

#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/record_log/processor.h"

namespace mwif::bookmarks {

/// The point just before a chapter.
struct Mark {
  std::int64_t places = 0;   ///< How many come before it.
  std::int64_t entries = 0;  ///< The same.
  int turn = 0;              ///< The turn that it starts. With 0 it is the recent one.
  Serial next = 0;           ///< The chapter's event. After a rewind another stands there.

  MWIF_FIELDS(places, entries, turn, next)
};

/// A processor that has been through the places that have been turned.
[[nodiscard]] Processor at_end(const Folder& folder);
void set_end(Folder& folder, const Processor& processor);

/// Must be called before each place is turned, with a processor that stands before it.
void note(Folder& folder, const Logged& next, const Processor& processor);

/// In the log's order. A folder of release 0.1.0 has none for the turns that it played.
[[nodiscard]] std::vector<Mark> all(const Folder& folder);
/// Nothing if the log has changed under the mark.
[[nodiscard]] std::optional<Processor> at(const Folder& folder, const Mark& mark);

/// A processor that has been through the shared log, and through this player's draft as far as the
/// throw `through`. Nothing unless that is what was last stored.
[[nodiscard]] std::optional<Processor> in_draft(const Folder& folder, Serial through);
void set_in_draft(Folder& folder, Serial through, const Processor& processor);

/// How many places come before the other players' latest moves. For one who only watches, those
/// are the latest impulse's.
[[nodiscard]] std::int64_t places_before_recent(const Folder& folder);

}  // namespace mwif::bookmarks
