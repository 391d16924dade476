#pragma once

// What writing any of a player's emails takes.

#include "common/journal/bundle.h"
#include "mwif_pbem/post/tray.h"

namespace mwif::outbox {

/// Who gets an email of `author` from this folder: all other players and spectators.
[[nodiscard]] Seats others_than(const Folder& folder, Seat author);

/// This player's, with the events `first` to `last`.
[[nodiscard]] Bundle bundle_of(const Folder& folder, LetterKind kind, Serial first, Serial last);

/// Adds the packet of event `serial`, and its attachments.
void load(const Folder& folder, Serial serial, Cargo& cargo);

[[nodiscard]] Bytes encrypt_to_all(const Folder& folder, ByteView bundle);

/// Signs and encrypts the bundle, and puts it into the tray. `what` starts its subject.
void post(const Folder& folder, Bundle bundle, const std::string& what, const tray::Waiting& email,
          News& news);

}  // namespace mwif::outbox
