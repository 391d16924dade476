#pragma once

#include "common/journal/event.h"

namespace mwif {

/// A player's secrets. One file holds them all, and stock `age -i` can read it.
class Identity {
 public:
  [[nodiscard]] static Identity generate();
  [[nodiscard]] static Identity from_file_text(std::string_view text);
  [[nodiscard]] std::string file_text() const;

  [[nodiscard]] const SigningKey& signing() const { return signing_; }
  [[nodiscard]] const age::Identity& decryption() const { return decryption_; }
  /// Dice values and packet salts are derived from it.
  [[nodiscard]] const Digest& secret() const { return secret_; }
  [[nodiscard]] PlayerKeys keys() const { return {signing_.public_key(), decryption_.recipient()}; }

  /// Compresses and encrypts to this identity alone, and back.
  [[nodiscard]] Bytes lock(ByteView plaintext) const;
  [[nodiscard]] Bytes unlock(ByteView ciphertext) const;

 private:
  Identity(const Digest& seed, const age::Identity& decryption, const Digest& secret);

  Digest seed_;
  SigningKey signing_;
  age::Identity decryption_;
  Digest secret_;
};

}  // namespace mwif
