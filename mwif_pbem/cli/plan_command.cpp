#include "mwif_pbem/cli/plan_command.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "mwif_pbem/cli/entries_in.h"
#include "mwif_pbem/cli/log_view.h"
#include "mwif_pbem/play/turn/plan.h"

namespace mwif::cli {
namespace {

Strings lines_of(const plan::Step& step) {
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

Json step_json(const plan::Step& step) {
  return Json::object({{"number", step.number},
                       {"entries", to_json(step.entries)},
                       {"words", to_json(step.words)},
                       {"guess", step.guess},
                       {"problem", step.problem.empty() ? Json() : Json(step.problem)}});
}

Json show_step(const plan::Step& step, Output& out) {
  for (const std::string& line : lines_of(step)) {
    out.line(line);
  }
  return step_json(step);
}

void show_steps(const std::vector<plan::Step>& steps, Output& out) {
  Json list = Json::array();
  for (const plan::Step& step : steps) {
    list.push(show_step(step, out));
  }
  out.set("moves", std::move(list));
}

void show_plan(const Folder& folder, Output& out) {
  const plan::Survey survey = plan::survey(folder);
  out.line(survey.steps.empty()
               ? "Your plan is empty. `mwif-pbem plan add ENTRY` plans a move for either side."
               : "Your plan, which only this machine has:");
  show_steps(survey.steps, out);
  if (survey.lapsed > 0) {
    out.line(fmt::format("{} gone, since the other side has moved.",
                         counted(survey.lapsed, "guess is", "guesses are")));
  }
}

void show_next(const Session& session, Output& out) {
  if (const auto step = plan::next(session)) {
    out.line("Next in your plan:");
    out.set("next", show_step(*step, out));
    out.line(step->problem.empty()
                 ? "`mwif-pbem plan yes` adds it to your draft, and `mwif-pbem plan no` drops it."
                 : "`mwif-pbem plan no` drops it.");
    return;
  }
  const auto waiting = static_cast<std::size_t>(
      std::ranges::count(plan::survey(session.folder()).steps, false, &plan::Step::guess));
  out.line(fmt::format(
      "Your plan has no further move for this phase.{}",
      waiting == 0 ? "" : " " + counted(waiting, "move waits", "moves wait") + " for another."));
  out.set("next", Json());
}

void answer(Session& session, bool yes, Output& out) {
  const plan::Step step = plan::answer(session, yes);
  out.line(fmt::format("{}: {}", yes ? "Added" : "Dropped", join(step.words, "; ")));
  out.set("moves", Json::array().push(step_json(step)));
}

/// Nothing for "stop".
std::optional<bool> ask_about(const plan::Step& step) {
  const bool valid = step.problem.empty();
  std::string prompt = printable(join(lines_of(step), "\n")) + "\n";
  while (true) {
    prompt += valid ? "Make this move? [y]es, [n]o, or [q]uit: " : "Drop it? [y]es or [q]uit: ";
    const std::string typed = lower(ask(std::exchange(prompt, {})).value_or("q"));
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

void review(Session& session, Output& out) {
  while (const auto step = plan::next(session)) {
    const std::optional<bool> yes = ask_about(*step);
    if (!yes) {
      out.line("The rest stays in your plan.");
      return;
    }
    answer(session, *yes, out);
  }
  show_next(session, out);
}

void plan_moves(Session& session, const Options& options, Output& out) {
  const WrittenEntries entries = entries_in(session, options);
  const std::vector<plan::Step> steps = plan::add(session, entries, options.together);
  out.line("Planned:");
  show_steps(steps, out);
}

}  // namespace

void run_plan(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  const std::string& action = options.action;
  if (action == "add") {
    plan_moves(session, options, out);
  } else if (action == "undo") {
    const plan::Step step = plan::remove(folder, options.number);
    out.line("Removed from your plan:");
    show_steps({step}, out);
  } else if (action == "clear") {
    const std::size_t count = plan::clear(folder);
    out.line(fmt::format("Removed {}. Your plan is empty.", counted(count, "move")));
    out.set("removed", count);
  } else if (action == "board") {
    out.line("The board as your plan leaves it");
    show_pieces(folder, plan::survey(folder).board, options, out);
  } else if (action == "yes" || action == "no") {
    answer(session, action == "yes", out);
    show_next(session, out);
  } else if (action == "review" && !options.json && can_ask()) {
    review(session, out);
  } else if (action == "review") {
    show_next(session, out);
  } else {
    show_plan(folder, out);
  }
}

}  // namespace mwif::cli
