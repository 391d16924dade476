#include "common/crypto/age.h"

#include <optional>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/crypto/age_header.h"
#include "common/crypto/bech32.h"
#include "common/crypto/primitives.h"
#include "common/crypto/small_order.h"

namespace mwif::age {
namespace {

constexpr std::string_view secret_prefix = "age-secret-key-";
constexpr std::size_t file_key_bytes = 16;
constexpr std::size_t nonce_bytes = 16;
constexpr std::size_t salt_bytes = 16;
constexpr const char* scrypt_label = "age-encryption.org/v1/scrypt";
constexpr int work_factor = 18;
constexpr std::size_t chunk_bytes = 64 * limits::kib;
constexpr int max_work_factor = 22;

Bytes chunk_nonce(std::uint32_t number, bool last) {
  return Bytes(7, '\0') + big_endian(number) + (last ? '\1' : '\0');
}

Bytes zero_nonce() { return chunk_nonce(0, false); }

Digest x25519_wrap_key(const Digest& shared, const Digest& share, const Recipient& recipient) {
  return hkdf_sha256(shared.bytes(), Bytes(share.bytes()).append(recipient.point().bytes()),
                     "age-encryption.org/v1/X25519");
}

Digest header_mac(ByteView file_key, ByteView authenticated) {
  return hmac_sha256(hkdf_sha256(file_key, "", "header").bytes(), authenticated);
}

Stanza wrap(ByteView file_key, const Recipient& recipient) {
  const Digest secret = random_secret();
  const Digest share = x25519_public(secret);
  const Digest key = x25519_wrap_key(x25519(secret, recipient.point()).value(), share, recipient);
  Stanza stanza{{"X25519", to_base64(share.bytes(), Padding::unpadded)}, {}};
  aead_seal(key, zero_nonce(), file_key, stanza.body);
  return stanza;
}

/// Checks a stanza's shape, and decodes the argument after its type.
Bytes stanza_value(const Stanza& stanza, std::size_t arguments, std::size_t value_bytes) {
  if (stanza.arguments.size() != arguments ||
      stanza.body.size() != file_key_bytes + aead_tag_bytes) {
    bad_header("a stanza has the wrong size");
  }
  Bytes value = from_base64(stanza.arguments[1], Padding::unpadded).value_or("");
  if (value.size() != value_bytes) {
    bad_header("a stanza has a malformed argument");
  }
  return value;
}

std::vector<Digest> x25519_keys(const Stanza& stanza, const std::vector<Identity>& identities) {
  const Digest share = Digest::from_bytes(stanza_value(stanza, 2, Digest::size));
  std::vector<Digest> keys;
  for (const Identity& identity : identities) {
    const auto shared = x25519(identity.secret(), share);
    if (!shared) {
      bad_header("a share has small order");
    }
    keys.push_back(x25519_wrap_key(*shared, share, identity.recipient()));
  }
  return keys;
}

std::vector<Digest> scrypt_keys(const Stanza& stanza, const Strings& passphrases) {
  const Bytes salt = scrypt_label + stanza_value(stanza, 3, salt_bytes);
  const int work = parse_int(stanza.arguments[2]).value_or(0);
  if (work < 1 || work > max_work_factor || std::to_string(work) != stanza.arguments[2]) {
    bad_header("the scrypt work factor is malformed or too high");
  }
  std::vector<Digest> keys;
  for (const std::string& passphrase : passphrases) {
    keys.push_back(scrypt(passphrase, salt, work));
  }
  return keys;
}

Bytes unwrap(const Header& header, const std::vector<Identity>& identities,
             const Strings& passphrases) {
  const auto is_scrypt = [](const Stanza& stanza) { return stanza.arguments[0] == "scrypt"; };
  if (header.stanzas.size() > 1 && std::ranges::any_of(header.stanzas, is_scrypt)) {
    bad_header("an scrypt stanza must stand alone");
  }
  for (const Stanza& stanza : header.stanzas) {
    std::vector<Digest> keys;
    if (is_scrypt(stanza)) {
      keys = scrypt_keys(stanza, passphrases);
    } else if (stanza.arguments[0] == "X25519") {
      keys = x25519_keys(stanza, identities);
    }
    for (const Digest& key : keys) {
      if (Bytes file_key; aead_open(key, zero_nonce(), stanza.body, file_key)) {
        return file_key;
      }
    }
  }
  reject("age-no-match", "it is not encrypted to this key");
}

Bytes seal_file(const std::vector<Stanza>& stanzas, ByteView file_key, ByteView plaintext) {
  Bytes file = write_stanzas(stanzas);
  const Digest mac = header_mac(file_key, file);
  const Bytes nonce = random_bytes(nonce_bytes);
  file += " " + to_base64(mac.bytes(), Padding::unpadded) + "\n" + nonce;
  file.reserve(file.size() + plaintext.size() +
               (aead_tag_bytes * (1 + (plaintext.size() / chunk_bytes))));
  const Digest key = hkdf_sha256(file_key, nonce, "payload");
  for (std::uint32_t number = 0; number == 0 || !plaintext.empty(); ++number) {
    const ByteView chunk = plaintext.substr(0, chunk_bytes);
    plaintext.remove_prefix(chunk.size());
    aead_seal(key, chunk_nonce(number, plaintext.empty()), chunk, file);
  }
  return file;
}

Bytes open_payload(const Digest& key, ByteView payload) {
  Bytes plaintext;
  plaintext.reserve(payload.size());
  for (std::uint32_t number = 0;; ++number) {
    const ByteView chunk = payload.substr(0, chunk_bytes + aead_tag_bytes);
    payload.remove_prefix(chunk.size());
    const bool needless = number > 0 && chunk.size() == aead_tag_bytes;
    if (needless || !aead_open(key, chunk_nonce(number, payload.empty()), chunk, plaintext)) {
      reject("age-payload", "the encrypted content was changed or cut short");
    }
    if (payload.empty()) {
      return plaintext;
    }
  }
}

}  // namespace

Recipient Recipient::parse(std::string_view text) {
  const auto point = from_bech32("age", text);
  if (!point || has_small_order(*point, Curve::x25519)) {
    refuse("bad-key", "not a usable age recipient");
  }
  return Recipient(*point);
}

std::string Recipient::text() const { return to_bech32("age", point_); }

Identity::Identity(const Digest& secret) : secret_(secret), recipient_(x25519_public(secret)) {}

Identity Identity::parse(std::string_view text) {
  const auto secret = from_bech32(secret_prefix, lower(text));
  if (!secret) {
    refuse("bad-key", "not an age identity");
  }
  return Identity(*secret);
}

std::string Identity::text() const {
  std::string text = to_bech32(secret_prefix, secret_);
  for (char& c : text) {
    c = c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return text;
}

bool looks_encrypted(ByteView data) { return data.starts_with(format_name); }

Bytes encrypt(ByteView plaintext, const std::vector<Recipient>& recipients) {
  const Bytes file_key = random_bytes(file_key_bytes);
  std::vector<Stanza> stanzas;
  stanzas.reserve(recipients.size());
  for (const Recipient& recipient : recipients) {
    stanzas.push_back(wrap(file_key, recipient));
  }
  return seal_file(stanzas, file_key, plaintext);
}

Bytes encrypt_with_passphrase(ByteView plaintext, const std::string& passphrase) {
  const Bytes file_key = random_bytes(file_key_bytes);
  const Bytes salt = random_bytes(salt_bytes);
  Stanza stanza{{"scrypt", to_base64(salt, Padding::unpadded), std::to_string(work_factor)}, {}};
  aead_seal(scrypt(passphrase, scrypt_label + salt, work_factor), zero_nonce(), file_key,
            stanza.body);
  return seal_file({stanza}, file_key, plaintext);
}

Bytes decrypt(ByteView file, const std::vector<Identity>& identities, const Strings& passphrases) {
  const Header header = parse_header(file);
  const Bytes file_key = unwrap(header, identities, passphrases);
  if (!equal_in_constant_time(header_mac(file_key, header.authenticated).bytes(), header.mac)) {
    reject("age-mac", "the encryption header was changed");
  }
  if (header.rest.size() < nonce_bytes) {
    bad_header("the nonce is cut short");
  }
  return open_payload(hkdf_sha256(file_key, header.rest.substr(0, nonce_bytes), "payload"),
                      header.rest.substr(nonce_bytes));
}

}  // namespace mwif::age
