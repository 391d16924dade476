#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

void list_saves(Run& run) {
  const auto list = run.take(run.client().saves());
  if (!list) {
    return;
  }
  for (const auto& [save, behind] : list->saves) {
    run.line(fmt::format(
        "{}: at E{}, {}", save.name, save.entry,
        behind == 0U ? "up to date" : counted(*behind, "entry", "entries") + " behind"));
  }
  if (list->saves.empty()) {
    run.line("There are no named saves. `mwif-pbem save NAME` makes one.");
  }
}

void catch_save_up(Run& run, const api::SaveRequest& request) {
  const auto change = run.take(run.client().catch_up(request));
  if (!change) {
    return;
  }
  const saves::Save& save = change->save.save;
  const std::int64_t old = change->was_at.value();
  show_replayed(change->caught_up.value(), run.out());
  run.line(old < save.entry ? fmt::format("{0} has moved from E{1} to E{2}. To see this again: "
                                          "mwif-pbem replay --from {3} --to {2}",
                                          save.name, old, save.entry, old + 1)
                            : fmt::format("{} is up to date, at E{}.", save.name, save.entry));
}

void forget_save(Run& run, const api::SaveRequest& request) {
  if (const auto gone = run.take(run.client().forget_save(request))) {
    run.line(
        fmt::format("Forgot {}, which was at E{}.", gone->save.save.name, gone->save.save.entry));
  }
}

void make_save(Run& run, const api::SaveRequest& request) {
  if (const auto made = run.take(run.client().save(request))) {
    run.line(fmt::format("{} is saved at E{}{}.", made->save.save.name, made->save.save.entry,
                         made->was_at ? fmt::format(" (it was at E{})", *made->was_at) : ""));
  }
}

}  // namespace

void add_save_command(Command program) {
  const Command save = program.command(
      "save", "Note how far the log was when you saved your game, or list such saves");
  auto& request = save.request<api::SaveRequest>();
  auto& catches_up = save.request<bool>();
  auto& forgets = save.request<bool>();
  const Option name = save.text("NAME", request.name, "", "The save's name");
  const Option at =
      save.text("--at", request.at, "ENTRY", "The last entry that it has (default: the log's last)")
          .needs(name);
  const Option catch_up =
      save.flag("--catch-up", catches_up, "Replay what it lacks, and move it to the log's end")
          .needs(name)
          .excludes(at);
  save.flag("--delete", forgets, "Forget it").needs(name).excludes(at).excludes(catch_up);
  save.runs([&request, &catches_up, &forgets](Run& run) {
    if (request.name.empty()) {
      list_saves(run);
    } else if (catches_up) {
      catch_save_up(run, request);
    } else if (forgets) {
      forget_save(run, request);
    } else {
      make_save(run, request);
    }
  });
}

}  // namespace mwif::cli
