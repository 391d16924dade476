#include "mwif_pbem/cli/options.h"

#include <CLI/CLI.hpp>

#include "common/base/error.h"
#include "common/base/unicode.h"
#include "common/platform/files.h"

namespace mwif::cli {
namespace {

CLI::Option* text(CLI::App* command, const char* flag, std::string& value, const char* type,
                  const char* about) {
  return command->add_option(flag, value, about)->type_name(type);
}

/// A flag that can be given again, with one value each time.
CLI::Option* repeated(CLI::App* command, const char* flag, Strings& values, const char* type,
                      const char* about) {
  return command->add_option(flag, values, about)->type_name(type)->allow_extra_args(false);
}

CLI::Option* arguments(CLI::App* command, const char* name, Strings& values, const char* about) {
  return command->add_option(name, values, about)->type_name("");
}

void add_starting(CLI::App& app, Options& options) {
  CLI::App* init =
      app.add_subcommand("init", "Make your identity and player.ini, once for all games");
  text(init, "--name", options.name, "NAME", "Your name, as game.ini files will give it")
      ->required();
  text(init, "--email", options.email, "ADDRESS", "Your email address")->required();
  app.add_subcommand("key", "Print your public keys");
  CLI::App* found = app.add_subcommand("new", "Start a game, and write the invitations");
  text(found, "GAME.ini", options.file, "", "The players, the scenario and the dice server")
      ->required();
  text(found, "DIR", options.new_folder, "", "The game's new folder")->required();
  CLI::App* join = app.add_subcommand("join", "Take your seat in a game");
  text(join, "FILE", options.file, "", "The invitation, or its attachment")->required();
  text(join, "DIR", options.new_folder, "", "The game's new folder")->required();
}

CLI::App* add_throw(CLI::App& app, Options& options, const char* name, const char* about) {
  CLI::App* command = app.add_subcommand(name, about);
  text(command, "STEP", options.step, "", "A step's number or name (see `steps`), or \"free\"")
      ->required();
  text(command, "--for", options.subject, "TEXT", "What it is for, such as a hex");
  command->add_option("--round", options.round, "For a further one on the same subject")
      ->type_name("N");
  repeated(command, "--set", options.stated, "K=V", "State something that the outcome depends on");
  repeated(command, "--attach", options.files, "FILE", "Attach a save first, and so make it final");
  return command;
}

void add_playing(CLI::App& app, Options& options) {
  app.add_subcommand("status", "Show where the game stands, and what to type next");
  app.add_subcommand("steps", "List the steps of the present phase");
  app.add_subcommand("take", "Take the baton, so that no teammate starts on the same phase");
  CLI::App* add = app.add_subcommand("add", "Add record-log entries to your draft");
  CLI::Option* entries = arguments(add, "ENTRY", options.entries,
                                   R"(Such as "ULMv, P1, U199, H2010, H2011" or "Note, TEXT")");
  text(add, "--file", options.file, "FILE", "Read the entries from a file, one a line")
      ->excludes(entries);
  add->add_flag("--together", options.together, "Make them one transaction");
  app.add_subcommand("undo", "Take back the last transaction or attachment");
  arguments(app.add_subcommand("attach", "Attach a saved game or a VASSAL log to your draft"),
            "FILE", options.files, "")
      ->required();

  CLI::App* roll = add_throw(app, options, "roll", "Roll once, and make your draft so far final");
  text(roll, "--dice", options.dice, "NdM", "Other dice than the step's usual ones");
  CLI::App* draw =
      add_throw(app, options, "draw", "Draw once from a list, and make your draft so far final");
  CLI::Option* from = repeated(draw, "--from", options.from, "A,B,C", "The list");
  text(draw, "--from-file", options.file, "FILE", "The list, one item a line")->excludes(from);
  draw->add_option("--count", options.count, "How many to draw (default: 1)")->type_name("N");

  CLI::App* done = app.add_subcommand("done", "Finish the phase, and write its email");
  repeated(done, "--choose", options.choose, "X", "A choice that `status` lists, or PLAYER=X");
  repeated(done, "--set", options.stated, "K=V", "A number that the phase needs");
  text(done, "-m,--message", options.message, "TEXT", "A note for the other players");
  done->add_flag("--for-side", options.for_side, "Finish it for your teammates too");
  text(done, "--pass-to", options.pass_to, "NAME", "Hand it to a teammate without closing it");
}

void add_reading(CLI::App& app, Options& options) {
  app.add_subcommand("fetch", "Bring the journal up to date from the dice server");
  arguments(app.add_subcommand("receive", "Verify and apply saved emails, in any order"), "FILE",
            options.files, "An email (.eml) or its attachment (.mwif)")
      ->required();
  CLI::App* verify = app.add_subcommand("verify", "Check emails offline, and change nothing");
  arguments(verify, "FILE", options.files, "An email (.eml) or its attachment (.mwif)")->required();
  text(verify, "--server-key", options.server_key, "KEY",
       "The dice server's key, or a file that holds it");
  text(verify, "--unpack", options.new_folder, "DIR",
       "Write one email's signed documents there, for ssh-keygen");
  CLI::App* log = app.add_subcommand("log", "Print the record log, ending with your draft");
  log->add_flag("--csv", options.csv, "Only the entries, in the published format");
  log->add_flag("--set-aside", options.set_aside,
                "Drafts that conflicted with moves already final");
}

/// Those who know git's -C expect a file's name to start from that folder.
void find_in_game_folder(std::string& file, const Path& folder) {
  if (!file.empty() && !path_exists(file) && path_exists(folder / file)) {
    file = (folder / file).string();
  }
}

[[noreturn]] void usage(const CLI::App& app, std::string message) {
  const auto chosen = app.get_subcommands();
  if (const Strings extra = app.remaining();
      chosen.empty() && !extra.empty() && !extra.front().starts_with('-')) {
    Strings commands;
    for (const CLI::App* command : app.get_subcommands({})) {
      commands.push_back(command->get_name());
    }
    message = "there is no command " + in_quotes(extra.front()) + "." +
              did_you_mean(extra.front(), commands);
  }
  throw Error(
      Fault::usage, "usage", message,
      "See `mwif-pbem " + (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`.");
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv, bool& json) {
  json = contains(Strings(argv, argv + argc), "--json");
  Options options;
  CLI::App app("Play World in Flames by email, with dice that nobody can cheat.", "mwif-pbem");
  app.set_version_flag("--version", "mwif-pbem " MWIF_VERSION);
  app.require_subcommand(1)->fallthrough();
  text(&app, "--home", options.home, "DIR",
       "Holds your identity and player.ini (default: XDG folders)");
  text(&app, "-C", options.folder, "DIR", "The game's folder (default: this one)");
  app.add_flag("--json", options.json, "Print one JSON object");
  add_starting(app, options);
  add_playing(app, options);
  add_reading(app, options);
  try {
    if (argc == 2 && std::string_view(argv[1]) == "help") {
      throw CLI::CallForHelp();
    }
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ExtrasError& error) {
    usage(app, std::string(error.what()) + ". Put text that has spaces in quotes.");
  } catch (const CLI::ParseError& error) {
    usage(app, error.what());
  }
  options.command = app.get_subcommands().front()->get_name();
  json = options.json;
  find_in_game_folder(options.file, options.folder);
  for (std::string& file : options.files) {
    find_in_game_folder(file, options.folder);
  }
  if (options.command == "add" && options.entries.empty() && options.file.empty()) {
    usage(app, "`add` needs an entry, or --file FILE");
  }
  if (options.entries.size() > 1 &&
      options.entries.front().find(',') + 1 == options.entries.front().size()) {
    usage(app, "put each entry in quotes, as in: add \"" + join(options.entries, " ") + "\"");
  }
  if (options.command == "draw" && options.from.empty() && options.file.empty()) {
    usage(app, "`draw` needs --from A,B,C or --from-file FILE");
  }
  if (options.command == "verify" && !options.new_folder.empty() && options.files.size() > 1) {
    usage(app, "--unpack takes one email at a time");
  }
  return options;
}

}  // namespace mwif::cli
