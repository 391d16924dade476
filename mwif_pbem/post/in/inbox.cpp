#include "mwif_pbem/post/in/inbox.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "mwif_pbem/folder/asked_moves.h"
#include "mwif_pbem/folder/attachments.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/mail_tables.h"
#include "mwif_pbem/folder/parcel_records.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/post/journal_part.h"
#include "mwif_pbem/post/letter_text.h"
#include "mwif_pbem/post/turn_archive.h"
#include "mwif_pbem/record_log/amendment.h"
#include "mwif_pbem/record_log/roll_ties.h"

namespace mwif::inbox {
namespace {

using mail_tables::Wait;

constexpr std::string_view rumour = "rumoured server";

/// A referee judges a packet by the board that all earlier ones leave. This is the first of those
/// that neither the folder nor the bundle has, or 0.
Serial lacked_for(const Folder& folder, const Bundle& bundle) {
  Serial lacked = 0;
  for (const Logged& logged :
       folder.referee() == nullptr ? std::vector<Logged>() : record::reach(folder).missing) {
    if (!bundle.cargo.packets.contains(logged.serial) && !bundle.sealed.contains(logged.serial)) {
      lacked = lacked == 0 ? logged.serial : lacked;
    } else if (lacked != 0) {
      return lacked;
    }
  }
  return 0;
}

Packet checked_packet(const Folder& folder, Serial serial, ByteView bytes,
                      const FileCheck& has_file) {
  const Event event = journal::event(folder, serial);
  if (event.kind() == Kind::propose) {
    return check_amendment(folder.words(), bytes, event, has_file);
  }
  const std::optional<Logged> place = record::place_of(folder, serial);
  if (!place || !place->packet) {
    reject("malformed",
           fmt::format("it carries moves that event #{} has not put into the log", serial));
  }
  const ThrowFinder find = [&](Serial thrown) { return journal::throw_at(folder, thrown); };
  Packet packet = check_packet(bytes, event, find, has_file);
  check_entries(folder.words(), packet.seat, packet.items, place->phasing, find);
  return packet;
}

/// Those of the packet's attachments that the cargo has. Returns whether any was new.
bool store_files(Folder& folder, const Packet& packet, const Cargo& cargo) {
  bool fresh = false;
  for (const Item& item : packet.items) {
    if (item.file && among(cargo.files)(*item.file) && !record::has_file(folder, item.file->hash)) {
      record::store_file(folder, cargo.files.at(item.file->hash));
      fresh = true;
    }
  }
  return fresh;
}

/// Returns whether the packet or an attachment was new. A briefing can leave attachments out.
bool take_packet(Folder& folder, Serial serial, const Cargo& cargo, const Letter& letter) {
  const Bytes& bytes = cargo.packets.at(serial);
  const FileCheck carried = among(cargo.files);
  const Packet packet = checked_packet(folder, serial, bytes, [&](const Attachment& file) {
    return letter.kind == LetterKind::briefing || carried(file);
  });
  // Otherwise players with an earlier release would reject what the others take.
  if (format_to_carry(bytes) > letter.format.number) {
    reject("malformed", "it has a packed file, and its letter does not say so");
  }
  const bool known = record::has_packet(folder, serial);
  const bool fresh = store_files(folder, packet, cargo) || !known;
  if (known && fresh) {
    attachments::note_late_file(folder);
  }
  record::store_packet(folder, serial, bytes);
  return fresh;
}

void keep_disputed(Folder& folder, const Bundle& bundle) {
  const auto& dispute = bundle.events.back().body().dispute;
  if (const auto file =
          bundle.cargo.files.find(dispute.value_or(Dispute()).evidence.value_or(Digest()));
      file != bundle.cargo.files.end()) {
    static_cast<void>(folder.keep_evidence(disputed_file, file->second));
  }
}

void check_letter(const Folder& folder, const Bundle& bundle) {
  const bool announces =
      bundle.letter.kind == LetterKind::announcement ||
      (bundle.letter.kind == LetterKind::turn && folder.terms().charter().ruleset->bundled);
  Strings announced;
  for (const Event& event : bundle.events) {
    if (announces && event.seat() == bundle.letter.from) {
      std::ranges::copy(journal::announcements(folder, event.serial()),
                        std::back_inserter(announced));
    }
  }
  if (bundle.letter.kind == LetterKind::change && !bundle.ballot) {
    announced = changes::lines_of(folder, bundle.events.back().serial());
  }
  if (announced != bundle.letter.announcements) {
    reject("false-announcement", fmt::format("it announces {}, but the journal gives {}",
                                             in_quotes(join(bundle.letter.announcements, " ")),
                                             in_quotes(join(announced, " "))));
  }
  if (bundle.letter.game_name != folder.terms().charter().name) {
    reject("malformed", "it calls the game by another name");
  }
}

/// Returns whether they are new. Once their question has its answer they are of no more use.
bool take_asked_moves(Folder& folder, const Packet& moves, const Cargo& cargo) {
  // An asker whose folder was lost gets their saves back so.
  if (moves.seat == folder.seat()) {
    return store_files(folder, moves, cargo);
  }
  if (folder.state().phase.question(moves.items.back().event) == nullptr) {
    return false;
  }
  store_files(folder, moves, cargo);
  check_entries(folder.words(), moves.seat, moves.items, folder.state().position.phasing,
                [&](Serial thrown) { return journal::throw_at(folder, thrown); });
  return asked_moves::keep(folder, moves);
}

bool take_message(Folder& folder, const ExaminedEmail& email) {
  const Letter& letter = email.bundle().letter;
  const PlayerMessage& message = email.message().value();
  if (letter.from != folder.seat() && !contains(message.to, folder.seat())) {
    refuse("not-addressed", "this message of " + email.sender() + "'s is not addressed to you");
  }
  if (folder.state().member(letter.from.value()).is_spectator()) {
    reject("spectator", "a spectator sends no messages");
  }
  return messages::keep(folder, {*letter.from, email.sender(), letter.key}, message,
                        email.bundle().cargo.files);
}

Fate take_cargo(Folder& folder, const ExaminedEmail& email, bool fresh) {
  const Bundle& bundle = email.bundle();
  check_letter(folder, bundle);
  if (lacked_for(folder, bundle) != 0) {
    return Fate::early;
  }
  std::vector<Serial> carried;
  for (const auto& [serial, bytes] : bundle.cargo.packets) {
    carried.push_back(serial);
    fresh = take_packet(folder, serial, bundle.cargo, bundle.letter) || fresh;
  }
  keep_disputed(folder, bundle);
  fresh = (email.draft() && take_asked_moves(folder, *email.draft(), bundle.cargo)) || fresh;
  fresh = (email.message() && take_message(folder, email)) || fresh;
  fresh = (bundle.ballot && motion::merge(folder, *bundle.ballot)) || fresh;
  bool sealed = false;
  for (const auto& [serial, bytes] : bundle.sealed) {
    if (record::place_of(folder, serial)) {
      carried.push_back(serial);
      const age::Identity key = journal::decision_at(folder, serial).key.value();
      fresh = take_packet(folder, serial, unseal(bytes, serial, key), bundle.letter) || fresh;
    } else {
      // One whose phase was given up stays shut.
      sealed = sealed || !journal::logged_by(folder, serial);
    }
  }
  history::judge(folder, carried);
  if (sealed) {
    return Fate::sealed;
  }
  return fresh ? Fate::applied : Fate::duplicate;
}

Fate take_all(Folder& folder, const ExaminedEmail& email) {
  const bool from_server = email.bundle().letter.kind == LetterKind::dice;
  bool fresh = false;
  for (const CheckedEvent& event : email.findings().events) {
    journal::check_not_left_out(folder, event);
    if (event->serial() > folder.state().serial() + 1) {
      return from_server ? Fate::checked : Fate::early;
    }
    try {
      fresh = journal::take(folder, event) || fresh;
    } catch (const Error& error) {
      if (error.code() == "no-opening") {
        email.blame_sender(error);
      }
      throw;
    }
  }
  try {
    const Fate fate = take_cargo(folder, email, fresh);
    return from_server ? Fate::checked : fate;
  } catch (const Error& error) {
    // Any reader can encrypt a message anew, to someone else.
    if (is_local(error) || error.code() == "not-addressed") {
      throw;
    }
    email.blame_sender(error);
  }
}

/// An early email needs the journal to reach an event, or an earlier packet. A sealed one needs its
/// packet's place.
void hold(Folder& folder, const Arrival& arrival, const Bundle& bundle, ByteView payload) {
  std::pair wait(Wait::event, bundle.events.front().serial() - 1);
  if (arrival.fate == Fate::sealed) {
    wait = {Wait::opening, bundle.sealed.rbegin()->first};
  } else if (wait.second <= folder.state().serial()) {
    wait = {Wait::packet, lacked_for(folder, bundle)};
  }
  mail_tables::hold(folder, arrival.payload, payload, arrival.source, wait.first, wait.second);
}

void keep_for_others(Folder& folder, Fate fate, const Bundle& bundle, ByteView payload) {
  if ((bundle.letter.kind != LetterKind::turn && bundle.letter.kind != LetterKind::change) ||
      fate == Fate::early) {
    return;
  }
  if (const archive::Entry entry = archive::entry_for(bundle);
      entry.number != 0 && (fate == Fate::applied || !archive::holds(folder, entry))) {
    archive::keep(folder, entry, payload);
  }
}

Arrival file_email(Folder& folder, const ExaminedEmail& email, const mail::Delivery& delivery,
                   const std::string& source) {
  Arrival arrival{source, sha256(delivery.payload), email.bundle().letter.kind, email.sender(), {}};
  folder.atomically([&] {
    arrival.fate = take(folder, email);
    if (arrival.fate == Fate::early || arrival.fate == Fate::sealed) {
      hold(folder, arrival, email.bundle(), delivery.payload);
    } else {
      mail_tables::forget_held(folder, arrival.payload);
    }
    parcel_records::note_seen(folder, parcel_records::Seen::payload, arrival.payload);
    keep_for_others(folder, arrival.fate, email.bundle(), delivery.payload);
    if (arrival.fate == Fate::early &&
        folder.state().role_of(email.bundle().letter.from.value()) == Role::active &&
        email.bundle().letter.server != folder.server().url &&
        email.bundle().events.back().serial() > folder.state().moved) {
      folder.set_text(rumour, email.bundle().letter.server);
    }
    arrival.text = judge_wording(&folder, email, delivery);
  });
  return arrival;
}

[[noreturn]] void reject_unknown_server() {
  reject("forged",
         "the email is not sound, and rests on a dice server that this folder does not know as the "
         "game's",
         prose("If the game has moved, run {}, and then try it again.", Act::fetch));
}

Fate take_journal_part(Folder& folder, const Bundle& bundle) {
  const Serial start = journal_part::start_in(bundle);
  if (start > bundle.events.front().serial()) {
    reject("malformed", "its journal starts after its own events");
  }
  if (start > folder.state().serial() + 1) {
    return Fate::early;
  }
  return journal_part::take(folder, bundle) ? Fate::applied : Fate::duplicate;
}

/// The part's events prove themselves. The email's own, which the briefing's last email brings too,
/// only prove its sender. In a game that has moved they do so only once the journal reaches the
/// move.
Arrival file_journal_part(Folder& folder, ReadBundle read, const mail::Delivery& delivery,
                          const std::string& source) {
  const PublicKey claimed = claimed_server_key(read.bundle);
  const auto is_games_server = [&](const Bundle& bundle) {
    const ServerKey server = server_key_for(folder, bundle);
    return server.known && server.key == claimed;
  };
  Arrival arrival{source, sha256(delivery.payload), LetterKind::briefing, "an unknown sender", {}};
  under_key({claimed, is_games_server(read.bundle)}, [&] {
    const ExaminedEmail email(std::move(read), delivery.wording(), claimed);
    folder.atomically([&] {
      arrival.fate = take_journal_part(folder, email.bundle());
      if (is_games_server(email.bundle())) {
        arrival.sender = email.sender();
        arrival.text = judge_wording(&folder, email, delivery);
      } else if (arrival.fate != Fate::applied) {
        reject_unknown_server();
      }
      if (arrival.fate == Fate::early) {
        mail_tables::hold(folder, arrival.payload, delivery.payload, source, Wait::event,
                          journal_part::start_in(email.bundle()) - 1);
      } else {
        mail_tables::forget_held(folder, arrival.payload);
      }
      parcel_records::note_seen(folder, parcel_records::Seen::payload, arrival.payload);
    });
  });
  return arrival;
}

}  // namespace

void check_game(const Folder& folder, const Letter& letter) {
  if (letter.game != folder.terms().id()) {
    refuse("other-game",
           fmt::format("this email belongs to the game {} ({}), not to {} ({})",
                       in_quotes(letter.game_name), letter.game.digest.brief(),
                       folder.terms().charter().name, folder.terms().id().digest.brief()),
           letter.kind == LetterKind::invitation ? prose("It is an invitation: run {}.", Act::join)
                                                 : "Receive it in that game.");
  }
}

ServerKey server_key_for(const Folder& folder, const Bundle& bundle) {
  const State& state = folder.state();
  const PublicKey claimed = claimed_server_key(bundle);
  if (bundle.events.empty() || claimed == folder.server_key()) {
    return {folder.server_key()};
  }
  const Event& last = bundle.events.back();
  if (last.serial() >= state.moved && claimed == journal::former_server_key(folder)) {
    return {claimed};
  }
  if (last.serial() <= state.serial() && last.kind() != Kind::move) {
    return {journal::server_key_for(folder, last)};
  }
  if (last.serial() <= state.serial()) {
    return {claimed, claimed == journal::server_key_for(folder, last)};
  }
  const auto& from = bundle.letter.from;
  const bool by_player =
      from && state.role_of(*from) == Role::active &&
      state.member(*from).keys.value_or(PlayerKeys()).signing == bundle.letter.key;
  const bool moves = bundle.events.front().serial() <= state.serial() + 1 &&
                     std::ranges::any_of(bundle.events, [&](const Event& event) {
                       return event.kind() == Kind::move && event.serial() > state.serial();
                     });
  const bool voted_for = motion::has_consented(folder) &&
                         motion::open(folder).value().motion.proposal.server.value().key == claimed;
  const bool after_gap = by_player && bundle.events.front().serial() > state.serial() + 1;
  return moves || voted_for || after_gap ? ServerKey{claimed, false}
                                         : ServerKey{folder.server_key()};
}

void under_key(const ServerKey& server, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (server.known || error.code() != false_email) {
      throw;
    }
    reject_unknown_server();
  }
}

std::string rumoured_server(const Folder& folder) {
  const std::string url = folder.text(rumour);
  return url != folder.server().url && holds_early_mail(folder) ? url : "";
}

Fate take(Folder& folder, const ExaminedEmail& email) {
  check_game(folder, email.bundle().letter);
  Fate fate{};
  folder.atomically([&] { fate = take_all(folder, email); });
  return fate;
}

Arrival receive(Folder& folder, const mail::Delivery& delivery, const std::string& source) {
  try {
    ReadBundle read = open_payload(delivery.payload, [&] { return folder.identity(); });
    if (read.intact) {
      check_game(folder, read.bundle.letter);
    }
    if (journal_part::start_in(read.bundle) != 0) {
      return file_journal_part(folder, std::move(read), delivery, source);
    }
    const ServerKey server = server_key_for(folder, read.bundle);
    Arrival arrival;
    under_key(server, [&] {
      arrival =
          file_email(folder, {std::move(read), delivery.wording(), server.key}, delivery, source);
    });
    return arrival;
  } catch (const Error& error) {
    const std::string kept = error.code() == false_email
                                 ? folder.keep_evidence("false-email.mwif", delivery.payload)
                                 : "";
    throw error.with_advice(kept + error.advice());
  }
}

std::optional<Arrival> hold_if_ahead(Folder& folder, const mail::Delivery& delivery,
                                     const std::string& source) {
  try {
    ReadBundle read = open_payload(delivery.payload, [&] { return folder.identity(); });
    const PublicKey claimed = claimed_server_key(read.bundle);
    if (claimed == folder.server_key() || read.bundle.events.empty() ||
        read.bundle.events.back().serial() <= folder.state().serial()) {
      return std::nullopt;
    }
    const ExaminedEmail email(std::move(read), delivery.wording(), claimed);
    const Bundle& bundle = email.bundle();
    Arrival arrival{source,
                    sha256(delivery.payload),
                    bundle.letter.kind,
                    email.sender(),
                    Fate::early,
                    judge_wording(&folder, email, delivery)};
    const Serial part = journal_part::start_in(bundle);
    mail_tables::hold(folder, arrival.payload, delivery.payload, source, Wait::move,
                      part != 0 ? part : bundle.events.front().serial());
    return arrival;
  } catch (const Error& error) {
    if (is_local(error)) {
      throw;
    }
    return std::nullopt;
  }
}

std::vector<Arrival> retry_held(Folder& folder, News& news) {
  std::vector<Arrival> arrivals;
  while (auto ready = mail_tables::next_ready(folder)) {
    const mail::Delivery delivery{std::move(ready->payload), {}};
    try {
      arrivals.push_back(receive(folder, delivery, ready->source));
    } catch (const Error& error) {
      if (is_local(error)) {
        throw;
      }
      news.problems.push_back(error.at(ready->source));
      mail_tables::forget_held(folder, sha256(delivery.payload));
    }
  }
  return arrivals;
}

bool holds_early_mail(const Folder& folder) { return mail_tables::holds_early(folder); }

}  // namespace mwif::inbox
