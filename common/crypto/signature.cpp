#include "common/crypto/signature.h"

#include <array>
#include <map>

#include "common/base/error.h"
#include "common/base/per_thread.h"
#include "common/base/text.h"
#include "common/base/unicode.h"
#include "common/crypto/openssl.h"
#include "common/crypto/primitives.h"
#include "common/crypto/small_order.h"

namespace mwif {
namespace {

constexpr std::string_view key_type = "ssh-ed25519";
constexpr std::size_t signature_bytes = 64;

/// `start`, and then each of `strings` after its length.
Bytes ssh_strings(ByteView start, std::initializer_list<ByteView> strings) {
  Bytes bytes;
  bytes.reserve(256);
  bytes = start;
  for (const ByteView each : strings) {
    bytes.append(big_endian(static_cast<std::uint32_t>(each.size()))).append(each);
  }
  return bytes;
}

Bytes ssh_key(const Digest& point) { return ssh_strings("", {key_type, point.bytes()}); }

// In both, the namespace is followed by a reserved field and the hash's name.
Bytes signed_data(std::string_view name_space, ByteView message) {
  return ssh_strings("SSHSIG", {name_space, "", "sha512", sha512(message)});
}

Bytes signature_blob(const Digest& point, std::string_view name_space, ByteView raw) {
  return ssh_strings("SSHSIG" + big_endian(1),
                     {ssh_key(point), name_space, "", "sha512", ssh_strings("", {key_type, raw})});
}

std::string_view take_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word(text.begin(), std::ranges::find_if(text, [](char c) {
                                return c == ' ' || c == '\t' || c == '\r' || c == '\n';
                              }));
  text.remove_prefix(word.size());
  return trim(word);
}

using Start = int (*)(EVP_MD_CTX*, EVP_PKEY_CTX**, const EVP_MD*, ENGINE*, EVP_PKEY*);

openssl::DigestContext started(Start start, const openssl::Key& key) {
  openssl::DigestContext context(EVP_MD_CTX_new());
  openssl::must(
      context != nullptr && start(context.get(), nullptr, nullptr, nullptr, key.get()) == 1,
      "use a key");
  return context;
}

/// A context serves once, and to copy one is far quicker than to load its key and start it.
openssl::DigestContext copy_of(const openssl::DigestContext& original) {
  openssl::DigestContext context(EVP_MD_CTX_new());
  openssl::must(context != nullptr && EVP_MD_CTX_copy_ex(context.get(), original.get()) == 1,
                "use a key");
  return context;
}

openssl::DigestContext verifier_for(const Digest& point) {
  constexpr std::size_t most_kept = 8;
  thread_local auto& kept = *new_for_thread<std::map<Digest, openssl::DigestContext>>();
  if (!kept.contains(point)) {
    if (kept.size() == most_kept) {
      kept.clear();
    }
    kept.emplace(point,
                 started(EVP_DigestVerifyInit, openssl::public_key(EVP_PKEY_ED25519, point)));
  }
  return copy_of(kept.at(point));
}

}  // namespace

PublicKey PublicKey::parse(std::string_view text) {
  std::string_view rest = text;
  const Bytes blob = take_word(rest) == key_type ? from_base64(take_word(rest)).value_or("") : "";
  const Digest point = blob.size() > Digest::size
                           ? Digest::from_bytes(blob.substr(blob.size() - Digest::size))
                           : Digest();
  if (blob != ssh_key(point)) {
    refuse("bad-key", in_quotes(text) + " is not a public key",
           prose("A key looks like \"ssh-ed25519 AAAAC3Nz...\". {} and `emwif key` print theirs.",
                 Act::keys));
  }
  if (has_small_order(point, Curve::ed25519)) {
    refuse("bad-key", "the key has small order, so anyone could sign with it");
  }
  return PublicKey(point);
}

std::string PublicKey::text() const {
  std::string text;
  append_text(text);
  return text;
}

void PublicKey::append_text(std::string& out) const {
  append_base64(ssh_key(point_), out.append(key_type).append(" "));
}

std::string PublicKey::fingerprint() const {
  return "SHA256:" + to_base64(sha256(ssh_key(point_)).bytes(), Padding::unpadded);
}

bool PublicKey::verifies(std::string_view name_space, ByteView message, ByteView signature) const {
  if (signature.size() < signature_bytes || has_small_order(point_, Curve::ed25519)) {
    return false;
  }
  const ByteView raw = signature.substr(signature.size() - signature_bytes);
  if (signature != signature_blob(point_, name_space, raw)) {
    return false;
  }
  const openssl::DigestContext context = verifier_for(point_);
  const Bytes data = signed_data(name_space, message);
  const bool valid = EVP_DigestVerify(context.get(), openssl::in(raw), raw.size(),
                                      openssl::in(data), data.size()) == 1;
  ERR_clear_error();
  return valid;
}

struct SigningKey::Handle {
  explicit Handle(const Digest& seed)
      : key(openssl::private_key(EVP_PKEY_ED25519, seed)),
        signer(started(EVP_DigestSignInit, key)) {}

  openssl::Key key;
  openssl::DigestContext signer;
};

SigningKey::SigningKey(const Digest& seed)
    : handle_(std::make_shared<Handle>(seed)),
      public_key_(openssl::public_half(handle_->key.get())) {}

Bytes SigningKey::sign(std::string_view name_space, ByteView message) const {
  const Bytes data = signed_data(name_space, message);
  const openssl::DigestContext context = copy_of(handle_->signer);
  Bytes raw(signature_bytes, '\0');
  std::size_t size = raw.size();
  openssl::must(
      EVP_DigestSign(context.get(), openssl::out(raw), &size, openssl::in(data), data.size()) == 1,
      "sign");
  return signature_blob(public_key_.point_, name_space, raw);
}

std::string armor_signature(ByteView signature) {
  constexpr std::size_t columns = 70;
  const std::string base64 = to_base64(signature);
  std::string text = "-----BEGIN SSH SIGNATURE-----\n";
  for (std::size_t at = 0; at < base64.size(); at += columns) {
    text += base64.substr(at, columns) + "\n";
  }
  return text + "-----END SSH SIGNATURE-----\n";
}

}  // namespace mwif
