#include "mwif_pbem/post/letter_text.h"

#include <fmt/core.h>

#include "common/journal/enact.h"
#include "common/journal/inspect.h"
#include "common/platform/system.h"
#include "mwif_pbem/game/changes.h"
#include "mwif_pbem/game/journal.h"

namespace mwif {
namespace {

/// This player's name and address, which the roster no longer has once they have left their seat.
Substitute own_details(const Folder& folder) {
  if (!folder.is_retired() || folder.is_seated()) {
    return {folder.seat(), folder.me().name, folder.me().email, {}};
  }
  const SeatTerms& first = folder.terms().charter().seats[folder.seat().index()];
  Substitute own{folder.seat(), first.name, first.email, {}};
  if (first.open) {
    const Enrolment joined = journal::own_events_after(folder, 0).at(0).body().enrolment.value();
    own = {folder.seat(), joined.name, joined.email, {}};
  }
  for (const Serial serial : changes::after(folder, 0)) {
    const Event event = journal::event(folder, serial);
    const auto& proposal = event.body().proposal;
    if (proposal && proposal->substitute &&
        proposal->substitute->keys == folder.identity().keys()) {
      own = *proposal->substitute;
    } else if (event.kind() == Kind::address && journal::is_own(folder, event)) {
      own.email = event.body().email;
    }
  }
  return own;
}

/// It is not compared with anything: the tool shows the signed motion itself.
std::string ballot_text(const Folder& folder, const Ballot& ballot) {
  const Motion& motion = ballot.motion;
  Strings lines = {fmt::format("{} proposes to {}.", folder.name_of(motion.seat),
                               proposal_text(folder.now(), motion.seat, motion.proposal))};
  for (const Signed<Vote>& vote : ballot.votes) {
    lines.push_back(folder.name_of(vote.document.seat) +
                    (vote.document.declines ? " says no." : " consents."));
  }
  return join(lines, "\n");
}

mail::Message message_from(const Folder& folder, const Bundle& bundle, const std::string& title,
                           const std::string& body) {
  const std::string& game = folder.terms().charter().name;
  mail::Message message;
  const Substitute own = own_details(folder);
  message.from = {own.name, own.email};
  message.subject = fmt::format("[{}] {}", game, title);
  message.date = now();
  message.game = folder.terms().id();
  message.kind = bundle.letter.kind;
  message.text = fmt::format("{}\n{}\n\n{}\n\n{}\n", game, title, body, sign_off(bundle));
  return message;
}

/// ", Boris to move". A list gets a semicolon, to keep it apart from the sender's name.
std::string who_moves(const Situation& now) {
  if (now.state().status == Status::finished) {
    return ", the game is over";
  }
  if (now.state().is_paused()) {
    return ", the game is paused";
  }
  const Strings names = now.table().names_of(now.due());
  const bool each = now.phase().owed.value().each;
  if (each && names.size() == now.table().names.size()) {
    return ", everyone to move";
  }
  return fmt::format("{} {} to move", names.size() == 1 ? "," : ";",
                     in_words(names, each ? "and" : "or"));
}

}  // namespace

mail::Message turn_message(const Folder& folder, const Bundle& bundle, const std::string& what) {
  const Situation now = folder.now();
  Strings paragraphs;
  if (const Strings lines = quoted_lines(bundle); !lines.empty()) {
    paragraphs.push_back(join(lines, "\n"));
  }
  if (!bundle.sealed.empty()) {
    paragraphs.emplace_back("These moves stay sealed until every player has finished the phase.");
  }
  paragraphs.push_back(bundle.ballot ? ballot_text(folder, *bundle.ballot)
                                     : fmt::format("Now {}.", now.who_is_due()));
  paragraphs.emplace_back(
      "In the game's folder, run\n  mwif-pbem fetch\nif it reads your mailbox. If not, save this "
      "email or its attachment, and run\n  mwif-pbem receive FILE");
  const bool own =
      bundle.letter.key == PublicKey() || bundle.letter.key == folder.identity().keys().signing;
  const std::string writer = own_details(folder).name;
  return message_from(
      folder, bundle,
      fmt::format("{} from {}{}{}", what,
                  own ? writer : sender_of(bundle, claimed_server_key(bundle)).value_or(""),
                  own ? "" : " (forwarded by " + writer + ")", bundle.ballot ? "" : who_moves(now)),
      join(paragraphs, "\n\n"));
}

mail::Message briefing_message(const Folder& folder, const Bundle& bundle, Seat to,
                               std::size_t number, std::size_t count) {
  const Member& reader = folder.state().member(to);
  std::string command = "receive FILE";
  if (number == 1 && reader.arriving) {
    command = "join FILE NEW-FOLDER";
  } else if (number == 1 && !reader.is_spectator()) {
    command = "rebuild NEW-FOLDER FILE\nor in a folder that you still have\n  mwif-pbem " + command;
  }
  const bool alone = count == 1;
  return message_from(
      folder, bundle,
      fmt::format("{} briefs {} on the game so far{}", own_details(folder).name, reader.name,
                  alone ? "" : fmt::format(" ({} of {})", number, count)),
      fmt::format("{} the whole log up to {}, and the newest attachments.\nYou {}.\n\n"
                  "{} this email or its attachment, and run\n  mwif-pbem {}",
                  alone ? "It holds" : fmt::format("These {} emails hold", count),
                  folder.now().moment(),
                  reader.is_spectator() ? "are watching" : "play " + in_words(reader.powers),
                  number == 1 ? "Save" : "Start with the first. Then save", command));
}

mail::Message invitation_message(const Folder& folder, const Bundle& bundle) {
  const Charter& charter = folder.terms().charter();
  const Member& guest = folder.state().member(bundle.ticket.value().seat);
  Strings players;
  for (const Member& member : folder.state().roster) {
    players.push_back(
        fmt::format("  {}: {}", member.name,
                    charter.setup.lots.empty() ? join(member.powers) : "bids for powers"));
  }
  return message_from(
      folder, bundle, fmt::format("{} invites {} to play", folder.me().name, guest.name),
      fmt::format(
          "{}: {} from {}.\n{}\nDice server: {}\n\n"
          "To take your seat, save this email or its attachment, and run\n"
          "  mwif-pbem init --name \"YOUR NAME\" --email YOUR@ADDRESS     "
          "(once, for all your games)\n"
          "  mwif-pbem join FILE NEW-FOLDER\n"
          "Once mwif-pbem reads your mailbox, you can leave FILE out.\n\n"
          "Whoever holds this email can take the seat, so do not pass it on.\nKeep it: if "
          "you ever lose the game's folder, you can join with it again.",
          game_title(charter), counted(static_cast<std::size_t>(charter.setup.turns), "turn"),
          turn_name(charter.ruleset, charter.setup, 1), join(players, "\n"), charter.server.url));
}

}  // namespace mwif
