#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

void declare_stretch(Command command, api::LogStretch& stretch) {
  command.text("--turn", stretch.turn, "TURN",
               R"(A number from 1, or a date such as "Sep/Oct 1939")");
  command.number("--impulse", stretch.impulse, "N", "An impulse's number");
  const Option from = command.text("--from", stretch.from, "ENTRY", "The first entry, such as E12");
  command.text("--to", stretch.to, "ENTRY", "The last entry");
  command.text("--since", stretch.since, "SAVE", "What follows a named save").excludes(from);
}

void run_log(Run& run, const api::LogRequest& request) {
  if (run.out().is_json()) {
    run.take(run.client().log(request));
    return;
  }
  std::string title;
  run.take(run.client().stream_log(request, [&](const api::Line& line) {
    if (request.through_fog) {
      run.line(line.numbered.text());
      return;
    }
    if (line.title != title) {
      run.line(title = line.title);
    }
    show_line(line, run.out());
  }));
}

void declare_log(Command log) {
  auto& request = log.request<api::LogRequest>();
  auto& set_aside = log.request<bool>();
  auto& rewound = log.request<bool>();
  // The published form is the same for all players.
  log.flag("--csv", request.through_fog, "Only the entries, in the published format");
  declare_stretch(log, request.stretch);
  log.text("--player", request.player, "NAME", "Only what this player wrote");
  log.text("--unit", request.unit, "UNIT", "Only the entries of a unit or task force");
  log.text("--code", request.code, "CODE", "Only the entries with this code, such as ULMv or Roll");
  log.flag("--flagged", request.flagged, "Only the entries that are flagged");
  log.flag("--recent", request.recent, "From the other players' latest moves on");
  log.number("--newest", request.newest, "N", "Only so many entries, from the end");
  log.flag("--set-aside", set_aside, "Drafts that a rewind or moves already final have overtaken");
  log.flag("--rewound", rewound, "The entries that rewinds have taken out of the log");
  log.runs([&request, &set_aside, &rewound](Run& run) {
    if (!rewound && !set_aside) {
      run_log(run, request);
    } else if (const auto list =
                   run.take(rewound ? run.client().rewound() : run.client().set_aside())) {
      for (const std::string& entry : list->entries) {
        run.line(entry);
      }
    }
  });
}

void declare_view(Command view) {
  auto& request = view.request<api::ViewRequest>();
  view.file("FILE", request.file, "", "A .vlog or .vsav").required();
  view.runs([&request](Run& run) {
    if (const auto file = run.take(run.client().view(request))) {
      run.line(file->summary);
      for (const ChatStep& step : file->steps) {
        for (const std::string& line : step.lines) {
          run.line(chat_line(step.step, line));
        }
      }
    }
  });
}

void declare_board(Command command) {
  auto& request = command.request<api::BoardRequest>();
  const Option at = command.text("--at", request.at, "ENTRY", "As it was after this entry");
  command.text("--save", request.save, "SAVE", "As it was at a named save").excludes(at);
  declare_filter(command, request.filter);
  command.runs([&request](Run& run) {
    if (const auto board = run.take(run.client().board(request))) {
      show_board(*board, request.filter, run.out());
    }
  });
}

void declare_replay(Command command) {
  auto& request = command.request<api::ReplayRequest>();
  declare_stretch(command, request.stretch);
  command.flag("--back,--backwards", request.back, "Play it backwards");
  command.runs([&request](Run& run) {
    if (const auto replayed = run.take(run.client().replay(request))) {
      show_replayed(*replayed, run.out());
      run.line(fmt::format(
          "That leaves the board of `mwif-pbem board --at {}`. The game itself is unchanged.",
          replayed->entry));
    }
  });
}

void declare_export(Command command) {
  auto& request = command.request<api::ExportRequest>();
  const Option folder =
      command.path("DIR", request.into, "", "The folder for both (default: export/ in the game's)");
  command.path("--csv", request.csv, "FILE", "Write the log there").excludes(folder);
  command.path("--html", request.html, "FILE", "Write the report there").excludes(folder);
  const Option evidence = command
                              .path("--evidence", request.evidence_file, "FILE",
                                    "Write a file that a referee can `audit` (default: in export/)")
                              .may_stand_alone()
                              .excludes(folder);
  command.runs([&request, evidence](Run& run) {
    request.evidence = evidence.is_given();
    const api::Exported files =
        run.take(run.client().export_game(request)).value_or(api::Exported());
    for (const auto& [what, path] :
         {std::pair("The log", files.csv), std::pair("The report", files.html),
          std::pair("The evidence, which shows every move to whoever gets it", files.evidence)}) {
      if (!path.empty()) {
        run.line(fmt::format("{}: {}", what, path.string()));
      }
    }
  });
}

void run_compact(Run& run) {
  if (const auto compacted = run.take(run.client().compact())) {
    constexpr double megabyte = 1e6;
    run.line(fmt::format(
        "That has freed {:.1f} MB. `mwif-pbem bring-back NAME` writes an old attachment out again.",
        static_cast<double>(compacted->freed) / megabyte));
  }
}

void declare_bring_back(Command command) {
  auto& request = command.request<api::BringBackRequest>();
  command.text("NAME", request.name, "", "As the log has it (default: all)");
  command.runs([&request](Run& run) {
    const auto brought = run.take(run.client().bring_back(request));
    for (const Path& file : brought.value_or(api::BroughtBack()).files) {
      run.line(file.string());
    }
    if (brought && brought->files.empty()) {
      run.line("The log has no attachments.");
    }
  });
}

void declare_codes(Command command) {
  auto& request = command.request<api::CodesRequest>();
  command.text("WORD", request.word, "", "A code, or a word to look for");
  command.runs([&request](Run& run) {
    const auto list = run.take(run.client().codes(request));
    if (!list) {
      return;
    }
    const bool all = trim(request.word).empty();
    for (const api::EntryCode& code : list->codes) {
      run.line(fmt::format("{:4}  {}{}", code.code, code.about,
                           code.derived ? " (only the tool writes it)" : ""));
      if (!all) {
        run.line("      " + code.form);
      }
    }
    if (all) {
      run.line("`mwif-pbem codes CODE` shows how one is written.");
    }
  });
}

}  // namespace

void declare_filter(Command command, api::UnitFilter& filter) {
  command.text("--owner", filter.owner, "WHO", "Only the units of a country, player or side");
  command.text("--place", filter.place, "PLACE", "Only the units there");
  command.text("--unit", filter.unit, "UNIT",
               "Only one unit, or a task force with its units. On a map: what it can do");
}

void show_replayed(const api::Replayed& replayed, Output& out) {
  std::string title;
  for (const api::ReplayStep& step : replayed.steps) {
    for (api::Line line : step.lines) {
      if (line.title != title) {
        out.line(title = line.title);
      }
      line.words.insert(0, replayed.backwards ? "Taken back: " : "");
      show_line(line, out);
    }
    for (const std::string& change : step.changes) {
      out.line("           " + change);
    }
  }
}

void add_log_commands(Command program) {
  declare_log(program.command("log", "Print the record log in words, ending with your draft"));
  declare_view(program.command("view", "Print the chat and reports in a VASSAL log, step by step"));
  declare_board(program.command(
      "board", "List the units, with their places and states, or draw a refereed game's map"));
  declare_replay(
      program.command("replay", "Play part of the log again (default: the latest impulse)"));
  add_save_command(program);
  declare_export(
      program.command("export", "Write the log as CSV, and an after-action report as HTML"));
  program.command("compact", "Free the disk of old attachments' and emails' copies")
      .runs(run_compact);
  declare_bring_back(program.command("bring-back", "Write old attachments out again"));
  declare_codes(program.command("codes", "List the entry codes, or show how one is written"));
}

}  // namespace mwif::cli
