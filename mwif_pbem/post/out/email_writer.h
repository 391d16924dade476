#pragma once

// What writing any of a player's emails takes.

#include "common/base/limits.h"
#include "common/journal/bundle.h"
#include "mwif_pbem/post/send_queue.h"

namespace mwif::outbox {

/// An email that carries this much still passes a provider's 25 MB.
inline constexpr std::size_t mailable_bytes = 16 * limits::mib;

/// Who gets an email of `author` from this folder: all other players and spectators.
[[nodiscard]] Seats others_than(const Folder& folder, Seat author);

/// This player's, with the events `first` to `last`.
[[nodiscard]] Bundle bundle_of(const Folder& folder, LetterKind kind, Serial first, Serial last);

/// Adds the packet of event `serial`, and its attachments.
void load(const Folder& folder, Serial serial, Cargo& cargo);

[[nodiscard]] Bytes encrypt_to_all(const Folder& folder, ByteView bundle);

/// Signs and encrypts the bundle, and puts it into the tray. `what` starts its subject.
void post(Folder& folder, Bundle bundle, const std::string& what, const tray::Waiting& email,
          News& news);
/// The same, with a text of its own.
void post_as(Folder& folder, Bundle bundle, mail::Message message, const tray::Waiting& email,
             News& news);

}  // namespace mwif::outbox
