#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

/// Puts each step's question to the player, and takes their answer to the next step.
class CombatTalk {
 public:
  CombatTalk(Run& run, api::CombatRequest request) : run_(&run), request_(std::move(request)) {}

  /// Returns how it has ended, in words.
  std::string hold() {
    request_.restart = true;
    CombatStep step = heard(run_->client().combat(request_));
    request_.restart = false;
    run_->tell(
        "Enter takes what stands in brackets. At any prompt you can type: add ENTRY, attach FILE, "
        "back, or quit.");
    run_->tell(
        "A list looks like: Lodz INF cost=3 strength=4, U302 CAV cost=2 strength=3. Or like: H2013 "
        "distance=1, Kiel distance=4.");
    for (show(step); step.prompt; show(step)) {
      const Prompt& prompt = *step.prompt;
      const auto typed = run_->ask(
          fmt::format("  {} [{}] ", prompt.text, prompt.usual.empty() ? "none" : prompt.usual));
      if (!typed || lower(*typed) == "q" || lower(*typed) == "quit") {
        return "Stopped. The same command goes on from the last ask or roll.";
      }
      step.refusal.reset();
      if (lower(*typed) == "back" && !step.can_go_back) {
        run_->tell("That will not do: all before an ask or a roll is final.");
      } else if (!drafts(*typed)) {
        request_.at = step.at;
        request_.back = lower(*typed) == "back";
        request_.answer = request_.back ? std::nullopt : typed;
        step = heard(run_->client().combat(request_));
      }
    }
    return step.waiting ? fmt::format("For now {}. {} Then the same command goes on.",
                                      step.waiting->what(), step.waiting->hint())
                        : "That is the whole combat. Record its results, or attach a VASSAL log.";
  }

 private:
  /// Keeps the notices for `show`, and throws a failure.
  template <class Result>
  Result heard(api::Reply<Result> reply) {
    if (reply.result) {
      std::ranges::move(std::exchange(reply.news.notices, {}), std::back_inserter(notices_));
    }
    return run_->take_or_throw(std::move(reply));
  }

  void show(const CombatStep& step) {
    for (; shown_ < step.lines.size(); ++shown_) {
      if (!step.lines[shown_].answer) {
        run_->tell(step.lines[shown_].text);
      }
    }
    shown_ = step.lines.size();
    for (const Notice& notice : std::exchange(notices_, {})) {
      run_->tell(notice.message.text());
    }
    if (step.refusal) {
      tell_refusal(*step.refusal);
    }
  }

  /// A hint about a flag is of no use at a prompt.
  void tell_refusal(const Error& error) const {
    run_->tell(fmt::format("That will not do: {}", error.what()));
    const auto names_flag = [](const Prose::Mark& mark) {
      return mark.action && !mark.action->is_call();
    };
    if (!error.hint().empty() && std::ranges::none_of(error.advice().marks(), names_flag)) {
      run_->tell(error.hint());
    }
  }

  /// Returns whether `typed` adds an entry or an attachment.
  bool drafts(const std::string& typed) {
    const std::string word = lower(split(typed, " ").front());
    std::string rest(trim(typed.substr(word.size())));
    if (rest.empty() || (word != "add" && word != "attach")) {
      return false;
    }
    if (rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"')) {
      rest = rest.substr(1, rest.size() - 2);
    }
    try {
      const api::Drafted drafted =
          heard(word == "add" ? run_->client().add({.entries = {.entries = {rest}}})
                              : run_->client().attach({.files = {rest}}));
      run_->tell(word == "add" ? "Added: " + drafted.entries.front() : "Attached: " + rest);
    } catch (const Error& error) {
      tell_refusal(error);
    }
    return true;
  }

  Run* run_;
  api::CombatRequest request_;
  Notices notices_;
  std::size_t shown_ = 0;
};

void run_combat(Run& run, api::CombatRequest request) {
  if (run.can_ask()) {
    run.line(CombatTalk(run, std::move(request)).hold());
    return;
  }
  if (!run.out().is_json()) {
    refuse("no-terminal", "`combat` asks questions, and needs a terminal",
           "A program can take it a step at a time, with --json and --answer.");
  }
  run.take(run.client().combat(request));
}

}  // namespace

void add_combat_command(Command program) {
  const Command combat =
      program.command("combat", "Be guided through the asks and rolls of one combat");
  auto& request = combat.request<api::CombatRequest>();
  auto& answer = combat.request<std::string>();
  combat.text("HEX", request.subject, "", "The hex or sea area").required();
  combat.text("--kind", request.kind, "STEP", "Such as land-attacks or ground-strike");
  combat.text("--power", request.power, "POWER", "The power that is concerned");
  combat.stated(request.stated, "A fact that you would otherwise be asked for");
  const Option answers =
      combat.text("--answer", answer, "TEXT", "With --json: answer the last question");
  combat.flag("--back", request.back, "With --json: take the last answer back").excludes(answers);
  combat.flag("--restart", request.restart,
              "With --json: forget the answers since the last ask or roll");
  combat.text("--at", request.at, "POINT",
              "With --json: only if the combat is still at this point");
  combat.runs([&request, &answer, answers](Run& run) {
    request.answer = answers.is_given() ? std::optional(answer) : std::nullopt;
    if (!run.out().is_json() && (request.answer || request.back)) {
      misuse("--answer and --back go with --json");
    }
    run_combat(run, request);
  });
}

}  // namespace mwif::cli
