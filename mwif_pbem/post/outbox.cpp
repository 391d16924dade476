#include "mwif_pbem/post/outbox.h"

#include <fmt/core.h>

#include "mwif_pbem/game/journal.h"
#include "mwif_pbem/game/link.h"
#include "mwif_pbem/post/letter_text.h"

namespace mwif::outbox {
namespace {

/// This player's emails have carried the journal up to this event.
constexpr std::string_view mailed = "mailed";

/// What is due since the last email.
struct Due {
  Serial first = 0;
  Serial last = 0;
  std::vector<Event> finished;  ///< Own `done` events with packets.
  Serial announcer = 0;         ///< The newest own event that caused an announcement.
  Strings announcements;
};

Path outbox_file(const Folder& folder, const std::string& name) {
  return (folder.path() / "outbox" / name).lexically_normal();
}

void write_email(const Folder& folder, const std::string& name, mail::Message message,
                 ByteView payload, News& news) {
  WrittenEmail written{
      outbox_file(folder, name + ".eml"), outbox_file(folder, name + ".mwif"), {}, message.subject};
  for (const mail::Address& to : message.to) {
    written.to.push_back(to.email);
  }
  message.file_name = name + ".mwif";
  make_folder(written.message.parent_path());
  write_file(written.attachment, payload);
  write_file(written.message, mail::write(message, payload));
  news.emails.push_back(std::move(written));
}

Bundle bundle_of(const Folder& folder, LetterKind kind, Serial first, Serial last) {
  return {.letter = {.kind = kind,
                     .game = folder.terms().id(),
                     .game_name = folder.terms().charter().name,
                     .from = folder.seat()},
          .events = journal::events(folder, first, last)};
}

std::string invitation_name(Seat seat, const std::string& player) {
  const bool spellable = fold(slug(player)) == fold(player);
  return "invitation-" + seat.text() + (spellable ? "-" + slug(player) : "");
}

void tend_invitations(const Folder& folder, News& news) {
  for (const Seat seat : folder.now().table().seats()) {
    const std::string secret = invitation_secret(seat);
    if (folder.text(secret).empty()) {
      continue;
    }
    const std::string name = invitation_name(seat, folder.name_of(seat));
    if (folder.state().member(seat).keys) {
      std::error_code ignored;
      std::filesystem::remove(outbox_file(folder, name + ".eml"), ignored);
      std::filesystem::remove(outbox_file(folder, name + ".mwif"), ignored);
      folder.set_secret(secret, "");
    } else if (const std::string mark = "invited " + seat.text(); folder.text(mark).empty()) {
      Bundle bundle = bundle_of(folder, LetterKind::invitation, 1, 1);
      bundle.charter = folder.terms().signed_charter();
      bundle.ticket = Ticket{seat, Digest::parse(folder.secret(secret))};
      const mail::Message message = invitation_message(folder, bundle);
      write_email(folder, name, message,
                  write_bundle(std::move(bundle), folder.identity().signing()), news);
      folder.set_number(mark, 1);
    }
  }
}

/// Nobody acts before they hold every earlier packet. So once another player has acted on a log
/// that holds a packet, its email has gone out, although a restored folder never saw it go.
Serial delivered_through(const Folder& folder) {
  Serial through = folder.number(mailed);
  Serial finished = through;
  Serial logged = through;
  for (const Event& event : journal::events(folder, through + 1, folder.state().serial())) {
    if (event.seat() != folder.seat() && event.body().log) {
      through = logged;
    }
    if (event.seat() == folder.seat() && event.kind() == Kind::done) {
      finished = event.serial();
    }
    // A sealed packet enters the log only with the event that opens it.
    if (event.kind() == Kind::done && (!event.body().cover || !event.openings.empty())) {
      logged = finished;
    }
  }
  return through;
}

Due find_due(const Folder& folder) {
  if (folder.me().latest <= folder.number(mailed)) {
    return {};
  }
  // Throws of a phase in progress wait for the email that carries their packet.
  const std::vector<Serial>& unbound = folder.me().unbound;
  Due due{delivered_through(folder) + 1,
          unbound.empty() ? folder.state().serial() : unbound.front() - 1,
          {},
          0,
          {}};
  for (Event& event : journal::own_events_after(folder, due.first - 1)) {
    if (const Strings announced = journal::announcements(folder, event.serial());
        !announced.empty()) {
      due.announcer = event.serial();
      due.announcements.insert(due.announcements.end(), announced.begin(), announced.end());
    }
    if (event.body().packet) {
      due.finished.push_back(std::move(event));
    }
  }
  return due;
}

/// Packets wait while their author keeps the baton, unless something else must leave now.
bool must_leave(const Folder& folder, const Due& due) {
  const bool sealed = std::ranges::any_of(
      due.finished, [](const Event& done) { return done.body().cover.has_value(); });
  return sealed || due.announcer != 0 ||
         (!due.finished.empty() && folder.now().baton() != folder.seat());
}

void load(const Folder& folder, Serial done, Cargo& cargo) {
  Bytes bytes = record::packet(folder, done);
  for (const Item& item : decode<Packet>(bytes).items) {
    if (item.file) {
      cargo.files[item.file->hash] = record::file(folder, item.file->hash);
    }
  }
  cargo.packets[done] = std::move(bytes);
}

void post(const Folder& folder, Bundle bundle, Serial serial, const std::string& what, News& news) {
  mail::Message message = turn_message(folder, bundle, what);
  std::vector<age::Recipient> everyone;
  for (const Member& member : folder.state().roster) {
    everyone.push_back(member.keys.value().encryption);
  }
  const Bytes payload =
      age::encrypt(write_bundle(std::move(bundle), folder.identity().signing()), everyone);
  write_email(folder, fmt::format("{:05}-{}-{}", serial, slug(what), folder.seat().text()),
              std::move(message), payload, news);
}

void write_turn_email(const Folder& folder, const Due& due, News& news) {
  Bundle bundle = bundle_of(folder, LetterKind::turn, due.first, due.last);
  for (const Event& done : due.finished) {
    if (done.body().cover) {
      Cargo cargo;
      load(folder, done.serial(), cargo);
      const age::Identity key = journal::decision_at(folder, done.serial()).key.value();
      bundle.sealed[done.serial()] =
          age::encrypt(pack(std::move(cargo).parts()), {key.recipient()});
    } else {
      load(folder, done.serial(), bundle.cargo);
    }
  }
  const Serial serial = due.finished.back().serial();
  const Standing at = journal::event(folder, serial - 1).receipt.document.position;
  post(folder, std::move(bundle), serial,
       fmt::format("{}: {}", moment_name(folder.now().table(), at.turn, at.impulse), at.phase),
       news);
}

void write_announcement(const Folder& folder, const Due& due, News& news) {
  Bundle bundle = bundle_of(folder, LetterKind::announcement, due.first, due.last);
  bundle.letter.announcements = due.announcements;
  const Standing at = journal::event(folder, due.announcer).receipt.document.position;
  post(folder, std::move(bundle), due.announcer,
       fmt::format("{}: {} announcement", moment_name(folder.now().table(), at.turn, 0),
                   split(due.announcements.back(), ":").front()),
       news);
}

bool has_attachments(const Folder& folder) {
  return std::ranges::all_of(unsent_packets(folder), [&](const auto& unsent) {
    return std::ranges::all_of(unsent.second.items, [&](const Item& item) {
      return !item.file || record::has_file(folder, item.file->hash);
    });
  });
}

}  // namespace

std::string invitation_secret(Seat seat) { return "invitation " + seat.text(); }

void write_due(const Folder& folder, News& news) {
  if (!folder.me().keys || !has_own_records(folder)) {
    return;
  }
  tend_invitations(folder, news);
  const Due due = find_due(folder);
  if (!must_leave(folder, due) || !has_attachments(folder)) {
    return;
  }
  if (!due.finished.empty()) {
    write_turn_email(folder, due, news);
  }
  if (due.announcer != 0) {
    write_announcement(folder, due, news);
  }
  // A crash before this line writes the same emails again, and a duplicate does no harm.
  folder.set_number(mailed, due.last);
}

std::map<Serial, Packet> unsent_packets(const Folder& folder) {
  std::map<Serial, Packet> packets;
  for (const Event& done : find_due(folder).finished) {
    packets[done.serial()] = decode<Packet>(record::packet(folder, done.serial()));
  }
  return packets;
}

bool is_behind(const Folder& folder) { return must_leave(folder, find_due(folder)); }

}  // namespace mwif::outbox
