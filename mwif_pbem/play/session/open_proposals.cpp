#include "mwif_pbem/play/session/open_proposals.h"

#include <fmt/core.h>

#include "common/journal/consent.h"
#include "common/journal/enact.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/play/session/unlogged_moves.h"
#include "mwif_pbem/post/in/inbox.h"

namespace mwif {

std::vector<PendingDispute> pending_disputes(const Folder& folder) {
  std::vector<PendingDispute> all;
  for (const OpenDispute& open : folder.state().disputes) {
    const Dispute dispute = journal::event(folder, open.serial).body().dispute.value();
    all.push_back({open.serial, open.seat, dispute.reason,
                   dispute.evidence
                       ? std::optional(folder.evidence_path(disputed_file, *dispute.evidence))
                       : std::nullopt});
  }
  return all;
}

std::vector<PendingProposal> pending_proposals(const Folder& folder) {
  const Situation game = folder.now();
  std::vector<PendingProposal> all;
  const auto add = [&](Serial number, Seat from, const Proposal& proposal, const Seats& consents,
                       Time notice_ends) {
    all.push_back({number, from, proposal, proposal_text(game, from, proposal), consents,
                   awaited(game, proposal, consents), notice_ends});
  };
  if (const std::optional<Ballot> ballot = motion::open(folder)) {
    const Motion& motion = ballot->motion;
    add(0, motion.seat, motion.proposal, consents_in(folder.state(), *ballot),
        end_of_notice(game, motion));
  }
  if (const auto& open = folder.state().proposal) {
    add(open->serial, open->seat, open->proposal, open->consents, end_of_notice(game, *open));
  }
  return all;
}

bool has_say(const Folder& folder, const PendingProposal& open) {
  return folder.is_seated() && (folder.role() == Role::active || open.from == folder.seat() ||
                                contains(open.awaited, folder.seat()));
}

bool owes_answer(const Folder& folder) {
  return std::ranges::any_of(pending_proposals(folder), [&](const PendingProposal& each) {
    return has_say(folder, each) && !contains(each.consents, folder.seat());
  });
}

std::optional<Section> pending_amendment(const Folder& folder) {
  const auto moves = UnloggedMoves::of_amendment(folder);
  return moves && !moves->items.empty() ? std::optional(moves->section(folder)) : std::nullopt;
}

void save_proposed_files(Folder& folder, const Progress& progress) {
  if (const auto moves = UnloggedMoves::of_amendment(folder)) {
    moves->save_files(folder, progress);
  }
}

}  // namespace mwif
