#pragma once

#include "mwif_pbem/post/in/inbox.h"

namespace mwif {

/// What a verifier has to go by. It needs the folder or the server's key.
struct Knowledge {
  Folder* folder = nullptr;  ///< Opened for rehearsal.
  std::optional<PublicKey> server_key;
  std::function<Identity()> identity;  ///< Asked for only if an email is encrypted.
};

struct Verified {
  ExaminedEmail email;
  PublicKey server_key;
  std::optional<inbox::Fate> fate;  ///< What `receive` would do, where the game's folder is known.
  TextVerdict text{};
};

/// Checks an email without the network.
[[nodiscard]] Verified verify(const mail::Delivery& delivery, const Knowledge& knowledge);
/// The same, but it does not reject a text that gives other dice: `email.compare_with` does that.
[[nodiscard]] Verified verify_attachment(const mail::Delivery& delivery,
                                         const Knowledge& knowledge);

/// Writes each signed document with its signature, and the signers' keys, as files for
/// `ssh-keygen -Y verify`.
void unpack_signatures(const Verified& verified, const Path& folder);

}  // namespace mwif
