#include "mwif_pbem/record_log/secrecy.h"

namespace mwif {
namespace {

/// Boxes are padded to this, so that their lengths do not tell a short entry from a longer one.
constexpr std::size_t box_block = 512;
constexpr std::size_t nonce_bytes = 12;

/// A salt is used for one file, so its key needs no fresh nonce.
Digest file_key(const Digest& salt) {
  return hkdf_sha256(salt.bytes(), {}, "mwif-pbem/1 secret file");
}

}  // namespace

Secret Secret::of(const Item& plain) {
  return {random_secret(), {.entry = plain.entry, .file = plain.file}};
}

Item Secret::hidden(Audience audience, const std::vector<age::Recipient>& readers,
                    ByteView content) const {
  const Opening opening{salt, to_json(item)};
  Bytes text = encode(opening);
  text.resize(((text.size() / box_block) + 1) * box_block, ' ');
  return {.file = item.file ? std::optional(Attachment{"secret", std::ssize(content),
                                                       sha256(content), item.file->packed})
                            : std::nullopt,
          .hidden = Hidden{audience, opening.cover(), {age::encrypt(text, readers)}}};
}

Item Secret::disclosure() const { return {.entry = item.entry, .file = item.file, .salt = salt}; }

Bytes Secret::encrypted(ByteView content) const {
  Bytes sealed;
  aead_seal(file_key(salt), Bytes(nonce_bytes, '\0'), content, sealed);
  return sealed;
}

std::optional<Bytes> Secret::decrypted(ByteView content) const {
  Bytes plain;
  const bool sound = item.file &&
                     aead_open(file_key(salt), Bytes(nonce_bytes, '\0'), content, plain) &&
                     sha256(plain) == item.file->hash;
  return sound ? std::optional(std::move(plain)) : std::nullopt;
}

std::optional<Secret> uncover(const Hidden& hidden, const std::vector<age::Identity>& keys) {
  try {
    const auto opening = decode<Opening>(trim(age::decrypt(hidden.box.bytes, keys)));
    Secret secret{opening.salt, decode<Item>(opening.value.text())};
    const Item& item = secret.item;
    const bool named =
        item.file ? item.entry.empty() && item.file->name == safe_file_name(item.file->name)
                  : !item.entry.empty();
    return named && secret.disclosure().discloses() == hidden.cover
               ? std::optional(std::move(secret))
               : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace mwif
