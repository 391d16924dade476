#include "mwif_pbem/play/review/status.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "common/journal/live_question.h"
#include "common/rules/auction.h"
#include "common/rules/decision.h"
#include "mwif_pbem/folder/final_moves.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/play/turn/live_answers.h"
#include "mwif_pbem/play/turn/plan.h"
#include "mwif_pbem/play/turn/referee_checks.h"
#include "mwif_pbem/play/turn/sitting_out.h"
#include "mwif_pbem/post/out/due_emails.h"
#include "mwif_pbem/post/send_queue.h"

namespace mwif {
namespace {

/// `move` with every number at its first sample, but for `varied` at `value`.
Move stating(Move move, const std::vector<Number>& numbers, const Number* varied = nullptr,
             int value = 0) {
  for (const Number& number : numbers) {
    if (number.optional && &number != varied) {
      continue;
    }
    move.stated.emplace_back(number.name, &number == varied ? value : number.samples.front());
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
    add_samples({{}, lower(owed.front().title), Act::roll, owed.front().id},
                owed.front().step->numbers, moves);
    return moves;
  }
  const Phase& phase = now.phase();
  if (phase.choose == Choosing::optional) {
    add_samples({{}, "finishes the phase", Act::done}, numbers_of(now.table(), phase), moves);
  }
  for (const Choice& choice : phase.choices) {
    const Move move{{}, choice.about, Act::done, "", "", choice.name};
    moves.push_back(choice.interrupts ? move : stating(move, phase.numbers));
  }
  return moves;
}

std::vector<Move> spelt(std::vector<Move> moves) {
  for (Move& move : moves) {
    const auto add = [&](Act flag, const std::string& value) {
      if (!value.empty()) {
        move.arguments.insert(move.arguments.end(), {command_words({flag}), value});
      }
    };
    move.arguments = {command_words({move.act})};
    if (!move.step.empty()) {
      move.arguments.push_back(move.step);
    }
    add(Act::with_question, move.ask == 0 ? "" : std::to_string(move.ask));
    std::ranges::copy(move.answer, std::back_inserter(move.arguments));
    add(Act::with_subject, move.subject);
    add(Act::with_choose, move.choice);
    for (const auto& [name, value] : move.stated) {
      add(Act::with_stated, fmt::format("{}={}", name, value));
    }
  }
  return moves;
}

/// Each choice of a question, or else what its default would answer.
std::vector<Move> answers_in(const Folder& folder) {
  std::vector<Move> moves;
  for (const OpenQuestion& open : questions_for(folder)) {
    const Inquiry asked = inquiry_of(folder.now(), open);
    const auto offer = [&](const Strings& items, const std::string& about) {
      moves.push_back({.arguments = {},
                       .about = about,
                       .act = Act::answer,
                       .ask = open.serial,
                       .answer = items.empty() ? Strings{"nothing"} : items});
    };
    if (asked.question->kind != AnswerKind::choice) {
      offer(rule_on(asked, {}).answer, "is one answer to " + label_of(open));
      continue;
    }
    for (const std::string& choice :
         asked.options.empty() ? asked.question->choices : asked.options) {
      offer({choice}, "answers " + label_of(open));
    }
  }
  return moves;
}

/// Why `fetch` must come before anything else, or "".
std::string fetch_needed(const Folder& folder) {
  if (motion::has_consented(folder)) {
    return motion::is_ready(folder) ? "moves the game to the new dice server" : "";
  }
  if (folder.is_seated() && folder.me().arriving && folder.state().status == Status::playing) {
    return "takes over your seat";
  }
  if (const auto pending = pending_request(folder)) {
    return fmt::format("finishes your `{}`, which has no answer yet",
                       name_of(pending->request.document.kind));
  }
  if (!has_own_records(folder)) {
    return "brings back moves of yours that this folder lacks";
  }
  return outbox::is_behind(folder) && draft::is_at_hand(folder) && lost_attachments(folder).empty()
             ? "writes an email that is due"
             : "";
}

std::size_t without_effect(const Folder& folder) {
  Processor processor = history::shared(folder);
  std::size_t count = 0;
  for (const Section& section : history::unshared(folder, processor)) {
    for (const Transaction& transaction : section.transactions) {
      count += transaction.has_effect() ? 0 : transaction.lines.size();
    }
  }
  return count;
}

void describe_draft(const Folder& folder, GameStatus& status) {
  const draft::Loose loose = draft::loose(folder);
  status.final_items = static_cast<std::size_t>(FinalMoves::of(folder)->items);
  status.loose_items = loose.items.size();
  if (!loose.items.empty() && loose.phase != folder.state().phase.id) {
    status.tell(
        "draft-carried-over",
        prose("Your draft is from {phase}, which a teammate closed. It goes with your next phase, "
              "unless you {} it.",
              loose.begun_in, in_short(Act::undo)));
    if (const std::size_t count = without_effect(folder); count > 0) {
      status.tell("draft-misfits",
                  prose("{entries} not fit the board now: see {}.",
                        counted(count, "of its entries does", "of its entries do"), Act::flagged));
    }
  }
  for (const Attachment& lost : lost_attachments(folder)) {
    status.tell("attachment-lost", prose("This folder lacks {file}, which is final. {}",
                                         in_quotes(lost.name), how_to_supply_again()));
  }
}

/// Whether nothing but the sequence of play keeps this player from moving. Says what does.
bool may_play(const Folder& folder, GameStatus& status) {
  try {
    changes::check_may_request(folder);
  } catch (const Error& error) {
    status.tell("cannot-play", prose("Note that {}. {}", error.message(), error.advice()));
    return false;
  }
  if (motion::has_consented(folder)) {
    return false;
  }
  if (!draft::is_at_hand(folder)) {
    status.tell("moves-lost", draft::loss_in_words());
    return false;
  }
  return true;
}

void describe_chits(const Folder& folder, GameStatus& status) {
  const Situation now = folder.now();
  if ((now.position().chits.empty() && now.position().forfeits.empty()) ||
      folder.state().status != Status::playing) {
    return;
  }
  const Ledger ledger = ledger_of(now, folder.seat(), journal::own_openings(folder));
  status.chits_owed = chits_owed(now.position(), ledger, folder.seat());
  status.chits_lost = chits_forfeit(now.position(), ledger, folder.seat());
  for (const Seat seat : now.table().seats()) {
    if (const int lost = chits_forfeit(now.position(), ledger, seat); lost > 0) {
      const std::string few = counted(static_cast<std::size_t>(lost), "chit");
      status.tell("chits-lost",
                  seat == folder.seat()
                      ? prose("You are to lose {chits} on your next move: {}", few,
                              in_full({Act::draw_forfeit}))
                      : prose("{player} is to lose {chits}.", folder.name_of(seat), few));
    }
    const int owed = chits_owed(now.position(), ledger, seat);
    const std::string chits = counted(static_cast<std::size_t>(owed), "chit");
    const Pools& pools = folder.state().pools;
    if (owed > 0) {
      status.tell(
          "chits-owed",
          seat == folder.seat()
              ? prose("You are owed {chits}, to draw on your next move: {}", chits,
                      in_full({Act::draw_owed,
                               pools.size() == 1 ? Strings{pools.begin()->first} : Strings()}))
              : prose("{player} is owed {chits}.", folder.name_of(seat), chits));
    }
  }
}

void describe_sitting_out(const Folder& folder, GameStatus& status) {
  if (const Strings phases = phases_sat_out(folder, folder.seat()); !phases.empty()) {
    status.tell("sitting-out",
                prose("You leave these to your teammates {span}: {phases}. {} changes that.",
                      folder.me().sits_out.value().turn == 0 ? "in every turn" : "in this turn",
                      join(phases, "; "), Act::sit_out));
  }
}

}  // namespace

GameStatus status_of(const Folder& folder) {
  const Situation now = folder.now();
  const record::Reach reach = record::reach(folder);
  GameStatus status;
  status.log_head = reach.head;
  status.missing = missing_emails(folder, reach);
  status.saves = record::newest_attachments(folder);
  status.save_authors = attachments::authors_of_newest(folder);
  status.forked = attachments::have_forked(folder);
  for (const tray::Waiting& email : tray::waiting(folder)) {
    status.unsent.push_back(tray::describe(folder, email));
  }
  status.carried = carried_emails(folder);
  if (folder.state().status == Status::finished && journal::may_uncover(folder)) {
    status.tell("audit-open",
                prose("{} uncovers every secret, and checks the whole game again.", Act::audit));
  }
  for (const Logged& logged : reach.missing) {
    if (!contains(status.waiting_for, folder.name_of(logged.seat))) {
      status.waiting_for.push_back(folder.name_of(logged.seat));
    }
  }
  if (reach.missing.empty() || !folder.state().phase.questions.empty()) {
    status.waiting_for = now.table().names_of(now.waited_for());
  }
  if (const std::string url = inbox::rumoured_server(folder); !url.empty()) {
    status.tell("move-rumoured",
                prose("An email that is held says that the game has moved. To ask there: {}",
                      in_full({Act::fetch_from, {url}})));
  } else if (inbox::holds_early_mail(folder)) {
    status.tell(
        "mail-held",
        prose("An email came before an earlier one, and is held. {} shows whose is missing.",
              Act::fetch));
  }
  if (const std::string reason = fetch_needed(folder); !reason.empty()) {
    status.next = spelt({{{}, reason, Act::fetch}});
    return status;
  }
  if (!may_play(folder, status)) {
    return status;
  }
  describe_draft(folder, status);
  describe_chits(folder, status);
  describe_sitting_out(folder, status);
  status.can_reopen = folder.state().reopening && folder.state().reopening->seat == folder.seat();
  status.my_move = folder.state().status == Status::playing && reach.missing.empty() &&
                   contains(now.due(), folder.seat());
  status.next = spelt(answers_in(folder));
  if (status.my_move && awaits_answer(folder)) {
    status.next = spelt({{{}, "brings the answer, once it is given", Act::fetch}});
  } else if (status.my_move) {
    const auto due = roll_due(folder);
    status.next = spelt(due ? std::vector<Move>{{{},
                                                 "rolls for your last command",
                                                 Act::roll,
                                                 due->step,
                                                 due->subject}}
                            : moves_in(now));
    if (const std::size_t count = plan::count_due(folder); count > 0) {
      status.tell("plan-due", prose("Your plan has {moves} for this phase: {}.",
                                    counted(count, "move"), Act::review_plan));
    }
  }
  return status;
}

Notices reasons_to_ask(const Folder& folder, const GameStatus& status) {
  const Phase& phase = folder.now().phase();
  if (!status.my_move) {
    return {};
  }
  if (status.chits_owed > 0 && !phase.bare) {
    return {{"chits-owed", prose("You have not drawn the {chits} that you are owed.",
                                 counted(static_cast<std::size_t>(status.chits_owed), "chit"))}};
  }
  if (status.chits_lost > 0 && !phase.bare) {
    return {{"chits-lost", prose("You have not given up the {chits} that you have lost.",
                                 counted(static_cast<std::size_t>(status.chits_lost), "chit"))}};
  }
  const Items items = draft::whole(folder).items;
  if (items.empty() && phase.has_moves) {
    return {{"draft-empty", prose("You have added nothing to {phase}.", phase.title())}};
  }
  const auto backwards = std::views::reverse(items);
  const auto last_save = std::ranges::find_if(backwards, &Item::is_open_file);
  if (last_save != backwards.end() &&
      std::any_of(backwards.begin(), last_save, [](const Item& item) { return item.event != 0; })) {
    return {
        {"save-stale", prose("Your last attachment, {file}, is from before your last roll or draw.",
                             last_save->file->name)}};
  }
  return {};
}

}  // namespace mwif
