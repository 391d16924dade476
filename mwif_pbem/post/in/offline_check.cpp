#include "mwif_pbem/post/in/offline_check.h"

#include <fmt/core.h>

#include <set>

#include "mwif_pbem/post/letter_text.h"

namespace mwif {
namespace {

template <class Document>
void write_signed(const Path& file, const Document& document, const Blob& signature) {
  write_file(file, encode(document));
  write_file(file.string() + ".sig", armor_signature(signature.bytes));
}

/// `folders` is there if the email is of the folder's game.
Verified verify_read(ReadBundle read, const mail::Delivery& delivery, const Knowledge& knowledge,
                     const std::optional<inbox::ServerKey>& folders) {
  std::optional<PublicKey> known = knowledge.server_key;
  if (!known && read.bundle.ticket && read.bundle.charter) {
    known =
        read.bundle.charter->document.server.key;  // An invitation is where the key is first met.
  } else if (!known && knowledge.folder != nullptr) {
    if (read.intact) {
      inbox::check_game(*knowledge.folder, read.bundle.letter);
    }
    known = folders ? folders->key : knowledge.folder->server_key();
  }
  const PublicKey key = known.value_or(claimed_server_key(read.bundle));
  Verified verified{{std::move(read), {}, key}, key, {}};
  if (!known) {
    refuse("no-server-key",
           prose("the email is sound in itself, but nothing here says that its dice server's key "
                 "is {key}",
                 key.text()),
           prose("Anyone could make such an email with a key of their own. Run this in the game's "
                 "folder, or give the key that the server publishes with {}.",
                 Act::with_server_key));
  }
  if (folders) {
    if (key != folders->key) {
      reject("wrong-server", "the email is not signed with the key of this game's server");
    }
    verified.fate = inbox::take(*knowledge.folder, verified.email);
    if (!folders->known && !knowledge.server_key && knowledge.folder->server_key() != key) {
      refuse("no-server-key",
             "the email is from another dice server than this folder knows of, with the key " +
                 key.text(),
             prose("If the game has moved, {} or {} the news of that first.", in_short(Act::fetch),
                   in_short(Act::receive)));
    }
  }
  verified.text = judge_wording(folders ? knowledge.folder : nullptr, verified.email, delivery);
  return verified;
}

}  // namespace

Verified verify(const mail::Delivery& delivery, const Knowledge& knowledge) {
  Verified verified = verify_attachment(delivery, knowledge);
  verified.email.compare_with(delivery.wording());
  return verified;
}

Verified verify_attachment(const mail::Delivery& delivery, const Knowledge& knowledge) {
  ReadBundle read = open_payload(delivery.payload, knowledge.identity);
  std::optional<inbox::ServerKey> folders;
  if (knowledge.folder != nullptr && knowledge.folder->terms().id() == read.bundle.letter.game) {
    folders = inbox::server_key_for(*knowledge.folder, read.bundle);
  }
  std::optional<Verified> verified;
  inbox::under_key(folders.value_or(inbox::ServerKey()),
                   [&] { verified = verify_read(std::move(read), delivery, knowledge, folders); });
  return std::move(*verified);
}

void unpack_signatures(const Verified& verified, const Path& folder) {
  const Bundle& bundle = verified.email.bundle();
  make_folder(folder);
  std::set<std::string> signers;
  write_signed(folder / "letter.json", bundle.letter, verified.email.signature());
  for (const Event& event : bundle.events) {
    write_signed(folder / fmt::format("request-{}.json", event.serial()), event.request.document,
                 event.request.signature);
    write_signed(folder / fmt::format("receipt-{}.json", event.serial()), event.receipt.document,
                 event.receipt.signature);
    signers.insert("server " + event.receipt.document.server_key.text());
    signers.insert(event.seat().text() + " " + event.receipt.document.player_key.text());
  }
  write_file(folder / "allowed_signers", join({signers.begin(), signers.end()}, "\n") + "\n");
}

}  // namespace mwif
