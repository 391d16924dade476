#pragma once

// Shared by this folder's source files only.

#include <openssl/err.h>
#include <openssl/evp.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "common/base/bytes.h"

namespace mwif::openssl {

template <auto Free>
struct Deleter {
  void operator()(auto* handle) const { Free(handle); }
};

using Key = std::unique_ptr<EVP_PKEY, Deleter<EVP_PKEY_free>>;
using KeyContext = std::unique_ptr<EVP_PKEY_CTX, Deleter<EVP_PKEY_CTX_free>>;
using DigestContext = std::unique_ptr<EVP_MD_CTX, Deleter<EVP_MD_CTX_free>>;
using CipherContext = std::unique_ptr<EVP_CIPHER_CTX, Deleter<EVP_CIPHER_CTX_free>>;

inline const unsigned char* in(ByteView bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

inline unsigned char* out(Bytes& bytes, std::size_t offset = 0) {
  return reinterpret_cast<unsigned char*>(bytes.data() + offset);
}

/// For calls that no input can make fail.
inline void must(bool succeeded, const char* job) {
  if (!succeeded) {
    ERR_clear_error();
    throw std::runtime_error(std::string("OpenSSL could not ") + job);
  }
}

inline Key private_key(int type, const Digest& secret) {
  Key key(EVP_PKEY_new_raw_private_key(type, nullptr, in(secret.bytes()), Digest::size));
  must(key != nullptr, "load a private key");
  return key;
}

inline Key public_key(int type, const Digest& point) {
  Key key(EVP_PKEY_new_raw_public_key(type, nullptr, in(point.bytes()), Digest::size));
  must(key != nullptr, "load a public key");
  return key;
}

inline Digest public_half(const EVP_PKEY* key) {
  Bytes point(Digest::size, '\0');
  std::size_t size = point.size();
  must(EVP_PKEY_get_raw_public_key(key, out(point), &size) == 1, "derive a public key");
  return Digest::from_bytes(point);
}

}  // namespace mwif::openssl
