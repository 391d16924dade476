#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

Strings planned_lines(const plan::Step& step) {
  Strings lines;
  for (const std::string& words : step.words) {
    lines.push_back(lines.empty()
                        ? fmt::format("{:3}. {}{}", step.number, step.guess ? "Guess: " : "", words)
                        : "     " + words);
  }
  if (!step.problem.empty()) {
    lines.push_back("       No longer valid: " + step.problem);
  }
  if (!step.warning.empty()) {
    lines.push_back("       It would be flagged: " + step.warning);
  }
  return lines;
}

void show_planned(const char* title, const std::optional<api::PlanMoves>& plan, Output& out) {
  if (!plan) {
    return;
  }
  out.line(title);
  for (const plan::Step& step : plan->moves) {
    for (const std::string& line : planned_lines(step)) {
      out.line(line);
    }
  }
  if (plan->lapsed > 0) {
    out.line(fmt::format("{} gone, since the other side has moved.",
                         counted(plan->lapsed, "guess is", "guesses are")));
  }
}

void run_plan(Run& run) {
  const auto plan = run.take(run.client().plan());
  show_planned(plan && plan->moves.empty()
                   ? "Your plan is empty. `mwif-pbem plan add ENTRY` plans a move for either side."
                   : "Your plan, which only this machine has:",
               plan, run.out());
}

void show_next_planned(const std::optional<api::PlanReview>& review, Output& out) {
  if (review && review->next) {
    show_planned("Next in your plan:", api::PlanMoves{{*review->next}}, out);
    out.line(review->next->problem.empty()
                 ? "`mwif-pbem plan yes` adds it to your draft, and `mwif-pbem plan no` drops it."
                 : "`mwif-pbem plan no` drops it.");
  } else if (review) {
    out.line(fmt::format(
        "Your plan has no further move for this phase.{}",
        review->waiting == 0
            ? ""
            : " " + counted(review->waiting, "move waits", "moves wait") + " for another."));
  }
}

std::optional<api::PlanReview> answer_next(Run& run, bool yes) {
  auto review = run.take(yes ? run.client().make_planned() : run.client().drop_planned());
  if (review) {
    run.line(fmt::format("{}: {}", yes ? "Added" : "Dropped",
                         join(review->answered.value().words, "; ")));
  }
  return review;
}

/// Nothing for "stop".
std::optional<bool> ask_about(Run& run, const plan::Step& step) {
  const bool valid = step.problem.empty();
  run.tell(join(planned_lines(step), "\n"));
  while (true) {
    const std::string typed = lower(
        run.ask(valid ? "Make this move? [y]es, [n]o, or [q]uit: " : "Drop it? [y]es or [q]uit: ")
            .value_or("q"));
    if (typed == "y" || typed == "yes") {
      return valid;
    }
    if (typed == "q" || typed == "quit" || (!valid && (typed == "n" || typed == "no"))) {
      return std::nullopt;
    }
    if (typed == "n" || typed == "no") {
      return false;
    }
  }
}

void run_review(Run& run) {
  auto review = run.take(run.client().next_planned());
  while (run.can_ask() && review && review->next) {
    const std::optional<bool> yes = ask_about(run, *review->next);
    if (!yes) {
      run.line("The rest stays in your plan.");
      return;
    }
    // The folder was free while the player thought, so the plan may have changed.
    const Strings shown = review->next->entries;
    review = run.take(run.client().next_planned());
    if (review && review->next && review->next->entries == shown) {
      review = answer_next(run, *yes);
    }
  }
  show_next_planned(review, run.out());
}

}  // namespace

void add_plan_commands(Command program) {
  const Command plan =
      program.command("plan", "Think ahead on a scratch board. A plan stays on this machine");
  plan.takes_action(false);
  plan.runs(run_plan);
  plan.command("show", "List the plan (the default)").runs(run_plan);

  const Command add = plan.command("add", "Plan moves of your own, or guess the other side's");
  auto& entries = add.request<api::Entries>();
  declare_entries(add, entries);
  add.runs([&entries](Run& run) {
    check_quoted(entries);
    show_planned("Planned:", run.take(run.client().plan_add(entries)), run.out());
  });

  const Command remove = plan.command("undo", "Remove a planned move");
  auto& which = remove.request<api::PlanUndoRequest>();
  remove.number("N", which.number, "", "Its number (default: the last)");
  remove.runs([&which](Run& run) {
    show_planned("Removed from your plan:", run.take(run.client().plan_undo(which)), run.out());
  });

  plan.command("clear", "Remove the whole plan").runs([](Run& run) {
    if (const auto cleared = run.take(run.client().plan_clear())) {
      run.line(fmt::format("Removed {}. Your plan is empty.", counted(cleared->removed, "move")));
    }
  });

  const Command board = plan.command("board", "List the units as the plan leaves them");
  auto& filter = board.request<api::UnitFilter>();
  declare_filter(board, filter);
  board.runs([&filter](Run& run) {
    if (const auto state = run.take(run.client().plan_board(filter))) {
      show_board(*state, filter, run.out());
    }
  });

  plan.command("review", "On your move, go through your planned moves one at a time")
      .runs(run_review);
  plan.command("yes", "Add the next planned move to your draft").runs([](Run& run) {
    show_next_planned(answer_next(run, true), run.out());
  });
  plan.command("no", "Drop the next planned move").runs([](Run& run) {
    show_next_planned(answer_next(run, false), run.out());
  });
}

}  // namespace mwif::cli
