#include "mwif_pbem/cli/program.h"

#include "mwif_pbem/cli/commands/commands.h"
#include "mwif_pbem/cli/progress_bar.h"

namespace mwif::cli {

int run_program(const Strings& arguments, const Console& console) {
  Output out(console, contains(arguments, "--json"));
  Parser parser(
      "Play World in Flames, Skirmish or any turn-based game by email, with signed dice from a "
      "server.\nIts host must be neutral: a host who plays can choose their own dice.");
  api::Settings settings{.acknowledges = true};
  bool json = false;
  Command program = parser.program();
  program.path("--home", settings.home, "DIR",
               "Holds your identity and player.ini (default: XDG folders, or AppData)");
  program.path("-C", settings.folder, "DIR", "The game's folder (default: this one)");
  program.flag("--json", json, "Print one JSON object");
  program.text("--encoding", settings.encoding, "NAME",
               "That of your text files which are not UTF-8 (default: Windows-1252)");
  for (const auto add :
       {add_app_command, add_identity_commands, add_starting_commands, add_draft_commands,
        add_turn_commands, add_mail_commands, add_talk_commands, add_log_commands,
        add_plan_commands, add_order_commands, add_secret_commands, add_audit_command,
        add_change_commands, add_table_commands, add_play_command, add_rpc_command}) {
    add(program);
  }
  std::optional<Run> run;
  ProgressBar bar;
  try {
    std::string help;
    const std::function<void(Run&)> command = parser.parse(arguments, settings.folder, help);
    if (!command) {
      return console.results(help) ? 0 : static_cast<int>(Fault::refused);
    }
    out.use_json(json);
    settings.progress = console.watched ? bar.watcher() : unwatched;
    command(run.emplace(settings, out));
  } catch (const std::exception&) {
    out.fail(api::caught_error());
  }
  bar.wipe();
  out.point_misuse_to(parser.help_command());
  const int code = out.finish();
  if (run && out.has_printed()) {
    run->client().acknowledge();
  }
  return code;
}

}  // namespace mwif::cli
