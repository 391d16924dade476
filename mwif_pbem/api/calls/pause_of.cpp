// Open disputes and proposals, and what this player can do about them.

#include <fmt/core.h>

#include "common/journal/enact.h"
#include "common/platform/system.h"
#include "mwif_pbem/api/calls/chapters.h"
#include "mwif_pbem/api/calls/overview_of.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/move_ballot.h"
#include "mwif_pbem/play/session/open_proposals.h"

namespace mwif::api {
namespace {

void add_amendment(const Folder& folder, OpenProposal& shown) {
  const std::optional<Section> amendment = pending_amendment(folder);
  if (!amendment) {
    shown.consequences.emplace_back("You have not received the email with its entries.");
    return;
  }
  Section section = *amendment;
  section.phase = folder.state().position.phase;
  for (const Transaction& transaction : section.transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      shown.amendment.push_back(line_in(folder, section, line));
    }
  }
  shown.files = section.saved;
}

std::string what_is_undone(const Folder& folder, const Rewind& rewind) {
  const std::vector<Serial> later = changes::after(folder, rewind.to.serial);
  const auto amendments = static_cast<std::size_t>(std::ranges::count_if(later, [&](Serial serial) {
    return record::place_of(folder, serial) && !record::is_undone(folder, serial);
  }));
  return fmt::format(
      "{}{} played again, with new dice{}.",
      rewind.reopens.empty() ? "" : "That phase keeps its rolls, and the moves before them. ",
      rewind.later.empty() ? "The present phase is"
                           : fmt::format("{} phases are", rewind.later.size() + 1),
      amendments == 0
          ? ""
          : ", and " + counted(amendments, "amendment is", "amendments are") + " undone");
}

void add_consequences(const Folder& folder, const Proposal& proposal, std::vector<Prose>& lines) {
  if (proposal.rewind) {
    lines.emplace_back(what_is_undone(folder, *proposal.rewind));
  }
  if (proposal.substitute) {
    lines.push_back(
        prose("Whoever has that key gets the seat's secrets. Their {} shows the same code.",
              Act::fingerprint));
  }
  if (proposal.removes) {
    lines.emplace_back("That is final: they take no more part, and get no more mail.");
  }
  if (proposal.server) {
    lines.emplace_back("Its operator will see the game's orders, chits and secret dice.");
    const Ballot ballot = motion::open(folder).value_or(Ballot());
    for (const Signed<Vote>& vote : ballot.votes) {
      if (!vote.document.unanswered.empty() && proposal.server->key != folder.server_key()) {
        lines.emplace_back(
            unanswered_text(folder.name_of(vote.document.seat), vote.document.unanswered));
      }
    }
  }
  if (proposal.cure == Cure::end || proposal.cure == Cure::concede) {
    lines.emplace_back("That is final, and uncovers every secret.");
  }
  if (!proposal.missing.empty()) {
    lines.push_back(prose("A teammate's consent counts for {players}.",
                          in_words(folder.now().table().names_of(proposal.missing))));
  }
}

Stance stance_on(const Folder& folder, const PendingProposal& open) {
  if (!has_say(folder, open)) {
    return Stance::no_say;
  }
  if (!contains(open.consents, folder.seat())) {
    return Stance::unanswered;
  }
  if (now() >= open.notice_ends && open.number != 0) {
    return Stance::may_enact;
  }
  return open.from == folder.seat() ? Stance::proposer : Stance::consented;
}

}  // namespace

Pause pause_of(const Folder& folder) {
  const Table table = folder.now().table();
  Pause pause{folder.state().is_paused(), {}, {}};
  for (const PendingDispute& open : pending_disputes(folder)) {
    pause.disputes.push_back(
        {open.number, folder.name_of(open.from), open.from == folder.seat(), open.reason,
         open.evidence.has_value(),
         open.evidence && path_exists(*open.evidence) ? open.evidence : std::nullopt});
  }
  for (const PendingProposal& open : pending_proposals(folder)) {
    OpenProposal& shown = pause.proposals.emplace_back(OpenProposal{open.number,
                                                                    folder.name_of(open.from),
                                                                    open.proposal.cure,
                                                                    open.text,
                                                                    open.proposal.reason,
                                                                    {},
                                                                    {},
                                                                    {},
                                                                    table.names_of(open.consents),
                                                                    table.names_of(open.awaited),
                                                                    open.notice_ends,
                                                                    stance_on(folder, open)});
    if (open.proposal.packet) {
      add_amendment(folder, shown);
    }
    add_consequences(folder, open.proposal, shown.consequences);
  }
  return pause;
}

}  // namespace mwif::api
