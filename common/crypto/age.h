#pragma once

// The age v1 file format (https://age-encryption.org/v1), so that stock `age -d` opens what the
// project encrypts.

#include <string>
#include <string_view>
#include <vector>

#include "common/base/bytes.h"

namespace mwif::age {

/// An X25519 public key: "age1...".
class Recipient {
 public:
  Recipient() = default;

  /// Refuses a point of small order, to which nothing can be encrypted.
  [[nodiscard]] static Recipient parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const Digest& point() const { return point_; }

  auto operator<=>(const Recipient&) const = default;

 private:
  friend class Identity;
  explicit Recipient(const Digest& point) : point_(point) {}

  Digest point_;
};

/// An X25519 private key: "AGE-SECRET-KEY-1...".
class Identity {
 public:
  Identity() = default;
  explicit Identity(const Digest& secret);

  [[nodiscard]] static Identity parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const Digest& secret() const { return secret_; }
  [[nodiscard]] const Recipient& recipient() const { return recipient_; }

 private:
  Digest secret_;
  Recipient recipient_;
};

[[nodiscard]] bool looks_encrypted(ByteView data);

[[nodiscard]] Bytes encrypt(ByteView plaintext, const std::vector<Recipient>& recipients);

/// With scrypt, at the work factor that stock `age -p` uses.
[[nodiscard]] Bytes encrypt_with_passphrase(ByteView plaintext, const std::string& passphrase);

/// Returns the plaintext only once all of it is authenticated. Otherwise throws an Error whose
/// code is age-header, age-no-match, age-mac or age-payload.
[[nodiscard]] Bytes decrypt(ByteView file, const std::vector<Identity>& identities,
                            const std::vector<std::string>& passphrases = {});

}  // namespace mwif::age
