#include "mwif_pbem/post/letter_text.h"

#include <fmt/core.h>

#include "common/journal/inspect.h"
#include "common/platform/system.h"

namespace mwif {
namespace {

mail::Message message_from(const Folder& folder, const Bundle& bundle, const std::string& title,
                           const std::string& body) {
  const std::string& game = folder.terms().charter().name;
  mail::Message message;
  message.from = {folder.me().name, folder.me().email};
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
  const Strings names = now.table().names_of(now.due());
  const bool each = now.phase().owed.value().each;
  if (each && names.size() == now.state().roster.size()) {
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
  paragraphs.push_back(fmt::format("Now {}.", now.who_is_due()));
  paragraphs.emplace_back(
      "In the game's folder, run\n  mwif-pbem fetch\nif it reads your mailbox. If not, save this "
      "email or its attachment, and run\n  mwif-pbem receive FILE");
  const Seat author = bundle.letter.from.value();
  return message_from(
      folder, bundle,
      fmt::format("{} from {}{}{}", what, folder.name_of(author),
                  author == folder.seat() ? "" : " (forwarded by " + folder.me().name + ")",
                  who_moves(now)),
      join(paragraphs, "\n\n"));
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
      fmt::format("{}, {}: {} from {}.\n{}\nDice server: {}\n\n"
                  "To take your seat, save this email or its attachment, and run\n"
                  "  mwif-pbem init --name \"YOUR NAME\" --email YOUR@ADDRESS     "
                  "(once, for all your games)\n"
                  "  mwif-pbem join FILE NEW-FOLDER\n"
                  "Once mwif-pbem reads your mailbox, you can leave FILE out.\n\n"
                  "Whoever holds this email can take the seat, so do not pass it on.\nKeep it: if "
                  "you ever lose the game's folder, you can join with it again.",
                  charter.ruleset.name, charter.setup.scenario,
                  counted(static_cast<std::size_t>(charter.setup.turns), "turn"),
                  turn_name(charter.ruleset, charter.setup, 1), join(players, "\n"),
                  charter.server.url));
}

}  // namespace mwif
