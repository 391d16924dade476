#include "common/crypto/primitives.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include <array>

#include "common/base/per_thread.h"
#include "common/crypto/openssl.h"

namespace mwif {

using openssl::in;
using openssl::must;

namespace {

int length(ByteView bytes) { return static_cast<int>(bytes.size()); }

/// With EVP_sha256() and its like, OpenSSL 3 looks the algorithm up at each use.
const EVP_MD* fetched(const char* name) {
  const EVP_MD* type = EVP_MD_fetch(nullptr, name, nullptr);
  must(type != nullptr, "find a hash");
  return type;
}

template <std::size_t size>
std::array<char, size> digest(const EVP_MD* type, ByteView data) {
  // One for each size, and so for each hash. To make it takes longer than to hash a short text.
  // NOLINTNEXTLINE(misc-use-internal-linkage): it is a local
  thread_local const auto& context = *new_for_thread<openssl::DigestContext>() =
      openssl::DigestContext(EVP_MD_CTX_new());
  std::array<char, size> result{};
  must(context != nullptr && EVP_DigestInit_ex2(context.get(), type, nullptr) == 1 &&
           EVP_DigestUpdate(context.get(), data.data(), data.size()) == 1 &&
           EVP_DigestFinal_ex(context.get(), reinterpret_cast<unsigned char*>(result.data()),
                              nullptr) == 1,
       "hash");
  return result;
}

/// Appends the en- or decryption of `input` to `out`, and leaves the tag to the caller.
openssl::CipherContext run_cipher(const Digest& key, ByteView nonce, bool encrypt, ByteView input,
                                  Bytes& out) {
  static const EVP_CIPHER* const type = EVP_CIPHER_fetch(nullptr, "ChaCha20-Poly1305", nullptr);
  openssl::CipherContext context(EVP_CIPHER_CTX_new());
  const std::size_t start = out.size();
  out.resize(start + input.size());
  int written = 0;
  must(context != nullptr &&
           EVP_CipherInit_ex(context.get(), type, nullptr, in(key.bytes()), in(nonce),
                             encrypt ? 1 : 0) == 1 &&
           (input.empty() || EVP_CipherUpdate(context.get(), openssl::out(out, start), &written,
                                              in(input), length(input)) == 1),
       "run ChaCha20-Poly1305");
  return context;
}

bool finish_cipher(EVP_CIPHER_CTX* context) {
  Bytes nothing(aead_tag_bytes, '\0');
  int written = 0;
  return EVP_CipherFinal_ex(context, openssl::out(nothing), &written) == 1;
}

/// To load a key takes as long as to use it, and one mostly serves several times in a row.
EVP_PKEY* x25519_key(const Digest& secret) {
  thread_local auto& last = *new_for_thread<std::pair<Digest, openssl::Key>>();
  if (!last.second || !equal_in_constant_time(last.first.bytes(), secret.bytes())) {
    last = {secret, openssl::private_key(EVP_PKEY_X25519, secret)};
  }
  return last.second.get();
}

}  // namespace

Digest sha256(ByteView data) {
  static const EVP_MD* const type = fetched("SHA256");
  return Digest::from_bytes({digest<Digest::size>(type, data).data(), Digest::size});
}

Bytes sha512(ByteView data) {
  static const EVP_MD* const type = fetched("SHA512");
  constexpr std::size_t size = 64;
  return {digest<size>(type, data).data(), size};
}

Digest hmac_sha256(ByteView key, ByteView data) {
  using Context = std::unique_ptr<EVP_MAC_CTX, openssl::Deleter<EVP_MAC_CTX_free>>;
  // To set one up takes several times as long as to use it.
  // NOLINTNEXTLINE(misc-use-internal-linkage): it is a local
  thread_local const Context& context = *new_for_thread<Context>() = [] {
    const std::unique_ptr<EVP_MAC, openssl::Deleter<EVP_MAC_free>> type(
        EVP_MAC_fetch(nullptr, "HMAC", nullptr));
    Context made(type ? EVP_MAC_CTX_new(type.get()) : nullptr);
    std::string hash = "SHA256";
    const std::array settings = {
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, hash.data(), 0),
        OSSL_PARAM_construct_end()};
    must(made != nullptr && EVP_MAC_CTX_set_params(made.get(), settings.data()) == 1,
         "start an HMAC");
    return made;
  }();
  Bytes mac(Digest::size, '\0');
  std::size_t size = 0;
  // A null key would mean the last one.
  must(EVP_MAC_init(context.get(), in(key.empty() ? "" : key), key.size(), nullptr) == 1 &&
           EVP_MAC_update(context.get(), in(data), data.size()) == 1 &&
           EVP_MAC_final(context.get(), openssl::out(mac), &size, mac.size()) == 1,
       "compute an HMAC");
  return Digest::from_bytes(mac);
}

Digest hkdf_sha256(ByteView key, ByteView salt, ByteView info) {
  const openssl::KeyContext context(EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr));
  Bytes derived(Digest::size, '\0');
  std::size_t size = derived.size();
  must(context != nullptr && EVP_PKEY_derive_init(context.get()) == 1 &&
           EVP_PKEY_CTX_set_hkdf_md(context.get(), EVP_sha256()) == 1 &&
           EVP_PKEY_CTX_set1_hkdf_key(context.get(), in(key), length(key)) == 1 &&
           (salt.empty() ||
            EVP_PKEY_CTX_set1_hkdf_salt(context.get(), in(salt), length(salt)) == 1) &&
           EVP_PKEY_CTX_add1_hkdf_info(context.get(), in(info), length(info)) == 1 &&
           EVP_PKEY_derive(context.get(), openssl::out(derived), &size) == 1,
       "run HKDF");
  return Digest::from_bytes(derived);
}

Digest scrypt(ByteView passphrase, ByteView salt, int log_n) {
  constexpr std::uint64_t r = 8;
  const std::uint64_t n = std::uint64_t{1} << static_cast<unsigned>(log_n);
  Bytes derived(Digest::size, '\0');
  must(EVP_PBE_scrypt(passphrase.data(), passphrase.size(), in(salt), salt.size(), n, r, 1,
                      128 * r * (n + 16), openssl::out(derived), derived.size()) == 1,
       "run scrypt");
  return Digest::from_bytes(derived);
}

bool equal_in_constant_time(ByteView a, ByteView b) {
  return a.size() == b.size() && CRYPTO_memcmp(in(a), in(b), a.size()) == 0;
}

Bytes random_bytes(std::size_t count) {
  Bytes bytes(count, '\0');
  must(RAND_bytes(openssl::out(bytes), length(bytes)) == 1, "get random bytes");
  return bytes;
}

Digest random_secret() { return Digest::from_bytes(random_bytes(Digest::size)); }

Digest x25519_public(const Digest& secret) { return openssl::public_half(x25519_key(secret)); }

std::optional<Digest> x25519(const Digest& secret, const Digest& point) {
  const openssl::Key peer = openssl::public_key(EVP_PKEY_X25519, point);
  const openssl::KeyContext context(EVP_PKEY_CTX_new(x25519_key(secret), nullptr));
  must(context != nullptr && EVP_PKEY_derive_init(context.get()) == 1, "start X25519");
  Bytes shared(Digest::size, '\0');
  std::size_t size = shared.size();
  if (EVP_PKEY_derive_set_peer(context.get(), peer.get()) != 1 ||
      EVP_PKEY_derive(context.get(), openssl::out(shared), &size) != 1) {
    ERR_clear_error();
    return std::nullopt;
  }
  return Digest::from_bytes(shared);
}

void aead_seal(const Digest& key, ByteView nonce, ByteView plaintext, Bytes& out) {
  const openssl::CipherContext context = run_cipher(key, nonce, true, plaintext, out);
  Bytes tag(aead_tag_bytes, '\0');
  must(finish_cipher(context.get()) &&
           EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_GET_TAG, length(tag), tag.data()) == 1,
       "seal");
  out += tag;
}

bool aead_open(const Digest& key, ByteView nonce, ByteView ciphertext, Bytes& out) {
  if (ciphertext.size() < aead_tag_bytes) {
    return false;
  }
  const std::size_t start = out.size();
  const std::size_t body = ciphertext.size() - aead_tag_bytes;
  const openssl::CipherContext context =
      run_cipher(key, nonce, false, ciphertext.substr(0, body), out);
  Bytes tag(ciphertext.substr(body));
  must(EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_SET_TAG, length(tag), tag.data()) == 1,
       "set a tag");
  if (finish_cipher(context.get())) {
    return true;
  }
  ERR_clear_error();
  out.resize(start);
  return false;
}

}  // namespace mwif
