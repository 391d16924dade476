#include "mwif_pbem/play/changes/proposals.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "common/journal/consent.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/reopenings.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/link/signed_requests.h"
#include "mwif_pbem/play/changes/move_proposal.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/record_log/amendment.h"

namespace mwif {
namespace {

Event send_change(Session& session, Kind kind, Body body) {
  return session.submit(requests::change(session.folder(), kind, std::move(body)));
}

bool was_last(const Folder& folder, Kind kind) {
  return folder.me().latest != 0 && journal::event(folder, folder.me().latest).kind() == kind;
}

std::optional<Path> undisputed_evidence(const Folder& folder) {
  std::vector<Path> files = list_folder(folder.path() / "evidence");
  std::erase_if(files, [](const Path& file) {
    return !file.filename().string().starts_with("false-email-");
  });
  for (const Serial serial : changes::after(folder, 0)) {
    const auto earlier = journal::event(folder, serial).body().dispute;
    if (earlier && earlier->evidence) {
      std::erase_if(files, [&](const Path& file) {
        return has_text(file.stem().string(), earlier->evidence->brief());
      });
    }
  }
  const auto newest = std::ranges::max_element(files, {}, time_of_change);
  return newest == files.end() ? std::nullopt : std::optional(*newest);
}

void put_forward(Session& session, Proposal proposal) {
  const Folder& folder = session.folder();
  const auto& open = folder.state().proposal;
  if (open && open->seat == folder.seat() && encode(open->proposal) == encode(proposal)) {
    session.news().tell("already-proposed",
                        prose("You have already made this proposal, #{serial}.", open->serial));
    return;
  }
  send_change(session, Kind::propose, {.proposal = std::move(proposal)});
}

/// An amendment gets one try on the board, so that a slip is not put to everyone.
void check_fits(const Folder& folder, const Items& items) {
  if (const record::Reach reach = record::reach(folder); !reach.missing.empty()) {
    try_later("mail-missing",
              "you have not received " + in_words(few_of(missing_emails(folder, reach))),
              prose("An amendment needs the whole log. Where an email is false or lost for good, "
                    "the cure is {}.",
                    Act::propose_rewind));
  }
  const Position& at = folder.state().position;
  for (const Transaction& transaction : history::shared(folder).packet(
           {folder.seat(), at.phase, at.phasing, true, true}, items, {})) {
    if (const ProcessedLine& line = transaction.lines.front(); !transaction.has_effect()) {
      refuse("bad-entry", fmt::format("{}: {}", in_quotes(line.numbered.entry.text()),
                                      line.flags.back().message));
    }
  }
}

Rewind rewind_to(const Folder& folder, const std::function<bool(const Checkpoint&)>& is_wanted,
                 const std::string& wanted) {
  const std::vector<Checkpoint> checkpoints = changes::checkpoints(folder);
  std::vector<Digest> later;
  for (const Checkpoint& checkpoint : std::views::reverse(checkpoints)) {
    if (is_wanted(checkpoint)) {
      std::ranges::reverse(later);
      return {checkpoint, std::move(later)};
    }
    later.push_back(hash_of(checkpoint));
  }
  refuse("no-phase", "there is no " + wanted + " to rewind to",
         prose("{} lists the phases.", Act::propose_rewind));
}

Rewind rewind_to_present(const Folder& folder) {
  return rewind_to(folder, [](const Checkpoint& /*present*/) { return true; }, "phase");
}

void warn_of_missing(Session& session, const std::function<bool(const Logged&)>& stays) {
  record::Reach reach = record::reach(session.folder());
  std::erase_if(reach.missing, std::not_fn(stays));
  if (!reach.missing.empty()) {
    session.news().tell("mail-missing",
                        prose("Warning: after this the game still needs {emails}, which you lack. "
                              "If that is false or lost for "
                              "good, it takes a rewind to {phase}.",
                              in_words(few_of(missing_emails(session.folder(), reach))),
                              record::title_of(session.folder(), reach.missing.front())));
  }
}

void check_consentable(const Folder& folder, const OpenProposal& open) {
  if (open.proposal.packet && !record::has_packet(folder, open.serial)) {
    try_later("mail-missing",
              fmt::format("you have not received {}'s email with the amendment",
                          folder.name_of(open.seat)),
              prose("{} it from your mailbox, or {} its file, and read it before you consent.",
                    in_short(Act::fetch), in_short(Act::receive)));
  }
}

}  // namespace

Proposal proposal_of(Cure cure, const Plea& plea) {
  Seats missing = plea.missing;
  std::ranges::sort(missing);
  missing.erase(std::ranges::unique(missing).begin(), missing.end());
  return {cure, squeeze(plea.reason), std::move(missing)};
}

Serial dispute(Session& session, const std::string& reason, const std::optional<Path>& evidence) {
  Folder& folder = session.folder();
  session.refresh();
  Dispute complaint{squeeze(reason), {}};
  if (const OpenDispute* own = folder.state().dispute_of(folder.seat());
      own != nullptr &&
      journal::event(folder, own->serial).body().dispute.value().reason == complaint.reason) {
    return own->serial;
  }
  if (const auto file = evidence ? evidence : undisputed_evidence(folder)) {
    const Bytes content = FileToAttach::read(*file, folder.identity()).content;
    record::store_file(folder, content);
    complaint.evidence = sha256(content);
    static_cast<void>(folder.keep_evidence(disputed_file, content));
    session.news().tell("evidence-sent",
                        prose("The evidence that goes with it is {file}.", file->string()));
  }
  return send_change(session, Kind::dispute, {.dispute = std::move(complaint)}).serial();
}

void withdraw_dispute(Session& session) {
  const Folder& folder = session.folder();
  session.refresh();
  if (const OpenDispute* own = folder.state().dispute_of(folder.seat())) {
    send_change(session, Kind::withdraw, {.about = own->serial});
  } else if (!was_last(folder, Kind::withdraw)) {
    refuse("no-dispute", "you have no open dispute",
           prose("Another player's is ended by {}.", Act::propose_resume));
  }
}

void propose(Session& session, Cure cure, const Plea& plea) {
  session.refresh();
  put_forward(session, proposal_of(cure, plea));
}

void propose_amendment(Session& session, const WrittenEntries& entries,
                       const std::vector<Path>& attachments, const Plea& plea, Packing packing,
                       const std::optional<Skip>& skip) {
  Folder& folder = session.folder();
  session.refresh();
  Items items = note_items((skip ? "Skipping ahead" : "Amendment") +
                           (plea.reason.empty() ? "" : ": " + squeeze(plea.reason)));
  std::string transaction;
  for (const auto& [typed, place] : entries) {
    within(place, [&, &entry = typed.entry] { check_not_derived(folder.catalog(), entry); });
    items.push_back({.entry = typed.entry.text(),
                     .joins = !transaction.empty() && typed.transaction == transaction});
    transaction = typed.transaction;
  }
  const ReadyFiles ready = prepare_files(session, {attachments, {}, packing, true});
  ready.store(folder);
  std::ranges::copy(ready.in_clear, std::back_inserter(items));
  session.news().tell(ready.warnings);
  check_amending(folder.words(), folder.seat(), items,
                 [](const Attachment& /*file*/) { return true; });
  check_fits(folder, items);
  // The salt keeps the server from guessing the entries, and lets a second try find the first.
  const State& state = folder.state();
  const Digest salt = hmac_sha256(folder.identity().secret().bytes(),
                                  "mwif-pbem/1 amendment " + state.log_head.text());
  const Bytes packet = encode(
      Packet{{}, folder.terms().id(), folder.seat(), state.phase.id, state.log_head, salt, items});
  record::store_file(folder, packet);
  Proposal proposal = proposal_of(skip ? Cure::skip : Cure::amend, plea);
  proposal.skip = skip;
  proposal.packet = sha256(packet);
  put_forward(session, std::move(proposal));
}

void propose_rewind(Session& session, const std::string& phase, Serial event, const Plea& plea) {
  const Folder& folder = session.folder();
  session.refresh();
  const Ruleset& ruleset = folder.terms().charter().ruleset;
  const auto is_wanted = [&](const Checkpoint& checkpoint) {
    const Phase& rules = ruleset.phase(checkpoint.position.phase);
    return event != 0 ? checkpoint.serial == event
                      : fold(rules.label()) == fold(phase) || fold(rules.name) == fold(phase);
  };
  Proposal proposal = proposal_of(Cure::rewind, plea);
  proposal.rewind = rewind_to(
      folder, is_wanted,
      event != 0 ? fmt::format("phase from event #{}", event) : "phase " + in_quotes(phase));
  warn_of_missing(
      session, [&](const Logged& logged) { return logged.serial <= proposal.rewind->to.serial; });
  put_forward(session, std::move(proposal));
}

void propose_reopening(Session& session, const std::string& phase, const Plea& plea) {
  const Folder& folder = session.folder();
  session.refresh();
  check_semantics_2(folder.now(), "reopening a phase");
  const std::vector<Reopening> own = reopenings::own(folder);
  for (const Reopening& each : std::views::reverse(own)) {
    const Phase& rules = folder.terms().charter().ruleset->phase(each.position.phase);
    if (record::is_undone(folder, each.serial) ||
        (!phase.empty() && fold(rules.label()) != fold(phase) && fold(rules.name) != fold(phase))) {
      continue;
    }
    Proposal proposal = proposal_of(Cure::rewind, plea);
    proposal.rewind = rewind_to(
        folder, [&](const Checkpoint& next) { return next.serial == each.serial; }, "such phase");
    proposal.rewind->reopens = encode(each);
    put_forward(session, std::move(proposal));
    return;
  }
  refuse("no-phase",
         "you have closed no " + (phase.empty() ? "phase" : "phase " + in_quotes(phase)) +
             " lately that could be reopened",
         prose("{} plays a phase again with new dice.", Act::propose_rewind));
}

void propose_reseat(Session& session, Substitute substitute, const Plea& plea) {
  const Folder& folder = session.folder();
  session.refresh();
  const Seat seat = substitute.seat;
  const Member& holder = folder.state().member(seat);
  const Situation game = folder.now();
  substitute.name = substitute.name.empty() ? holder.name : squeeze(substitute.name);
  substitute.email = substitute.email.empty() ? holder.email : std::string(trim(substitute.email));
  Plea whole = plea;
  if (seat != folder.seat() && game.audience(seat, Audience::side).size() > 1 &&
      game.table().ruleset->sides.size() > 1) {
    whole.missing.push_back(seat);
  }
  Proposal proposal = proposal_of(Cure::reseat, whole);
  if (!holder.unbound.empty() && !game.phase().bare) {
    proposal.rewind = rewind_to_present(folder);
  }
  proposal.substitute = std::move(substitute);
  warn_of_missing(session, [&](const Logged& logged) { return logged.seat == seat; });
  put_forward(session, std::move(proposal));
}

void propose_removal(Session& session, Seat seat, const Plea& plea) {
  const Folder& folder = session.folder();
  session.refresh();
  Proposal proposal = proposal_of(Cure::remove, plea);
  proposal.removes = seat;
  if (removal_needs_rewind(folder.now(), seat)) {
    proposal.rewind = rewind_to_present(folder);
  }
  warn_of_missing(session, [&](const Logged& logged) { return logged.seat == seat; });
  put_forward(session, std::move(proposal));
}

bool leave_game(Session& session) {
  session.refresh();
  if (session.folder().is_retired()) {
    return false;
  }
  send_change(session, Kind::leave, {});
  return true;
}

void withdraw_proposal(Session& session) {
  const Folder& folder = session.folder();
  if (const auto ballot = motion::open(folder); ballot && ballot->motion.seat == folder.seat()) {
    answer_motion(session, true);
    return;
  }
  session.refresh();
  if (const auto& open = folder.state().proposal) {
    send_change(session, Kind::withdraw, {.about = open->serial});
  } else if (!was_last(folder, Kind::withdraw)) {
    refuse("no-proposal", "no proposal is open");
  }
}

Answered answer_proposal(Session& session, Serial number, bool declines) {
  Folder& folder = session.folder();
  if (changes::is_unaccepted(folder) && !declines) {
    changes::accept_server(folder);
    session.refresh();
    return Answered::server_accepted;
  }
  if (number == 0 && motion::open(folder)) {
    return answer_motion(session, declines);
  }
  const Serial shown =
      number != 0 || !folder.state().proposal ? number : folder.state().proposal->serial;
  session.refresh();
  const std::optional<OpenProposal> open = folder.state().proposal;
  const Kind kind = declines ? Kind::decline : Kind::consent;
  if (!open || (number != 0 && open->serial != number)) {
    if (was_last(folder, kind) || (!declines && was_last(folder, Kind::move))) {
      return Answered::before;
    }
    refuse("no-proposal",
           number == 0 ? "no proposal is open" : fmt::format("proposal #{} is not open", number),
           prose("One to move to another dice server comes only by email: {} or {} that.",
                 in_short(Act::fetch), in_short(Act::receive)));
  }
  if (open->serial != shown) {
    try_later("overtaken",
              fmt::format("proposal #{} is new to you, so nothing was sent", open->serial),
              prose("Read it with {}, and try again.", Act::status));
  }
  if (!declines && contains(open->consents, folder.seat()) &&
      now() < end_of_notice(folder.now(), *open)) {
    return Answered::before;
  }
  if (!declines) {
    check_consentable(folder, *open);
  }
  send_change(session, kind, {.about = open->serial});
  return Answered::now;
}

bool change_address(Session& session, const std::string& address) {
  check_email_address(address);
  session.refresh();
  if (session.folder().me().email == address) {
    return false;
  }
  send_change(session, Kind::address, {.email = address});
  return true;
}

PlayerKeys read_player_keys(const std::string& text) {
  if (has_text(text, "AGE-SECRET-KEY-")) {
    refuse("secret", "that is someone's secret identity, not their public keys",
           prose("They should show it to nobody. {} prints the two lines that are needed.",
                 Act::keys));
  }
  const Strings words = split_list(text, " \t\r\n>,\"");
  const auto ssh = std::ranges::find(words, "ssh-ed25519");
  const auto recipient =
      std::ranges::find_if(words, [](const std::string& word) { return word.starts_with("age1"); });
  if (ssh == words.end() || ssh + 1 == words.end() || recipient == words.end()) {
    refuse("bad-key",
           prose("{} takes both lines that {} prints, or a file that holds them", Act::with_keys,
                 Act::keys),
           R"(One starts with "ssh-ed25519", and one with "age1".)");
  }
  return {PublicKey::parse(*ssh + " " + *(ssh + 1)), age::Recipient::parse(*recipient)};
}

}  // namespace mwif
