#pragma once

#include "common/crypto/signature.h"
#include "emwif_daemon/store/store.h"

namespace mwif::server {

struct Secrets {
  SigningKey signing;
  Digest dice;  ///< Every dice value of every game is derived from it.

  /// From the text of a server.key.
  [[nodiscard]] static Secrets parse(std::string_view text);

  /// What stands for a mailbox in the database and in links. Nobody else can work it out. Spellings
  /// that reach one mailbox, such as anna+1@ and anna+2@, share it.
  [[nodiscard]] std::string address_tag(const std::string& address) const;
  /// The same for one spelling. A mail server can refuse one spelling and take another.
  [[nodiscard]] std::string spelling_tag(const std::string& address) const;
  /// What stands for a client's network in the log: "client-" and twelve digits.
  [[nodiscard]] std::string client_tag(ByteView network) const;
};

[[nodiscard]] Path key_path(const Path& data);
[[nodiscard]] Path database_path(const Path& data);

/// Reads DATA/server.key, and refuses one that is not the store's. Makes one for a new store, but
/// never for one whose games pin another.
[[nodiscard]] Secrets load_secrets(const Path& data, Store& store);

}  // namespace mwif::server
