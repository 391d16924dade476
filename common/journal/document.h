#pragma once

#include "common/base/codec.h"
#include "common/crypto/age.h"
#include "common/crypto/primitives.h"
#include "common/crypto/signature.h"

namespace mwif {

/// An event's number in its game's journal, from 1.
using Serial = std::int64_t;

/// The hash of a game's charter.
struct GameId {
  Digest digest;

  [[nodiscard]] static GameId parse(std::string_view hex) { return {Digest::parse(hex)}; }
  [[nodiscard]] std::string text() const { return digest.text(); }
  void append_text(std::string& out) const { digest.append_text(out); }

  auto operator<=>(const GameId&) const = default;
};

/// A place in a journal.
struct Mark {
  Serial serial = 0;
  Digest receipt;

  bool operator==(const Mark&) const = default;
  MWIF_FIELDS(serial, receipt)
};

struct PlayerKeys {
  PublicKey signing;
  age::Recipient encryption;

  bool operator==(const PlayerKeys&) const = default;
  MWIF_FIELDS(signing, encryption)
};

template <class Document>
[[nodiscard]] Digest hash_of(const Document& document) {
  return sha256(encode(document));
}

/// A document and a signature over its canonical bytes. Each kind of document is signed in its
/// own SSHSIG namespace, `Document::name_space`.
template <class Document>
struct Signed {
  Document document;
  Blob signature;

  [[nodiscard]] bool is_by(const PublicKey& key) const {
    return key.verifies(Document::name_space, encode(document), signature.bytes);
  }

  MWIF_FIELDS(document, signature)
};

template <class Document>
[[nodiscard]] Signed<Document> sign(Document document, const SigningKey& key) {
  Blob signature{key.sign(Document::name_space, encode(document))};
  return {std::move(document), std::move(signature)};
}

}  // namespace mwif
