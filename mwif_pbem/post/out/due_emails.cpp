#include "mwif_pbem/post/out/due_emails.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/link/server_link.h"
#include "mwif_pbem/post/email_checks.h"
#include "mwif_pbem/post/letter_text.h"
#include "mwif_pbem/post/out/briefing.h"
#include "mwif_pbem/post/out/change_mail.h"
#include "mwif_pbem/post/send_queue.h"

namespace mwif::outbox {
namespace {

/// This player's emails have carried the journal up to this event.
constexpr std::string_view mailed = "mailed";

/// The same for their live questions.
constexpr std::string_view questions_mailed = "questions mailed";

/// What is due since the last email.
struct Due {
  Serial first = 0;
  Serial last = 0;
  std::vector<Event> finished;  ///< Own `done` events with packets.
  Serial announcer = 0;         ///< The newest own event that caused an announcement.
  Strings announcements;
  bool cut_short = false;  ///< More is due, after a packet that no email can carry.
};

std::string invitation_name(Seat seat, const std::string& player) {
  const bool spellable = fold(slug(player)) == fold(player);
  return "invitation-" + seat.text() + (spellable ? "-" + slug(player) : "");
}

void tend_invitations(Folder& folder, News& news) {
  for (const Seat seat : folder.now().table().seats()) {
    const std::string secret = invitation_secret(seat);
    if (folder.text(secret).empty()) {
      continue;
    }
    if (folder.state().member(seat).keys) {
      tray::destroy(folder, invitation_name(seat, folder.name_of(seat)));
      folder.set_secret(secret, "");
    } else if (const std::string mark = "invited " + seat.text(); folder.text(mark).empty()) {
      write_invitation(folder, seat, news);
      folder.set_number(mark, 1);
    }
  }
}

/// Nobody acts before they hold every earlier packet. So once another player has acted on a log
/// that holds a packet, its email has gone out, although a restored folder never saw it go.
Serial delivered_through(const Folder& folder) {
  const Serial known = std::max(folder.number(mailed), changes::tenure(folder));
  // The newest event up to `last` that fits, or else `known`.
  const auto newest = [&](Serial last, const std::function<bool(const Event&)>& fits) {
    while (last > known && (std::ranges::binary_search(folder.me().unbound, last) ||
                            !fits(journal::event(folder, last)))) {
      --last;
    }
    return std::max(last, known);
  };
  const Serial acted = newest(folder.state().serial(), [&](const Event& event) {
    return event.seat() != folder.seat() && event.body().log;
  });
  // A sealed packet enters the log only with the event that opens it.
  const Serial logged = newest(acted - 1, [](const Event& event) {
    return event.kind() == Kind::done && (!event.body().cover || !event.openings.empty());
  });
  return newest(std::min(logged, folder.me().latest), [&](const Event& event) {
    return event.seat() == folder.seat() && event.kind() == Kind::done;
  });
}

bool has_files_of(const Folder& folder, Serial done) {
  return std::ranges::all_of(
      decode<Packet>(record::packet(folder, done)).items,
      [&](const Item& item) { return !item.file || record::has_file(folder, item.file->hash); });
}

/// A packet that this folder and the server have both lost is for another copy to send. And nobody
/// is asked for the attachments of one that was rewound.
bool is_unsendable(const Folder& folder, const Event& event) {
  const Serial serial = event.serial();
  return event.body().packet &&
         (!record::has_packet(folder, serial) ||
          (record::is_undone(folder, serial) && !has_files_of(folder, serial)));
}

/// The first event that the next email holds. A reopened phase has throws that an earlier email has
/// carried, and that its new packet needs again.
Serial first_due(const Folder& folder) {
  const Serial next = delivered_through(folder) + 1;
  Serial first = next;
  if (const std::vector<Serial>& unbound = folder.me().unbound;
      !unbound.empty() && !folder.now().phase().bare) {
    first = std::min(first, unbound.front());
  }
  for (const Event& event : journal::own_events_besides_draft(folder, next - 1)) {
    const std::vector<Serial>& binds = event.outcome().binds;
    first = binds.empty() ? first : std::min(first, binds.front());
  }
  return folder.now().has_semantics(2) ? first : next;
}

Due find_due(const Folder& folder) {
  if (folder.me().latest <= folder.number(mailed) || folder.me().is_spectator() ||
      (!folder.is_seated() && !folder.is_retired())) {
    return {};
  }
  // Throws of a phase in progress wait for the email that carries their packet.
  const std::vector<Serial>& unbound = folder.me().unbound;
  Due due{first_due(folder),
          unbound.empty() ? folder.state().serial() : unbound.front() - 1,
          {},
          0,
          {},
          false};
  for (Event& event : journal::own_events_besides_draft(folder, due.first - 1)) {
    if (event.serial() > due.last && event.kind() == Kind::done) {
      break;
    }
    if (is_unsendable(folder, event)) {
      if (due.finished.empty() && due.announcer == 0) {
        due.first = event.serial() + 1;
        continue;
      }
      due.last = event.serial() - 1;
      due.cut_short = true;
      break;
    }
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

std::size_t bytes_of(const Folder& folder, const Due& due) {
  std::size_t bytes = 0;
  for (const Event& done : due.finished) {
    const Bytes packet = record::packet(folder, done.serial());
    bytes += packet.size();
    for (const Item& item : decode<Packet>(packet).items) {
      bytes += item.file ? static_cast<std::size_t>(item.file->size) : 0;
    }
  }
  return bytes;
}

/// Whether the rules let all that is due wait for this player's next phase.
bool goes_with_next(const Folder& folder) {
  const Situation now = folder.now();
  return now.table().ruleset->bundled && contains(now.due(), folder.seat()) &&
         (now.is_sealed() || now.baton() == folder.seat()) && record::reach(folder).missing.empty();
}

/// Packets wait while their author keeps the baton, unless something else must leave now, or they
/// fill an email and another packet comes next. More could outgrow what a recipient unpacks.
bool must_leave(const Folder& folder, const Due& due) {
  if (due.cut_short || (due.finished.empty() && due.announcer == 0)) {
    return due.cut_short;
  }
  const bool sealed = std::ranges::any_of(
      due.finished, [](const Event& done) { return done.body().cover.has_value(); });
  const bool waits = goes_with_next(folder) ||
                     (!sealed && due.announcer == 0 && folder.now().baton() == folder.seat() &&
                      !folder.state().is_paused());
  return !waits || (!folder.now().phase().bare && bytes_of(folder, due) > mailable_bytes);
}

Bundle own_turn_bundle(const Folder& folder, const archive::Entry& entry) {
  Bundle bundle = bundle_of(folder, LetterKind::turn, entry.first, entry.last);
  for (const Event& done : bundle.events) {
    if (done.seat() == folder.seat() && folder.terms().charter().ruleset->bundled) {
      std::ranges::move(journal::announcements(folder, done.serial()),
                        std::back_inserter(bundle.letter.announcements));
    }
    if (done.seat() != folder.seat() || !done.body().packet) {
      continue;
    }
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
  return bundle;
}

void write_turn_email(Folder& folder, const Due& due, News& news) {
  const archive::Entry entry{due.finished.back().serial(), folder.seat(), due.first, due.last};
  post(folder, own_turn_bundle(folder, entry), archive::title_of(folder, entry),
       {.name = archive::name_of(folder, entry),
        .to = others_than(folder, folder.seat()),
        .done = entry.number},
       news);
  archive::keep(folder, entry, {});
  brief_spectators(folder, due.finished, news);
}

void write_announcement(Folder& folder, const Due& due, News& news) {
  Bundle bundle = bundle_of(folder, LetterKind::announcement, due.first, due.last);
  bundle.letter.announcements = due.announcements;
  const Standing at = journal::event(folder, due.announcer).receipt.document.position;
  const Table table = folder.now().table();
  const auto what = [&](const std::string& phase) {
    return fmt::format("{}: {} announcement", moment_name(table, at.turn, 0), phase);
  };
  const std::string label = split(due.announcements.back(), ":").front();
  post(folder, std::move(bundle), what(table.ruleset->phase_title(label)),
       {.name = archive::file_name(due.announcer, what(label), folder.seat()),
        .to = others_than(folder, folder.seat())},
       news);
}

bool has_attachments(const Folder& folder, const Due& due) {
  return std::ranges::all_of(
      due.finished, [&](const Event& done) { return has_files_of(folder, done.serial()); });
}

/// Those that were asked after that event, or whose side has had a substitute since.
std::vector<OpenQuestion> own_questions_after(const Folder& folder, Serial serial) {
  std::vector<OpenQuestion> open = folder.state().phase.questions;
  std::erase_if(open, [&](const OpenQuestion& each) {
    const auto is_new = [&](Seat seat) { return folder.state().member(seat).since > serial; };
    return each.asker != folder.seat() || !folder.is_seated() ||
           (each.serial <= serial &&
            std::ranges::none_of(folder.now().answerers(each.asked), is_new));
  });
  return open;
}

/// It also carries the packets that wait for the next turn email, which still takes them to all.
/// Returns false where the folder lacks some of that.
bool write_question(Folder& folder, const OpenQuestion& open, bool again, News& news) {
  const Due due = find_due(folder);
  if (!draft::is_at_hand(folder) || due.cut_short || !has_attachments(folder, due)) {
    return false;
  }
  Packet moves = draft::committed(folder);
  moves.items.erase(std::ranges::find(moves.items, open.serial, &Item::event) + 1,
                    moves.items.end());
  Bundle bundle = bundle_of(folder, LetterKind::question, due.first, open.serial);
  for (const Event& done : due.finished) {
    load(folder, done.serial(), bundle.cargo);
  }
  for (const Item& item : moves.items) {
    if (item.file && !record::has_file(folder, item.file->hash)) {
      return false;
    }
    if (item.file) {
      bundle.cargo.files[item.file->hash] = record::file(folder, item.file->hash);
    }
  }
  bundle.draft = encode(moves);
  const std::string what = question_topic(folder, bundle);
  post(folder, std::move(bundle), what,
       {.name = archive::file_name(open.serial, "question", folder.seat()),
        .to = folder.now().answerers(open.asked),
        .both_ways = again},
       news);
  return true;
}

}  // namespace

bool write_questions_again(Folder& folder, const Seats& to, News& news) {
  bool written = false;
  for (const OpenQuestion& open : own_questions_after(folder, 0)) {
    if (const Seats answerers = folder.now().answerers(open.asked);
        to.empty() || std::ranges::find_first_of(to, answerers) != to.end()) {
      written = write_question(folder, open, true, news) || written;
    }
  }
  return written;
}

std::string invitation_secret(Seat seat) { return "invitation " + seat.text(); }

void write_invitation(Folder& folder, Seat seat, News& news) {
  Bundle bundle = bundle_of(folder, LetterKind::invitation, 1, 1);
  bundle.charter = folder.terms().signed_charter();
  bundle.ticket = Ticket{seat, Digest::parse(folder.secret(invitation_secret(seat)))};
  mail::Message message = invitation_message(folder, bundle);
  tray::put(folder, {.name = invitation_name(seat, folder.name_of(seat)), .to = {seat}},
            std::move(message), write_bundle(std::move(bundle), folder.identity().signing()), news);
}

void write_again(Folder& folder, const archive::Entry& entry, const Seats& to, News& news) {
  tray::Waiting email{.name = archive::name_of(folder, entry) + "-for",
                      .to = to,
                      .done = entry.number,
                      .both_ways = true};
  for (const Seat seat : to) {
    email.name += "-" + seat.text();
  }
  const std::string what = archive::title_of(folder, entry);
  if (archive::is_own(folder, entry)) {
    const bool amends = journal::event(folder, entry.number).kind() == Kind::propose;
    post(folder, amends ? change_bundle(folder, entry.number) : own_turn_bundle(folder, entry),
         what, email, news);
    return;
  }
  Bytes payload = archive::payload(folder, entry);
  const ReadBundle read = open_payload(payload, [&] { return folder.identity(); });
  // Its signature is inside, so it can be encrypted anew for a seat's later holder.
  if (!age::looks_encrypted(payload)) {
    payload = encrypt_to_all(folder, payload);
  } else if (std::ranges::any_of(
                 to, [&](Seat seat) { return folder.state().member(seat).since != 0; })) {
    payload = encrypt_to_all(folder, age::decrypt(payload, {folder.identity().decryption()}));
  }
  email.kind = LetterKind::briefing;
  email.event = journal::last_own(folder);
  tray::put(folder, email, turn_message(folder, read.bundle, what), payload, news);
}

void write_due(Folder& folder, News& news) {
  if (!folder.is_seated() && !folder.is_retired()) {
    return;
  }
  // A vote to leave a dead server cannot wait for that server's records.
  write_changes(folder, news);
  if (!has_own_records(folder)) {
    return;
  }
  tend_invitations(folder, news);
  tray::prune(folder, news);
  for (Due due = find_due(folder); must_leave(folder, due) && has_attachments(folder, due);
       due = due.cut_short ? find_due(folder) : Due()) {
    if (!due.finished.empty()) {
      write_turn_email(folder, due, news);
    }
    if (due.announcer != 0 &&
        (due.finished.empty() || !folder.terms().charter().ruleset->bundled)) {
      write_announcement(folder, due, news);
    }
    // A crash before this line writes the same emails again, and a duplicate does no harm.
    folder.set_number(mailed, due.last);
  }
  const std::vector<OpenQuestion> asked =
      own_questions_after(folder, folder.number(questions_mailed));
  if (!asked.empty() && std::ranges::all_of(asked, [&](const OpenQuestion& open) {
        return write_question(folder, open, false, news);
      })) {
    folder.set_number(questions_mailed, folder.state().serial());
  }
}

bool has_left(const Folder& folder, Serial done) { return done <= folder.number(mailed); }

std::map<Serial, Packet> unsent_packets(const Folder& folder) {
  std::map<Serial, Packet> packets;
  for (const Event& done : find_due(folder).finished) {
    packets[done.serial()] = decode<Packet>(record::packet(folder, done.serial()));
  }
  return packets;
}

bool is_behind(const Folder& folder) {
  return must_leave(folder, find_due(folder)) || owes_change_mail(folder) ||
         !own_questions_after(folder, folder.number(questions_mailed)).empty();
}

}  // namespace mwif::outbox
