#include "mwif_pbem/play/session/missing_mail.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/journal.h"

namespace mwif {
namespace {

constexpr std::size_t most_emails_named = 6;

bool lacks_briefing(const Folder& folder, const std::vector<Logged>& missing) {
  return folder.me().is_spectator() && !missing.empty() &&
         missing.back().serial < folder.me().since;
}

bool share_an_email(const Folder& folder, const Logged& first, const Logged& second) {
  return first.seat == second.seat &&
         std::ranges::all_of(
             journal::events(folder, first.serial, second.serial), [&](const Event& event) {
               return is_provision(event.kind()) ||
                      contains(std::array{Kind::watch, Kind::answer}, event.kind()) ||
                      (event.seat() == first.seat &&
                       (folder.terms().charter().ruleset->bundled ||
                        (!event.body().cover &&
                         journal::announcements(folder, event.serial()).empty())));
             });
}

}  // namespace

Strings missing_emails(const Folder& folder, const record::Reach& reach) {
  if (lacks_briefing(folder, reach.missing)) {
    return {"the game so far"};
  }
  Strings emails;
  for (auto logged = reach.missing.begin(); logged != reach.missing.end(); ++logged) {
    // Packets that share an email name it for the last of them.
    if (logged + 1 == reach.missing.end() || !share_an_email(folder, *logged, *(logged + 1))) {
      emails.push_back(fmt::format("{}'s email for {}",
                                   journal::event(folder, logged->serial).receipt.document.player,
                                   record::title_of(folder, *logged)));
    }
  }
  return emails;
}

Strings few_of(Strings emails) {
  if (const std::size_t all = emails.size(); all > most_emails_named) {
    emails.resize(most_emails_named - 1);
    emails.push_back(counted(all - emails.size(), "later email"));
  }
  return emails;
}

Prose advice_on_missing(const Folder& folder) {
  const record::Reach reach = record::reach(folder);
  const std::vector<Logged>& missing = reach.missing;
  if (lacks_briefing(folder, missing)) {
    return "The next player to finish a phase mails it to you.";
  }
  if (missing_emails(folder, reach).size() > most_emails_named) {
    return prose(
        "{} them from your mailbox, or {} their files, or the rest of your briefing. Another "
        "player can send the whole game: {}",
        in_short(Act::fetch), in_short(Act::receive),
        in_full({Act::send_briefing, {folder.seat().text()}}));
  }
  const Situation now = folder.now();
  const bool seals = !missing.empty() && now.table().ruleset->bundled && now.is_sealed() &&
                     contains(now.due(), missing.back().seat) &&
                     missing.back().seat == now.position().last;
  const std::optional<Seat> playing = seals ? missing.back().seat : now.baton();
  if (!missing.empty() && missing.front().seat == playing && missing.back().seat == playing &&
      share_an_email(folder, missing.front(), missing.back())) {
    return fmt::format("{} is still playing, and that email may come only when the move passes on.",
                       folder.name_of(*playing));
  }
  if (folder.terms().charter().server_delivery) {
    return prose(
        "{} collects it. If that does not bring it, either its sender's tool could not hand it in, "
        "or the dice server keeps it back. "
        "The sender's {} shows which, and they can send it by hand.",
        Act::fetch, in_short(Act::status));
  }
  return prose(
      "{} it from your mailbox, or {} its file. If it is lost, its sender or anyone who has it "
      "runs: {}",
      in_short(Act::fetch), in_short(Act::receive),
      in_full({Act::resend_to, {folder.seat().text()}}));
}

}  // namespace mwif
