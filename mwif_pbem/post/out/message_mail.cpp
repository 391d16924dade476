#include "mwif_pbem/post/out/message_mail.h"

#include <fmt/format.h>

#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/post/letter_text.h"
#include "mwif_pbem/post/out/email_writer.h"

namespace mwif::outbox {

Seats table_of(const Folder& folder) {
  Seats seats = others_than(folder, folder.seat());
  std::erase_if(seats, [&](Seat seat) {
    const Member& member = folder.state().member(seat);
    return member.is_spectator() || !member.keys;
  });
  return seats;
}

void write_message(Folder& folder, const PlayerMessage& message, std::map<Digest, Bytes> files,
                   News& news) {
  const PlayerKeys own = folder.identity().keys();
  if (messages::has(folder, own.signing, message.nonce)) {
    return;
  }
  message.check(among(files));
  // The event with which they took their seat proves their key, and every reader has it.
  const Serial event = journal::first_own(folder);
  Bundle bundle = bundle_of(folder, LetterKind::message, event, event);
  bundle.message = encode(message);
  mail::Message cover = message_cover(folder, bundle);
  std::vector<age::Recipient> readers = {own.encryption};
  for (const Seat seat : message.to) {
    readers.push_back(folder.state().member(seat).keys.value().encryption);
  }
  folder.atomically([&] {
    messages::keep(folder, {folder.seat(), folder.me().name, own.signing}, message, files);
    bundle.cargo.files = std::move(files);
    const std::string name = fmt::format("{:05}-message-{}-{}", folder.state().serial(),
                                         messages::count(folder), folder.seat().text());
    tray::put(folder, {.name = name, .to = message.to, .event = event}, std::move(cover),
              age::encrypt(write_bundle(std::move(bundle), folder.identity().signing()), readers),
              news);
  });
}

}  // namespace mwif::outbox
