#pragma once

// A stretch of a long game's journal, which an email of its briefing carries as a file. Its events
// prove themselves, so it needs no trust in its sender. Release 0.1.0 passes over such a file.

#include "common/journal/bundle.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif::journal_part {

/// The event after a part that starts with `first`, and has about so many bytes.
[[nodiscard]] Serial end(const Folder& folder, Serial first, std::size_t bytes);
[[nodiscard]] Bytes write(const Folder& folder, Serial first, Serial end);

/// The first event of the part that the bundle carries, or 0 where it has none.
[[nodiscard]] Serial start_in(const Bundle& bundle);

/// The seat in which that part shows the key to play.
[[nodiscard]] std::optional<Seat> seat_in(const Bundle& bundle, const PublicKey& key);

/// Takes that part's events into the journal, which must reach its start. Returns whether any was
/// new.
bool take(Folder& folder, const Bundle& bundle);

}  // namespace mwif::journal_part
