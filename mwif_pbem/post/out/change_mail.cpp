#include "mwif_pbem/post/out/change_mail.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/post/letter_text.h"
#include "mwif_pbem/post/out/briefing.h"
#include "mwif_pbem/post/out/due_emails.h"

namespace mwif::outbox {
namespace {

/// Emails have told of this player's changes up to this event.
constexpr std::string_view told = "told";
/// The hash of this player's last vote that an email has carried.
constexpr std::string_view vote_mailed = "vote mailed";

constexpr Serial most_events_told = 200;

/// Every player holds the journal as far as their own newest event before `serial`. An eliminated
/// player's can be years old, and no change waits for them.
Serial first_lacked(const Folder& folder, Serial serial) {
  Serial first = serial;
  for (const Seat seat : folder.now().table().seats()) {
    if (const Role role = folder.state().role_of(seat); role != Role::removed) {
      const Serial earliest = role == Role::active ? 1 : serial - most_events_told;
      first =
          std::min(first, std::max(earliest, journal::last_of_before(folder, seat, serial + 1)));
    }
  }
  return std::max<Serial>(first, 1);
}

/// A restored folder does not tell again what everyone has shown that they know.
std::vector<Serial> untold(const Folder& folder) {
  if (folder.me().is_spectator()) {
    return {};
  }
  std::vector<Serial> serials = changes::after(folder, folder.number(told));
  std::erase_if(serials, [&](Serial serial) {
    const Event event = journal::event(folder, serial);
    // The next turn email says soon enough that a `done` which nobody has seen was taken back.
    return !journal::is_own(folder, event) ||
           (event.kind() == Kind::reopen && !has_left(folder, event.body().about)) ||
           (!folder.is_retired() &&
            std::ranges::all_of(others_than(folder, folder.seat()), [&](Seat seat) {
              return folder.state().member(seat).latest > serial;
            }));
  });
  return serials;
}

void brief_substitute(Folder& folder, Seat seat, News& news) {
  write_briefing(folder, seat, news);
  // No briefing can open these, and they were encrypted to the seat's former holder.
  for (const archive::Entry& entry : archive::entries(folder)) {
    if (!journal::logged_by(folder, entry.number) && archive::holds(folder, entry)) {
      write_again(folder, entry, {seat}, news);
    }
  }
}

void write_change(Folder& folder, Serial serial, News& news) {
  Bundle bundle = change_bundle(folder, serial);
  const Kind kind = bundle.events.back().kind();
  const std::string what = change_topic(folder, bundle);
  if (!bundle.cargo.packets.empty()) {
    archive::keep(folder, archive::entry_for(bundle), {});
  }
  Seats to = others_than(folder, folder.seat());
  for (const Seat seat : folder.now().table().seats()) {
    if (const Member& member = folder.state().member(seat);
        member.arriving && member.since == serial) {
      std::erase(to, seat);
      brief_substitute(folder, seat, news);
    }
  }
  if (!to.empty()) {
    post(folder, std::move(bundle), what,
         {.name = archive::file_name(serial, name_of(kind), folder.seat()), .to = to}, news);
  }
}

std::string unmailed_vote(const Folder& folder) {
  const std::optional<Ballot> ballot = motion::latest(folder);
  const Vote* own = ballot ? ballot->vote_of(folder.seat()) : nullptr;
  if (own == nullptr || own->seen.serial < folder.state().moved ||
      hash_of(*own).brief() == folder.text(vote_mailed)) {
    return "";
  }
  return hash_of(*own).brief();
}

void write_vote(Folder& folder, const std::string& vote, News& news) {
  const Serial last = folder.state().serial();
  Bundle bundle = bundle_of(folder, LetterKind::change, first_lacked(folder, last), last);
  bundle.ballot = motion::latest(folder);
  const std::string what = change_topic(folder, bundle);
  post(folder, std::move(bundle), what,
       {.name = archive::file_name(last, "vote " + vote, folder.seat()),
        .to = others_than(folder, folder.seat())},
       news);
  folder.set_text(vote_mailed, vote);
}

}  // namespace

Bundle change_bundle(const Folder& folder, Serial serial) {
  const Event change = journal::event(folder, serial);
  // After a move nobody can ask the old server for what comes before.
  const Serial earliest = change.kind() == Kind::move ? 1 : serial - most_events_told;
  Bundle bundle = bundle_of(folder, LetterKind::change,
                            std::max(first_lacked(folder, serial), earliest), serial);
  bundle.letter.announcements = changes::lines_of(folder, serial);
  if (record::has_packet(folder, serial)) {
    load(folder, serial, bundle.cargo);
  }
  if (const auto& dispute = change.body().dispute;
      dispute && dispute->evidence && record::has_file(folder, *dispute->evidence)) {
    bundle.cargo.files[*dispute->evidence] = record::file(folder, *dispute->evidence);
  }
  return bundle;
}

void write_changes(Folder& folder, News& news) {
  const std::vector<Serial> fresh = changes::after(folder, folder.number(told));
  for (const Serial serial : untold(folder)) {
    write_change(folder, serial, news);
  }
  // A crash before this line writes the same emails again, and a duplicate does no harm.
  if (!fresh.empty()) {
    folder.set_number(told, fresh.back());
  }
  if (const std::string vote = unmailed_vote(folder); !vote.empty() && folder.is_seated()) {
    write_vote(folder, vote, news);
  }
}

bool owes_change_mail(const Folder& folder) {
  return !untold(folder).empty() || (folder.is_seated() && !unmailed_vote(folder).empty());
}

}  // namespace mwif::outbox
