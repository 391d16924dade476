#pragma once

// Ed25519 signatures in OpenSSH's SSHSIG form, which `ssh-keygen -Y verify` checks.

#include <memory>
#include <string>
#include <string_view>

#include "common/base/bytes.h"

namespace mwif {

/// An Ed25519 public key, written as OpenSSH does: "ssh-ed25519 AAAA...".
class PublicKey {
 public:
  PublicKey() = default;

  /// Ignores a trailing comment. Refuses a point of small order, for which anyone can sign.
  [[nodiscard]] static PublicKey parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  void append_text(std::string& out) const;
  /// "SHA256:...", as `ssh-keygen -l` prints it.
  [[nodiscard]] std::string fingerprint() const;

  /// Whether `signature` is this key's SSHSIG blob over `message` in `name_space`.
  [[nodiscard]] bool verifies(std::string_view name_space, ByteView message,
                              ByteView signature) const;

  auto operator<=>(const PublicKey&) const = default;

 private:
  friend class SigningKey;
  explicit PublicKey(const Digest& point) : point_(point) {}

  Digest point_;
};

/// An Ed25519 private key. Cheap to copy, and safe to use from several threads.
class SigningKey {
 public:
  explicit SigningKey(const Digest& seed);

  [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
  /// The SSHSIG blob over `message`.
  [[nodiscard]] Bytes sign(std::string_view name_space, ByteView message) const;

 private:
  struct Handle;
  std::shared_ptr<const Handle> handle_;
  PublicKey public_key_;
};

/// An SSHSIG blob as the text file that ssh-keygen reads.
[[nodiscard]] std::string armor_signature(ByteView signature);

}  // namespace mwif
