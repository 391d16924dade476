#include "mwif_pbem/cli/options.h"

#include <CLI/CLI.hpp>

#include "common/base/error.h"
#include "common/base/unicode.h"
#include "common/platform/files.h"
#include "mwif_pbem/cli/flags.h"

namespace mwif::cli {
namespace {

/// Those who know git's -C expect a file's name to start from that folder.
void find_in_game_folder(std::string& file, const Path& folder) {
  if (!file.empty() && !path_exists(file) && path_exists(folder / file)) {
    file = (folder / file).string();
  }
}

/// All that was typed for the command, in an order of its own.
void gather_given(const CLI::App& command, Json& given) {
  for (const CLI::Option* option : command.get_options()) {
    if (option->count() > 0) {
      given.set(command.get_name() + " " + option->get_name(),
                to_hex(join(option->results(), std::string(1, '\0'))));
    }
  }
  for (const CLI::App* inner : command.get_subcommands()) {
    given.set(inner->get_name(), true);
    gather_given(*inner, given);
  }
}

[[noreturn]] void usage(const CLI::App& app, std::string message) {
  const auto chosen = app.get_subcommands();
  if (const Strings extra = app.remaining();
      chosen.empty() && !extra.empty() && !extra.front().starts_with('-')) {
    Strings names;
    for (const CLI::App* command : app.get_subcommands({})) {
      names.push_back(command->get_name());
    }
    message = "there is no command " + in_quotes(extra.front()) + "." +
              did_you_mean(extra.front(), names);
  }
  throw Error(
      Fault::usage, "usage", message,
      "See `mwif-pbem " + (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`.");
}

void check_required(const CLI::App& app, const Options& options) {
  if (options.command == "init" && options.file.empty() &&
      (options.name.empty() || options.email.empty())) {
    usage(app, std::string(options.name.empty() ? "--name" : "--email") + " is required");
  }
  if (options.command == "dispute" && !options.remove && trim(options.message).empty()) {
    usage(app, "say what is wrong, with -m TEXT");
  }
  if (options.command == "propose" && options.action.empty() != options.remove) {
    usage(app,
          "propose one of resume, amend, rewind, reseat, remove, move, end and concede, or "
          "--withdraw");
  }
  if (options.action == "amend" && options.entries.empty() && options.file.empty() &&
      options.files.empty()) {
    usage(app, "an amendment needs an entry, --file FILE or --attach FILE");
  }
  if (options.action == "reseat" && !options.name.empty() && options.email.empty()) {
    usage(app, "a substitute needs --email as well as --name");
  }
}

/// What CLI11 cannot say of flags that depend on each other.
void check_together(const CLI::App& app, const Options& options) {
  if ((options.command == "add" || (options.command == "plan" && options.action == "add")) &&
      options.entries.empty() && options.file.empty()) {
    usage(app, "`add` needs an entry, or --file FILE");
  }
  check_required(app, options);
  if (options.command != "play" && options.entries.size() > 1 &&
      options.entries.front().find(',') + 1 == options.entries.front().size()) {
    usage(app, "put each entry in quotes, as in: add \"" + join(options.entries, " ") + "\"");
  }
  if (options.impulse && *options.impulse < 1) {
    usage(app, "impulses are numbered from 1");
  }
  const bool listed = !options.from.empty() || !options.file.empty();
  if (options.command == "draw" && !listed && options.pool.empty()) {
    usage(app, "`draw` needs --from A,B,C, --from-file FILE or --pool NAME");
  }
  if (options.command == "pool" && !listed && !options.pool.empty()) {
    usage(app, "the chits go in --from A,B,C or --from-file FILE");
  }
  if (options.count && *options.count < 1) {
    usage(app, "--count is at least 1");
  }
  if (options.command == "join" &&
      (options.new_folder.empty() || (options.file.empty() && path_exists(options.new_folder) &&
                                      !is_folder(options.new_folder)))) {
    usage(app, "DIR is required: `join FILE DIR`, or `join DIR` to look in your mailbox");
  }
  if (options.command == "resend" && options.all && options.to.empty() && !options.list) {
    usage(app, "--all needs --to NAME");
  }
  if (options.command == "verify" && !options.new_folder.empty() && options.files.size() > 1) {
    usage(app, "--unpack takes one email at a time");
  }
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv, bool& json) {
  json = contains(Strings(argv, argv + argc), "--json");
  Options options;
  CLI::App app(
      "Play World in Flames, Skirmish or any turn-based game by email, with signed dice from a "
      "server.\nIts host must be neutral: a host who plays can choose their own dice.",
      "mwif-pbem");
  app.set_version_flag("--version", "mwif-pbem " MWIF_VERSION);
  app.require_subcommand(1)->fallthrough();
  text(&app, "--home", options.home, "DIR",
       "Holds your identity and player.ini (default: XDG folders)");
  text(&app, "-C", options.folder, "DIR", "The game's folder (default: this one)");
  app.add_flag("--json", options.json, "Print one JSON object");
  text(&app, "--encoding", options.encoding, "NAME",
       "That of your text files which are not UTF-8 (default: Windows-1252)");
  add_game_commands(app, options);
  add_changing(app, options);
  add_tables(app, options);
  try {
    if (argc >= 2 && argc <= 3 && std::string_view(argv[1]) == "help") {
      app.parse(argc == 2 ? Strings{"--help"} : Strings{"--help", argv[2]});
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
  for (const CLI::App* action : app.get_subcommands().front()->get_subcommands()) {
    options.action = action->get_name();
  }
  Json given = Json::object({{"encoding", to_hex(options.encoding)}});
  gather_given(*app.get_subcommands().front(), given);
  options.arguments = sha256(given.text());
  // A batch is answered in its own shape.
  json = options.json = options.json || (options.command == "play" && !options.file.empty());
  options.evidence = app.get_subcommand("export")->count("--evidence") > 0;
  if (options.command == "join" && options.new_folder.empty()) {
    std::swap(options.file, options.new_folder);
  }
  find_in_game_folder(options.file, options.folder);
  for (std::string& file : options.files) {
    find_in_game_folder(file, options.folder);
  }
  check_together(app, options);
  return options;
}

}  // namespace mwif::cli
