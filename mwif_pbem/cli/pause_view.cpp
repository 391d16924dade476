// Open disputes and proposals, and what each player can do about them.

#include <fmt/core.h>

#include "common/journal/enact.h"
#include "common/platform/system.h"
#include "mwif_pbem/cli/log_view.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/play/session/open_proposals.h"

namespace mwif::cli {
namespace {

void show_dispute(const Folder& folder, const PendingDispute& dispute, Output& out) {
  out.line(fmt::format(R"(  Dispute #{}, by {}: "{}")", dispute.number,
                       folder.name_of(dispute.from), dispute.reason));
  if (dispute.evidence) {
    out.line(path_exists(*dispute.evidence)
                 ? "    To check its evidence: mwif-pbem verify " + dispute.evidence->string()
                 : "    Its evidence comes by email.");
  }
}

void show_amendment(const Folder& folder, Output& out) {
  const std::optional<Section> amendment = pending_amendment(folder);
  if (!amendment) {
    out.line("    You have not received the email with its entries.");
    return;
  }
  for (const Transaction& transaction : amendment->transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      out.line("      " + line.words);
      for (const std::string& remark : remark_lines(line)) {
        out.line("      " + remark);
      }
    }
  }
  for (const Path& file : amendment->saved) {
    out.line("    To look at: " + file.string());
  }
}

void show_undone(const Folder& folder, const Rewind& rewind, Output& out) {
  const std::vector<Serial> later = changes::after(folder, rewind.to.serial);
  const auto amendments = static_cast<std::size_t>(std::ranges::count_if(later, [&](Serial serial) {
    return record::place_of(folder, serial) && !record::is_undone(folder, serial);
  }));
  out.line(fmt::format(
      "    {} played again, with new dice{}.",
      rewind.later.empty() ? "The present phase is"
                           : fmt::format("{} phases are", rewind.later.size() + 1),
      amendments == 0
          ? ""
          : ", and " + counted(amendments, "amendment is", "amendments are") + " undone"));
}

void show_unanswered(const Folder& folder, const ServerPin& server, Output& out) {
  const Ballot ballot = motion::open(folder).value_or(Ballot());
  for (const Signed<Vote>& vote : ballot.votes) {
    if (!vote.document.unanswered.empty() && server.key != folder.server_key()) {
      out.line("    " +
               unanswered_text(folder.name_of(vote.document.seat), vote.document.unanswered));
    }
  }
}

void show_choices(const Folder& folder, const PendingProposal& open, Output& out) {
  const std::string number = open.number == 0 ? "" : fmt::format(" {}", open.number);
  if (!has_say(folder, open)) {
    return;
  }
  if (!contains(open.consents, folder.seat())) {
    out.line(fmt::format("    To answer: mwif-pbem consent{0}, or mwif-pbem consent{0} --decline",
                         number));
  } else if (now() >= open.notice_ends && open.number != 0) {
    out.line("    The notice has passed. To put it into effect: mwif-pbem consent" + number);
  } else {
    out.line(open.from == folder.seat()
                 ? "    To take it back: mwif-pbem propose --withdraw"
                 : fmt::format("    To change your mind: mwif-pbem consent{} --decline", number));
  }
}

void show_proposal(const Folder& folder, const PendingProposal& open, Output& out) {
  const Table table = folder.now().table();
  const Proposal& proposal = open.proposal;
  out.line(fmt::format("  Proposal{}, by {}: {}.",
                       open.number == 0 ? "" : fmt::format(" #{}", open.number),
                       folder.name_of(open.from), open.text));
  if (!proposal.reason.empty()) {
    out.line(fmt::format(R"(    The reason given: "{}")", proposal.reason));
  }
  if (proposal.packet) {
    show_amendment(folder, out);
  }
  if (proposal.rewind) {
    show_undone(folder, *proposal.rewind, out);
  }
  if (proposal.substitute) {
    out.line(
        "    Whoever has that key gets the seat's secrets. Their `mwif-pbem key --fingerprint` "
        "shows the same code.");
  }
  if (proposal.removes) {
    out.line("    That is final: they take no more part, and get no more mail.");
  }
  if (proposal.server) {
    out.line("    Its operator will see the game's orders, chits and secret dice.");
    show_unanswered(folder, *proposal.server, out);
  }
  if (proposal.cure == Cure::end || proposal.cure == Cure::concede) {
    out.line("    That is final, and uncovers every secret.");
  }
  if (!proposal.missing.empty()) {
    out.line(fmt::format("    A teammate's consent counts for {}.",
                         in_words(table.names_of(proposal.missing))));
  }
  out.line(fmt::format(
      "    Consented: {}.{}", in_words(table.names_of(open.consents)),
      open.awaited.empty()
          ? ""
          : fmt::format(" Awaited: {}, whose silence counts as consent from {}.",
                        in_words(table.names_of(open.awaited)), open.notice_ends.day())));
  show_choices(folder, open, out);
}

}  // namespace

void show_pause(const Folder& folder, Output& out) {
  const std::vector<PendingProposal> proposals = pending_proposals(folder);
  const std::vector<PendingDispute> disputes = pending_disputes(folder);
  for (const PendingDispute& dispute : disputes) {
    show_dispute(folder, dispute, out);
  }
  if (!disputes.empty() && proposals.empty()) {
    out.line("  Any player can `mwif-pbem propose` a cure: amend, rewind, resume or end.");
    if (folder.state().dispute_of(folder.seat()) != nullptr) {
      out.line("  To take your dispute back: mwif-pbem dispute --withdraw");
    }
  }
  for (const PendingProposal& open : proposals) {
    show_proposal(folder, open, out);
  }
}

void set_pause_json(const Folder& folder, Output& out) {
  const Table table = folder.now().table();
  Json disputes = Json::array();
  for (const PendingDispute& dispute : pending_disputes(folder)) {
    const bool held = dispute.evidence && path_exists(*dispute.evidence);
    disputes.push(Json::object({{"number", dispute.number},
                                {"from", folder.name_of(dispute.from)},
                                {"reason", dispute.reason},
                                {"evidence", held ? Json(full_path(*dispute.evidence)) : Json()}}));
  }
  Json proposals = Json::array();
  for (const PendingProposal& open : pending_proposals(folder)) {
    proposals.push(Json::object({{"number", open.number == 0 ? Json() : Json(open.number)},
                                 {"from", folder.name_of(open.from)},
                                 {"cure", name_of(open.proposal.cure)},
                                 {"text", open.text},
                                 {"reason", open.proposal.reason},
                                 {"consented", to_json(table.names_of(open.consents))},
                                 {"awaited", to_json(table.names_of(open.awaited))},
                                 {"notice_ends", open.notice_ends.text()}}));
  }
  out.set("paused", folder.state().is_paused());
  out.set("disputes", std::move(disputes));
  out.set("proposals", std::move(proposals));
}

}  // namespace mwif::cli
