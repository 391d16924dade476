#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_items_listed = 10;

std::string step_line(const api::PhaseStep& step, bool server_asks) {
  const bool hung = step.id != step.own_id;
  const std::string word = hung ? "step/" + slug(step.own_name) : step.word;
  Strings remarks;
  if (step.dice) {
    remarks.push_back(step.draws ? "draw " + word
                                 : fmt::format("roll {} ({})", word, step.dice->text()));
  }
  if (step.unlisted) {
    remarks.emplace_back("in any phase");
  }
  if (!step.includes.empty()) {
    remarks.push_back(fmt::format("with {0}/{1}... below", step.id, step.includes));
  }
  if (!step.standing_order.empty()) {
    remarks.push_back(fmt::format(
        "{}by default {}", step.question && (hung || !server_asks) ? "ask " + word + "; " : "",
        step.standing_order));
  }
  const std::string title =
      step.rule.empty() ? step.own_name : fmt::format("{} [{}]", step.own_name, step.rule);
  return fmt::format("  {:<10} {}{}{}", step.own_id, title, remarks.empty() ? "" : ": ",
                     join(remarks, "; "));
}

void show_steps(const api::StepList& list, Output& out) {
  out.line(list.phase_title + ". Rule numbers are in brackets.");
  std::vector<api::PhaseStep> hung;
  for (const api::PhaseStep& step : list.steps) {
    if (step.id == step.own_id) {
      out.line(step_line(step, list.server_asks));
    } else if (std::ranges::count(hung, step.own_id, &api::PhaseStep::own_id) == 0) {
      hung.push_back(step);
    }
  }
  if (const auto example = std::ranges::find_if(
          hung, [](const api::PhaseStep& step) { return step.dice.has_value(); });
      example != hung.end()) {
    out.line(fmt::format("Under each step that names them, as in `roll {}`:", example->id));
  }
  for (const api::PhaseStep& step : hung) {
    out.line(step_line(step, list.server_asks));
  }
  if (list.has_combat) {
    out.line("`mwif-pbem combat HEX` takes you through a combat's asks and rolls.");
  }
  if (list.free_rolls) {
    out.line("For anything else: roll free --for TEXT");
  }
}

std::string added_as(std::optional<Audience> secret) {
  if (!secret) {
    return "Added";
  }
  return secret == Audience::me ? "Added, for your eyes only" : "Added, for your side's eyes only";
}

void show_drafted(const std::string& verb, const std::optional<api::Drafted>& drafted,
                  Output& out) {
  if (!drafted) {
    return;
  }
  const Strings& entries = drafted->entries;
  if (drafted->skipped > 0U) {
    out.line(fmt::format(
        "Skipped {} that the log already holds{}.{}",
        counted(*drafted->skipped, "entry", "entries"),
        drafted->skipped_to.empty() ? "" : ", as far as " + drafted->skipped_to,
        entries.empty() ? " Nothing is new. To add them all the same, use --all." : ""));
  }
  for (const std::string& text : entries.size() > most_items_listed
                                     ? Strings{counted(entries.size(), "entry", "entries")}
                                     : entries) {
    out.line(fmt::format("{}: {}", verb, text));
  }
  for (const api::DraftedFile& file : drafted->vassal_files) {
    out.line("  " + (entries.size() > 1 ? file.name + ": " : "") + join(file.summary, " "));
  }
  if (drafted->supplied) {
    out.line("The attachment that this folder lacked is back.");
  }
}

void declare_add(Command add) {
  auto& request = add.request<api::AddRequest>();
  declare_entries(add, request.entries);
  add.flag("--all", request.all, "Add the whole file, even what seems to be in the log");
  add.secret(request.secret);
  add.runs([&request](Run& run) {
    check_quoted(request.entries);
    show_drafted(added_as(request.secret), run.take(run.client().add(request)), run.out());
  });
}

void declare_units(Command command) {
  auto& request = command.request<api::UnitsRequest>();
  command.file("FILE", request.file, "", "A set-up file. It can hold the units that the game has")
      .required();
  command.runs([&request](Run& run) {
    const auto drafted = run.take(run.client().add_units(request));
    if (drafted && drafted->entries.empty()) {
      run.line("The file adds nothing to what the game has.");
    } else {
      show_drafted(added_as({}), drafted, run.out());
    }
  });
}

void declare_attach(Command command) {
  auto& request = command.request<api::AttachRequest>();
  command.files("FILE", request.files, "", "").required();
  command.as_is(request.as_is);
  command.secret(request.secret);
  command.runs([&request](Run& run) {
    show_drafted(added_as(request.secret), run.take(run.client().attach(request)), run.out());
  });
}

}  // namespace

void declare_entries(Command command, api::Entries& entries) {
  const Option typed = command.texts("ENTRY", entries.entries, "",
                                     R"(Such as "ULMv, P1, U199, H2010, H2011" or "Note, TEXT")");
  command.file("--file", entries.file, "FILE", "Read the entries from a file, one a line")
      .excludes(typed);
  command.flag("--together", entries.together, "Make them one transaction");
}

void check_quoted(const api::Entries& entries) {
  const Strings& typed = entries.entries;
  if (typed.size() > 1 && typed.front().find(',') + 1 == typed.front().size()) {
    misuse("put each entry in quotes, as in: add \"" + join(typed, " ") + "\"");
  }
}

void add_draft_commands(Command program) {
  program.command("status", "Show where the game stands, and what to type next").runs([](Run& run) {
    if (const auto game = run.take(run.client().status())) {
      show_status(*game, run.out());
    }
  });
  program.command("steps", "List the steps of the present phase").runs([](Run& run) {
    if (const auto list = run.take(run.client().steps())) {
      show_steps(*list, run.out());
    }
  });
  program.command("take", "Take the move, so that no teammate starts on the same phase")
      .runs([](Run& run) {
        if (const auto baton = run.take(run.client().take())) {
          run.line(baton->taken ? "You have taken the move." : "You had already taken the move.");
        }
      });
  declare_add(program.command("add", "Add record-log entries to your draft"));
  program.command("undo", "Take back the last transaction or attachment").runs([](Run& run) {
    show_drafted("Took back", run.take(run.client().undo()), run.out());
  });
  declare_units(
      program.command("units", "Add units, their traits and hex names from a set-up file"));
  declare_attach(program.command("attach", "Attach a saved game or a VASSAL log to your draft"));
}

}  // namespace mwif::cli
