#include "mwif_pbem/play/session/open_proposals.h"

#include <fmt/core.h>

#include "common/journal/consent.h"
#include "common/journal/enact.h"
#include "mwif_pbem/folder/attachments.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/post/in/inbox.h"

namespace mwif {
namespace {

Items amending_items(const Folder& folder) {
  const auto& open = folder.state().proposal;
  return open && record::has_packet(folder, open->serial)
             ? decode<Packet>(record::packet(folder, open->serial)).items
             : Items();
}

Path proposed_path(const Folder& folder, const Attachment& file) {
  return (folder.path() / "proposed" / (file.hash.brief() + "-" + file.name)).lexically_normal();
}

}  // namespace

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
  const Items items = amending_items(folder);
  if (items.empty()) {
    return std::nullopt;
  }
  const Position& at = folder.state().position;
  const Seat author = folder.state().proposal.value().seat;
  Section section{.source = Source::draft,
                  .author = author,
                  .transactions = history::shared(folder).packet(
                      {author, at.phase, at.phasing, true, true}, items, {})};
  for (const Item& item : items) {
    if (item.file) {
      section.saved.push_back(proposed_path(folder, *item.file));
    }
  }
  attachments::annotate(section, attachments::preview(folder, {author, items, true}));
  return section;
}

void save_proposed_files(Folder& folder, const Progress& progress) {
  vassal::Allowance allowance;
  for (const Item& item : amending_items(folder)) {
    if (!item.file || !record::has_file(folder, item.file->hash)) {
      continue;
    }
    const auto reading = attachments::read(folder, *item.file, allowance, progress);
    if (const Path path = proposed_path(folder, *item.file);
        !path_exists(path) && (!item.file->packed || reading->problem.empty())) {
      make_folder(path.parent_path());
      static_cast<void>(attachments::write_out(
          path, *item.file, record::file(folder, item.file->hash), Access::anyone, progress));
    }
  }
}

}  // namespace mwif
