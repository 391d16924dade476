#pragma once

// Secret entries and attachments. A packet holds a cover of each, and its opening in a box.

#include "mwif_pbem/record_log/packet.h"

namespace mwif {

/// A secret that has been opened.
struct Secret {
  Digest salt;
  Item item;  ///< An entry or an attachment.

  /// With a fresh salt.
  [[nodiscard]] static Secret of(const Item& plain);

  /// The item that stands for it. `content` is an attachment's, as `encrypted` gives it.
  [[nodiscard]] Item hidden(Audience audience, const std::vector<age::Recipient>& readers,
                            ByteView content) const;
  /// The item that discloses it.
  [[nodiscard]] Item disclosure() const;

  /// Its key comes from the salt, so a folder that has lost the file can make the same bytes again.
  [[nodiscard]] Bytes encrypted(ByteView content) const;
  /// Nothing unless it is this attachment.
  [[nodiscard]] std::optional<Bytes> decrypted(ByteView content) const;
};

/// Nothing unless one of `keys` opens the box, and it holds what the cover stands for.
[[nodiscard]] std::optional<Secret> uncover(const Hidden& hidden,
                                            const std::vector<age::Identity>& keys);

}  // namespace mwif
