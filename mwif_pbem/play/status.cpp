#include "mwif_pbem/play/status.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/unicode.h"
#include "common/rules/decision.h"
#include "mwif_pbem/game/journal.h"
#include "mwif_pbem/play/drafting.h"
#include "mwif_pbem/post/outbox.h"

namespace mwif {
namespace {

/// `move` with every number at its first sample, but for `varied` at `value`.
Move stating(Move move, const std::vector<Number>& numbers, const Number* varied = nullptr,
             int value = 0) {
  for (const Number& number : numbers) {
    move.arguments.emplace_back("--set");
    move.arguments.push_back(
        fmt::format("{}={}", number.name, &number == varied ? value : number.samples.front()));
  }
  return move;
}

void add_samples(const Move& move, const std::vector<Number>& numbers, std::vector<Move>& moves) {
  moves.push_back(stating(move, numbers));
  for (const Number& number : numbers) {
    for (std::size_t sample = 1; sample < number.samples.size(); ++sample) {
      moves.push_back(stating(move, numbers, &number, number.samples[sample]));
    }
  }
}

std::vector<Move> moves_in(const Situation& now) {
  std::vector<Move> moves;
  if (const auto owed = rolls_owed(now.table(), now.position(), now.state().phase.ledger);
      !owed.empty()) {
    add_samples({{"roll", owed.front().id}, lower(owed.front().title)}, owed.front().step->numbers,
                moves);
    return moves;
  }
  const Phase& phase = now.phase();
  if (phase.choose == Choosing::optional) {
    add_samples({{"done"}, "finishes the phase"}, phase.numbers, moves);
  }
  for (const Choice& choice : phase.choices) {
    const Move move{{"done", "--choose", choice.name}, choice.about};
    moves.push_back(choice.interrupts ? move : stating(move, phase.numbers));
  }
  return moves;
}

/// Why `fetch` must come before anything else, or "".
std::string fetch_needed(const Folder& folder) {
  if (const auto pending = pending_request(folder)) {
    return fmt::format("finishes your `{}`, which has no answer yet",
                       name_of(pending->request.document.kind));
  }
  if (!has_own_records(folder)) {
    return "brings back moves of yours that this folder lacks";
  }
  return outbox::is_behind(folder) && lost_attachments(folder).empty()
             ? "writes an email that is due"
             : "";
}

void describe_draft(const Folder& folder, GameStatus& status) {
  const draft::Loose loose = draft::loose(folder);
  status.final_items = draft::committed(folder).items.size();
  status.loose_items = loose.items.size();
  if (!loose.items.empty() && loose.phase != folder.state().phase.id) {
    status.notices.push_back(
        fmt::format("Your draft is from {}, which a teammate closed. It goes with your next "
                    "phase, unless you `undo` it.",
                    loose.begun_in));
  }
  for (const Attachment& lost : lost_attachments(folder)) {
    status.notices.push_back(fmt::format("This folder lacks {}, which is final. {}",
                                         in_quotes(lost.name), supply_again));
  }
}

Entry done_entry(const Folder& folder, const record::Chapter& chapter) {
  const Decision& decision = chapter.decision.value();
  Picks picks = decision.picks;
  if (chapter.for_side) {
    picks.push_back({{}, "for the side"});
  }
  if (chapter.pass_to) {
    picks.push_back({{}, "passed to " + folder.name_of(*chapter.pass_to)});
  }
  return {"Done",
          {chapter.logged.seat.text(),
           folder.terms().charter().ruleset.phase(chapter.logged.phase).label(),
           picks_text(folder.now().table(), picks), stated_text(decision.stated)}};
}

}  // namespace

GameStatus status_of(const Folder& folder) {
  const Situation now = folder.now();
  const record::Reach reach = record::reach(folder);
  GameStatus status;
  status.log_head = reach.head;
  status.missing = missing_emails(folder, reach);
  status.saves = record::newest_attachments(folder);
  for (const Logged& logged : reach.missing) {
    if (!contains(status.waiting_for, folder.name_of(logged.seat))) {
      status.waiting_for.push_back(folder.name_of(logged.seat));
    }
  }
  if (reach.missing.empty()) {
    status.waiting_for = now.table().names_of(now.due());
  }
  if (inbox::holds_early_mail(folder)) {
    status.notices.emplace_back(
        "An email came before an earlier one, and is held. `mwif-pbem fetch` shows whose is "
        "missing.");
  }
  if (const std::string reason = fetch_needed(folder); !reason.empty()) {
    status.next = {{{"fetch"}, reason}};
    return status;
  }
  describe_draft(folder, status);
  status.my_move = folder.state().status == Status::playing && reach.missing.empty() &&
                   contains(now.due(), folder.seat());
  if (status.my_move) {
    status.next = moves_in(now);
  }
  return status;
}

Strings doubts_before_done(const Folder& folder) {
  if (!status_of(folder).my_move) {
    return {};
  }
  const Phase& phase = folder.now().phase();
  const Items items = draft::whole(folder).items;
  if (items.empty() && phase.has_moves) {
    return {fmt::format("You have added nothing to {} {}.", phase.label(), phase.name)};
  }
  const auto backwards = std::views::reverse(items);
  const auto last_save =
      std::ranges::find_if(backwards, [](const Item& item) { return item.file.has_value(); });
  if (last_save != backwards.end() &&
      std::any_of(backwards.begin(), last_save, [](const Item& item) { return item.event != 0; })) {
    return {fmt::format("Your last attachment, {}, is from before your last roll or draw.",
                        last_save->file->name)};
  }
  return {};
}

std::vector<LogSection> log_sections(const Folder& folder) {
  const Charter& charter = folder.terms().charter();
  Numbering numbering(folder.catalog());
  std::vector<LogSection> sections = {{"The charter", numbering.opening(charter)}};
  for (const record::Chapter& chapter : record::chapters(folder)) {
    const Logged& logged = chapter.logged;
    LogLines lines = numbering.of(logged.seat, chapter.items);
    if (chapter.decision) {
      lines.push_back(numbering.of(done_entry(folder, chapter)));
    }
    sections.push_back(
        {record::title_of(folder, logged) + ": " + folder.name_of(logged.seat), std::move(lines)});
  }
  for (const Sealed& sealed : folder.state().phase.sealed) {
    if (sealed.seat == folder.seat() && record::has_packet(folder, sealed.serial)) {
      const auto packet = decode<Packet>(record::packet(folder, sealed.serial));
      sections.push_back({"Your sealed moves (the numbers are provisional)",
                          numbering.of(sealed.seat, packet.items)});
    }
  }
  if (const Items items =
          has_own_records(folder) ? draft::whole(folder).items : draft::loose(folder).items;
      !items.empty()) {
    sections.push_back(
        {"Your draft (the numbers are provisional)", numbering.of(folder.seat(), items)});
  }
  return sections;
}

}  // namespace mwif
