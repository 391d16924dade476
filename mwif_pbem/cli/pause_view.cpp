#include <fmt/core.h>

#include "mwif_pbem/cli/views.h"

namespace mwif::cli {
namespace {

void show_choices(const api::OpenProposal& open, Output& out) {
  const std::string number = open.number == 0 ? "" : fmt::format(" {}", open.number);
  switch (open.stance) {
    case api::Stance::no_say:
      break;
    case api::Stance::unanswered:
      out.line(fmt::format("    To answer: mwif-pbem consent{0}, or mwif-pbem consent{0} --decline",
                           number));
      break;
    case api::Stance::may_enact:
      out.line("    The notice has passed. To put it into effect: mwif-pbem consent" + number);
      break;
    case api::Stance::proposer:
      out.line("    To take it back: mwif-pbem propose --withdraw");
      break;
    case api::Stance::consented:
      out.line(fmt::format("    To change your mind: mwif-pbem consent{} --decline", number));
      break;
  }
}

void show_proposal(const api::OpenProposal& open, Output& out) {
  out.line(fmt::format("  Proposal{}, by {}: {}.",
                       open.number == 0 ? "" : fmt::format(" #{}", open.number), open.from,
                       open.text));
  if (!open.reason.empty()) {
    out.line(fmt::format(R"(    The reason given: "{}")", open.reason));
  }
  for (const api::Line& line : open.amendment) {
    out.line("      " + line.words);
    show_remarks(line, "      ", out);
  }
  for (const Path& file : open.files) {
    out.line("    To look at: " + file.string());
  }
  for (const Prose& consequence : open.consequences) {
    out.line("    " + consequence.text());
  }
  out.line(fmt::format("    Consented: {}.{}", in_words(open.consented),
                       open.awaited.empty()
                           ? ""
                           : fmt::format(" Awaited: {}, whose silence counts as consent from {}.",
                                         in_words(open.awaited), open.notice_ends.day())));
  show_choices(open, out);
}

}  // namespace

void show_pause(const api::Pause& pause, Output& out) {
  for (const api::OpenDispute& dispute : pause.disputes) {
    out.line(
        fmt::format(R"(  Dispute #{}, by {}: "{}")", dispute.number, dispute.from, dispute.reason));
    if (dispute.has_evidence) {
      out.line(dispute.evidence
                   ? "    To check its evidence: mwif-pbem verify " + dispute.evidence->string()
                   : "    Its evidence comes by email.");
    }
  }
  if (!pause.disputes.empty() && pause.proposals.empty()) {
    out.line("  Any player can `mwif-pbem propose` a cure: amend, rewind, resume or end.");
    if (std::ranges::any_of(pause.disputes, &api::OpenDispute::own)) {
      out.line("  To take your dispute back: mwif-pbem dispute --withdraw");
    }
  }
  for (const api::OpenProposal& open : pause.proposals) {
    show_proposal(open, out);
  }
}

}  // namespace mwif::cli
