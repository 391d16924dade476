#pragma once

// Thin wrappers over OpenSSL. All are safe to call from any thread.

#include <optional>

#include "common/base/bytes.h"

namespace mwif {

[[nodiscard]] Digest sha256(ByteView data);
[[nodiscard]] Bytes sha512(ByteView data);
[[nodiscard]] Digest hmac_sha256(ByteView key, ByteView data);
[[nodiscard]] Digest hkdf_sha256(ByteView key, ByteView salt, ByteView info);
/// scrypt with r = 8, p = 1 and N = 2 to the power `log_n`.
[[nodiscard]] Digest scrypt(ByteView passphrase, ByteView salt, int log_n);
[[nodiscard]] bool equal_in_constant_time(ByteView a, ByteView b);

[[nodiscard]] Bytes random_bytes(std::size_t count);
[[nodiscard]] Digest random_secret();

[[nodiscard]] Digest x25519_public(const Digest& secret);
/// Nothing where `point` has small order.
[[nodiscard]] std::optional<Digest> x25519(const Digest& secret, const Digest& point);

/// ChaCha20-Poly1305 with a 12-byte nonce. Both append to `out`; a failed open appends nothing.
void aead_seal(const Digest& key, ByteView nonce, ByteView plaintext, Bytes& out);
[[nodiscard]] bool aead_open(const Digest& key, ByteView nonce, ByteView ciphertext, Bytes& out);
inline constexpr std::size_t aead_tag_bytes = 16;

}  // namespace mwif
