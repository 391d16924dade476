#include "mwif_pbem/post/out/briefing.h"

#include <fmt/core.h>

#include <ranges>

#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/post/journal_part.h"
#include "mwif_pbem/post/letter_text.h"

namespace mwif::outbox {
namespace {

constexpr std::size_t briefed_file_bytes = 12 * limits::mib;
/// Events shrink to about this share of their size when they are packed.
constexpr std::size_t event_shrinkage = 4;
/// A reader holds all of an email's own events in memory, at several times their size.
constexpr std::size_t parsed_journal_bytes = 4 * limits::mib;
/// Of packets or a part of the journal, unpacked. A reader holds that a few times over.
constexpr std::size_t text_bytes_an_email = 8 * limits::mib;

constexpr const char* smtp_limit_name = "smtp size";

struct SmtpLimit {
  Format format;
  std::int64_t bytes = 0;

  MWIF_FIELDS(format, bytes)
};

std::size_t known_smtp_limit(const Folder& folder) {
  const std::string stored = folder.text(smtp_limit_name);
  return stored.empty() ? 0 : static_cast<std::size_t>(decode<SmtpLimit>(stored).bytes);
}

/// What fits in a message of `size_limit`, which is 10,240,000 on a stock Postfix. Base64 adds over
/// a third. Below a mebibyte an email would hold little but the journal.
std::size_t room_within(std::size_t size_limit) {
  return size_limit == 0 ? mailable_bytes
                         : std::clamp(size_limit / 3 * 2, limits::mib, mailable_bytes);
}

/// A packet, and those of its files that go with it.
struct Portion {
  Serial serial = 0;
  std::vector<Digest> files{};
  std::size_t bytes = 0;
  std::size_t text_bytes = 0;
};

/// One email of a briefing.
struct Instalment {
  Serial first_event = 0;
  std::size_t bytes = 0;
  std::vector<Portion> portions{};
  std::size_t text_bytes = 0;                ///< Of its packets.
  std::pair<Serial, Serial> journal_part{};  ///< Its start and its end.
};

/// The first `done` since a spectator came whose author holds all that was mailed before that, or
/// 0.
Serial briefs_spectator(const Folder& folder, Serial since) {
  bool phase_is_new = false;
  for (Serial serial = since + 1; serial <= folder.state().serial(); ++serial) {
    const Event event = journal::event(folder, serial);
    if (event.body().packet && (!event.body().cover || phase_is_new)) {
      return serial;
    }
    phase_is_new = phase_is_new ||
                   (event.kind() == Kind::done && (!event.body().cover || !event.openings.empty()));
  }
  return 0;
}

/// In the log's order, which is the one that a referee needs.
std::vector<Serial> packets_to_brief(const Folder& folder) {
  std::vector<Serial> serials;
  for (const record::Rewound& rewound : record::rewound(folder)) {
    serials.push_back(rewound.logged.serial);
  }
  for (const Logged& logged : record::places_after(folder, 0)) {
    serials.push_back(logged.serial);
  }
  if (const auto& open = folder.state().proposal) {
    serials.push_back(open->serial);
  }
  std::erase_if(serials, [&](Serial serial) { return !record::has_packet(folder, serial); });
  return serials;
}

std::vector<Portion> portions_to_brief(const Folder& folder) {
  const std::vector<Serial> serials = packets_to_brief(folder);
  std::vector<Portion> portions;
  std::size_t file_bytes = 0;
  for (const Serial serial : std::views::reverse(serials)) {
    const Bytes packet = record::packet(folder, serial);
    Portion& portion = portions.emplace_back(Portion{serial, {}, packet.size(), packet.size()});
    const bool newest = file_bytes == 0;
    for (const Item& item :
         file_bytes < briefed_file_bytes ? decode<Packet>(packet).items : Items()) {
      if (item.file && record::has_file(folder, item.file->hash)) {
        const auto size = static_cast<std::size_t>(item.file->size);
        file_bytes += size;
        if (newest || file_bytes <= briefed_file_bytes) {
          portion.files.push_back(item.file->hash);
          portion.bytes += size;
        }
      }
    }
  }
  std::ranges::reverse(portions);
  return portions;
}

Instalment with_events_from(const Folder& folder, Serial first) {
  return {first, journal::bytes_from(folder, first) / event_shrinkage};
}

/// The least that an email can carry of the journal: it must show its sender's key, and tell a
/// substitute their seat.
Instalment journals_end(const Folder& folder, Seat to) {
  Serial first = journal::last_own(folder);
  if (const Member& reader = folder.state().member(to); reader.arriving) {
    first = std::min(first, journal::event(folder, reader.since).outcome().enacts);
  }
  return with_events_from(folder, std::max<Serial>(first, 1));
}

Instalment with_fewest_events(const Folder& folder, Seat to, std::size_t email_bytes) {
  Instalment fewest = journals_end(folder, to);
  if (fewest.bytes > email_bytes / 2) {
    refuse("too-large", "your last move is too far back for you to brief anyone on this long game",
           "A player who has moved of late can.");
  }
  return fewest;
}

/// The emails that carry the journal. Packets can go with the last.
std::vector<Instalment> plan_journal(const Folder& folder, Seat to, std::size_t email_bytes) {
  const Instalment whole = with_events_from(folder, 1);
  // Under semantics 1 the reader may have release 0.1.0, which takes no journal in parts.
  if (whole.bytes <= email_bytes &&
      (whole.bytes <= parsed_journal_bytes / event_shrinkage || !folder.now().has_semantics(2) ||
       journals_end(folder, to).bytes > email_bytes / 2)) {
    return {whole};
  }
  const Instalment fewest = with_fewest_events(folder, to, email_bytes);
  const std::size_t room =
      std::min((email_bytes - fewest.bytes) * (event_shrinkage - 1), text_bytes_an_email);
  std::vector<Instalment> emails;
  for (Serial first = 1; first < fewest.first_event; first = emails.back().journal_part.second) {
    emails.emplace_back(fewest).journal_part = {
        first, std::min(journal_part::end(folder, first, room), fewest.first_event)};
  }
  emails.push_back(fewest);
  return emails;
}

std::vector<Instalment> plan_briefing(const Folder& folder, Seat to, std::size_t email_bytes) {
  std::vector<Instalment> emails = plan_journal(folder, to, email_bytes);
  for (Portion& portion : portions_to_brief(folder)) {
    // A portion that is too large by itself gains nothing by leaving an email that is nearly empty.
    if (const Instalment& last = emails.back();
        (last.bytes + portion.bytes > email_bytes || last.text_bytes > text_bytes_an_email) &&
        (!last.portions.empty() || last.bytes > email_bytes / 2)) {
      emails.push_back(with_fewest_events(folder, to, email_bytes));
    }
    emails.back().bytes += portion.bytes;
    emails.back().text_bytes += portion.text_bytes;
    emails.back().portions.push_back(std::move(portion));
  }
  return emails;
}

Bundle bundle_for(const Folder& folder, const Instalment& email) {
  Bundle bundle =
      bundle_of(folder, LetterKind::briefing, email.first_event, folder.state().serial());
  bundle.charter = folder.terms().signed_charter();
  if (const auto [first, end] = email.journal_part; first != 0) {
    Bytes part = journal_part::write(folder, first, end);
    const Digest hash = sha256(part);
    bundle.cargo.files[hash] = std::move(part);
  }
  for (const Portion& portion : email.portions) {
    bundle.cargo.packets[portion.serial] = record::packet(folder, portion.serial);
    for (const Digest& hash : portion.files) {
      bundle.cargo.files[hash] = record::file(folder, hash);
    }
  }
  return bundle;
}

void write_instalments(Folder& folder, Seat to, News& news, std::size_t email_bytes) {
  const std::vector<Instalment> emails = plan_briefing(folder, to, email_bytes);
  for (std::size_t number = 1; number <= emails.size(); ++number) {
    Bundle bundle = bundle_for(folder, emails[number - 1]);
    mail::Message message = briefing_message(folder, bundle, to, number, emails.size());
    // The names sort in the order in which the emails are best read.
    const std::string count = std::to_string(emails.size());
    const std::string name = fmt::format(
        "{:05}-briefing-for-{}{}", folder.state().serial(), to.text(),
        emails.size() == 1 ? "" : fmt::format("-{:0{}}-of-{}", number, count.size(), count));
    post_as(folder, std::move(bundle), std::move(message), {.name = name, .to = {to}}, news);
  }
}

/// Puts a new briefing in the place of what waits of the old. A crash leaves both.
void brief_anew(Folder& folder, Seat to, News& news, std::size_t email_bytes) {
  const std::vector<tray::Waiting> before = tray::waiting(folder);
  News written;
  write_instalments(folder, to, written, email_bytes);
  for (const tray::Waiting& old : before) {
    if (old.kind != LetterKind::briefing || old.to != Seats{to}) {
      continue;
    }
    const auto is_old = [path = tray::describe(folder, old).message](const WrittenEmail& email) {
      return email.message == path;
    };
    std::erase_if(news.emails, is_old);
    if (std::ranges::none_of(written.emails, is_old)) {
      tray::destroy(folder, old.name);
    }
  }
  std::ranges::move(written.emails, std::back_inserter(news.emails));
}

}  // namespace

void write_briefing(Folder& folder, Seat to, News& news, std::size_t email_bytes) {
  write_instalments(folder, to, news, std::min(email_bytes, room_within(known_smtp_limit(folder))));
}

void fit_briefings(Folder& folder, std::size_t size_limit, News& news) {
  if (size_limit == known_smtp_limit(folder)) {
    return;
  }
  Seats readers;
  for (const tray::Waiting& email : tray::waiting(folder)) {
    if (email.kind == LetterKind::briefing && email.to.size() == 1 && size_limit != 0 &&
        size_of_file(tray::describe(folder, email).message) > size_limit &&
        !contains(readers, email.to.front())) {
      readers.push_back(email.to.front());
    }
  }
  for (const Seat reader : readers) {
    try {
      brief_anew(folder, reader, news, room_within(size_limit));
    } catch (const Error& error) {
      // The old one stays, for the player to send in some other way.
      news.unsent.push_back(error);
    }
  }
  folder.set_text(smtp_limit_name, encode(SmtpLimit{{}, static_cast<std::int64_t>(size_limit)}));
}

void brief_spectators(Folder& folder, const std::vector<Event>& finished, News& news) {
  for (const Seat seat : folder.state().spectators()) {
    if (std::ranges::count(finished, briefs_spectator(folder, folder.state().member(seat).since),
                           &Event::serial) > 0) {
      write_briefing(folder, seat, news);
    }
  }
}

}  // namespace mwif::outbox
