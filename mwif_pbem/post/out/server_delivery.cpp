#include "mwif_pbem/post/out/server_delivery.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/parcel_records.h"
#include "mwif_pbem/link/parcel_link.h"
#include "mwif_pbem/post/send_queue.h"

namespace mwif {
namespace {

using parcel_records::Handed;

/// The recipients who may still lack it.
Seats yet_to_collect(const Folder& folder, const Handed& email) {
  const wire::Waybill& waybill = email.waybill.document;
  Seats seats = waybill.to;
  std::erase_if(seats, [&](Seat seat) {
    const Member& member = folder.state().member(seat);
    return contains(email.collected, seat) || member.removed != 0 ||
           member.since > waybill.written ||
           (waybill.kind != LetterKind::message &&
            tray::has_got(folder, seat, email.done, waybill.written));
  });
  return seats;
}

/// Those who only watch may never collect it.
bool is_outstanding(const Folder& folder, const Handed& email) {
  return std::ranges::any_of(yet_to_collect(folder, email), [&](Seat seat) {
    return folder.state().role_of(seat) == Role::active;
  });
}

Signed<wire::Waybill> waybill_for(const Folder& folder, const tray::Waiting& email,
                                  ByteView payload, const std::vector<Handed>& earlier) {
  wire::Waybill waybill{{},          folder.terms().id(), folder.seat(), email.kind.value(),
                        email.event, email.written,       email.to};
  waybill.describe(payload);
  for (const Handed& each : earlier) {
    if (std::ranges::all_of(email.to,
                            [&](Seat seat) { return contains(each.waybill.document.to, seat); })) {
      waybill.follows = each.docket;
    }
  }
  waybill.check_shape();
  return sign(std::move(waybill), folder.identity().signing());
}

/// The newest to each set of readers stays, for the next one to follow.
void forget_collected(Folder& folder, const std::vector<Handed>& all) {
  std::set<Seats> followed;
  for (const Handed& email : std::views::reverse(all)) {
    if (!followed.insert(email.waybill.document.to).second && !is_outstanding(folder, email)) {
      parcel_records::forget(folder, email);
    }
  }
}

void hand_in_one(Folder& folder, ParcelLink& link, const tray::Waiting& email) {
  if (changes::is_unaccepted(folder)) {
    changes::check_may_request(folder);
  }
  // A crash can come between the moves of its two files to sent/.
  const Path waiting = tray::describe(folder, email).attachment;
  const Path moved = tray::sent_attachment(folder, email.name);
  const Bytes payload =
      read_file(!path_exists(waiting) && path_exists(moved) ? moved : waiting, limits::email_bytes);
  std::vector<Handed> all = parcel_records::handed(folder);
  const Signed<wire::Waybill> waybill = waybill_for(folder, email, payload, all);
  // It is still in the tray after a crash, or where it is to go by SMTP too.
  if (std::ranges::any_of(all, [&](const Handed& each) {
        return each.name == email.name && each.waybill.document.hash == waybill.document.hash &&
               each.waybill.document.written == email.written;
      })) {
    return;
  }
  all.push_back({{},
                 all.empty() ? 1 : all.back().order + 1,
                 email.name,
                 email.subject,
                 email.done,
                 waybill,
                 link.hand_in(waybill, payload)});
  folder.atomically([&] {
    parcel_records::keep(folder, all.back());
    parcel_records::note_seen(folder, parcel_records::Seen::payload, waybill.document.hash);
    forget_collected(folder, all);
  });
}

void report_handed(Folder& folder, const tray::Waiting& email, bool has_smtp, News& news) {
  const bool stays = email.both_ways && has_smtp;
  WrittenEmail handed = stays ? tray::describe(folder, email) : tray::file_as_sent(folder, email);
  handed.by_server = true;
  if (!stays) {
    tray::follow(handed, news);
  }
  if (email.both_ways && !has_smtp) {
    news.tell("by-hand-too",
              prose("If the dice server does not pass it on, send it by hand: {file}",
                    handed.message.string()));
  }
  news.sent.push_back(std::move(handed));
}

void take_collections(const Folder& folder, const wire::Manifest& manifest, Handed& email) {
  for (const Signed<wire::Collection>& each : manifest.collections) {
    const Seat seat = each.document.seat;
    if (const auto& keys = folder.state().member_or_nobody(seat).keys;
        each.document.parcel == email.id() && contains(email.waybill.document.to, seat) &&
        !contains(email.collected, seat) && keys && each.is_by(keys->signing)) {
      email.collected.push_back(seat);
    }
  }
}

/// A server that the game has moved to never had it. Any other has broken its word.
void hand_in_again(Folder& folder, ParcelLink& link, const Signed<wire::Manifest>& manifest,
                   Handed& email, News& news) {
  if (email.docket.is_by(folder.server_key()) &&
      email.waybill.document.written >= folder.state().moved) {
    const Json proof =
        Json::object({{"docket", to_json(email.docket)}, {"manifest", to_json(manifest)}});
    news.tell(
        "parcel-lost",
        prose("Warning: the dice server had signed for your email \"{subject}\", and has lost or "
              "withholds it. {}",
              email.subject,
              std::string(trim(folder.keep_evidence("server-lost-email.json", proof.text())))));
  }
  const Path file = tray::sent_attachment(folder, email.name);
  const Bytes payload = path_exists(file) ? read_file(file, limits::email_bytes) : "";
  if (sha256(payload) != email.waybill.document.hash) {
    news.tell("parcel-gone", prose("The dice server lacks \"{subject}\", and so does your sent/ "
                                   "folder. {} writes a turn email anew.",
                                   email.subject, Act::resend));
    parcel_records::forget(folder, email);
    return;
  }
  email.docket = link.hand_in(email.waybill, payload);
  parcel_records::keep(folder, email);
  news.tell("parcel-handed-again",
            prose("The dice server now has \"{subject}\" again.", email.subject));
}

}  // namespace

std::vector<Error> hand_in_waiting(Folder& folder, bool has_smtp, News& news) {
  tray::prune(folder, news);
  ParcelLink link(folder, news.progress);
  std::vector<Error> failures;
  for (tray::Waiting& email : tray::waiting(folder)) {
    // An invitation holds a seat's secret, and is not encrypted.
    if (email.kind.value_or(LetterKind::invitation) == LetterKind::invitation) {
      continue;
    }
    try {
      // A full server may still take a smaller one.
      if (failures.empty() ||
          contains(Strings{"server-limit", "not-player"}, failures.back().code()) ||
          failures.back().fault() == Fault::verification) {
        hand_in_one(folder, link, email);
        report_handed(folder, email, has_smtp, news);
        continue;
      }
    } catch (const Error& error) {
      if (error.is_of_storage()) {
        throw;
      }
      failures.push_back(error);
    }
    email.problem = failures.back().what();
    tray::update(folder, email);
    tray::follow(tray::describe(folder, email), news);
  }
  return failures;
}

void follow_handed(Folder& folder, News& news) {
  std::vector<Handed> asked = parcel_records::handed(folder);
  std::erase_if(asked, [&](const Handed& email) {
    return email.collected.size() == email.waybill.document.to.size() ||
           yet_to_collect(folder, email).empty();
  });
  if (asked.empty() || changes::is_unaccepted(folder)) {
    return;
  }
  asked.erase(asked.begin(), asked.end() - static_cast<std::ptrdiff_t>(
                                               std::min(asked.size(), limits::parcels_a_query)));
  wire::ParcelQuery query;
  std::ranges::transform(asked, std::back_inserter(query.sent), &Handed::id);
  ParcelLink link(folder, news.progress);
  const Signed<wire::Manifest> manifest = link.ask(std::move(query));
  for (Handed& email : asked) {
    const std::size_t before = email.collected.size();
    take_collections(folder, manifest.document, email);
    if (email.collected.size() > before) {
      parcel_records::keep(folder, email);
    }
    if (contains(manifest.document.lacking, email.id()) && is_outstanding(folder, email)) {
      hand_in_again(folder, link, manifest, email, news);
    }
  }
}

std::vector<CarriedEmail> carried_emails(const Folder& folder) {
  const std::vector<Handed> all = parcel_records::handed(folder);
  std::vector<CarriedEmail> shown;
  for (const Handed& email : all) {
    if (&email != &all.back() && !is_outstanding(folder, email)) {
      continue;
    }
    const Seats awaited = yet_to_collect(folder, email);
    // One who has moved since must have it.
    Seats served = email.waybill.document.to;
    std::erase_if(served, [&](Seat seat) {
      const Member& member = folder.state().member(seat);
      return contains(awaited, seat) || member.removed != 0 ||
             member.since > email.waybill.document.written;
    });
    shown.push_back({email.subject, email.docket.document.time, folder.names_of(served),
                     folder.names_of(awaited)});
  }
  return shown;
}

}  // namespace mwif
