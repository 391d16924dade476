#include "mwif_pbem/post/out/email_writer.h"

#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/post/letter_text.h"

namespace mwif::outbox {

Seats others_than(const Folder& folder, Seat author) {
  Seats seats = folder.state().present();
  std::erase_if(seats, [&](Seat seat) { return seat == author || seat == folder.seat(); });
  return seats;
}

Bundle bundle_of(const Folder& folder, LetterKind kind, Serial first, Serial last) {
  return {.letter = {.kind = kind,
                     .game = folder.terms().id(),
                     .game_name = folder.terms().charter().name,
                     .from = folder.seat(),
                     .server = folder.server().url},
          .events = journal::events(folder, first, last)};
}

void load(const Folder& folder, Serial serial, Cargo& cargo) {
  Bytes bytes = record::packet(folder, serial);
  for (const Item& item : decode<Packet>(bytes).items) {
    if (item.file) {
      cargo.files[item.file->hash] = record::file(folder, item.file->hash);
    }
  }
  cargo.packets[serial] = std::move(bytes);
}

Bytes encrypt_to_all(const Folder& folder, ByteView bundle) {
  std::vector<age::Recipient> everyone;
  for (const Member& member : folder.state().roster) {
    if (member.removed == 0 || &member == &folder.me()) {
      everyone.push_back(member.keys.value().encryption);
    }
  }
  return age::encrypt(bundle, everyone);
}

void post(Folder& folder, Bundle bundle, const std::string& what, const tray::Waiting& email,
          News& news) {
  mail::Message message = turn_message(folder, bundle, what);
  post_as(folder, std::move(bundle), std::move(message), email, news);
}

void post_as(Folder& folder, Bundle bundle, mail::Message message, const tray::Waiting& email,
             News& news) {
  int& format = bundle.letter.format.number;
  for (const auto& [serial, packet] : bundle.cargo.packets) {
    format = std::max(format, format_to_carry(packet));
  }
  for (const auto& [serial, sealed] : bundle.sealed) {
    format = std::max(format, format_to_carry(record::packet(folder, serial)));
  }
  if (bundle.draft) {
    format = std::max(format, format_to_carry(*bundle.draft));
  }
  tray::Waiting queued = email;
  queued.event = bundle.letter.kind == LetterKind::turn ? email.done : journal::last_own(folder);
  if (bundle.letter.kind == LetterKind::question ||
      (bundle.letter.kind == LetterKind::change && !bundle.ballot)) {
    queued.event = bundle.events.back().serial();
  }
  // A vote to leave a server cannot rest on that server.
  queued.both_ways = email.both_ways || bundle.ballot;
  const Bytes payload =
      encrypt_to_all(folder, write_bundle(std::move(bundle), folder.identity().signing()));
  tray::put(folder, std::move(queued), std::move(message), payload, news);
}

}  // namespace mwif::outbox
