#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "common/base/error.h"
#include "common/base/unicode.h"
#include "common/platform/ownership.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "emwif_daemon/cli/commands.h"
#include "emwif_daemon/cli/serve.h"
#include "emwif_daemon/monitor/log.h"

namespace {

using namespace mwif;

int run(const Strings& words) {
  CLI::App app(
      "The dice server for mwif-pbem. Host no game that you play in: you could choose your own "
      "dice.",
      "emwif");
  app.set_version_flag("--version", "emwif " MWIF_VERSION);
  app.require_subcommand(1);
  server::Flags flags;
  server::Arguments arguments;
  const auto command = [&](const char* name, const char* about) {
    CLI::App* added = app.add_subcommand(name, about);
    added->add_option("--config", flags.config, "The server's INI file")->type_name("FILE");
    added
        ->add_option("--data", flags.data,
                     "Its key and games (default: emwif in ~/.local/share or AppData\\Local)")
        ->type_name("DIR");
    return added;
  };
  const auto word = [&](CLI::App* owner, const char* name, const char* about) {
    return owner->add_option(name, arguments.word, about)->type_name("");
  };
  const char* target =
      "A game's id, an email address, a client-... from the log, or an IP address or range";
  CLI::App* serve = command("serve", "Serve dice until stopped");
  serve->add_option("--listen", flags.listen, "Default: 127.0.0.1:8750. Port 0 picks a free one")
      ->type_name("HOST:PORT");
  serve->add_flag("--stop-with-input", flags.with_input, "Also stop when the standard input ends");
  command("key", "Print the server's public key");
  command("games", "List the games")->add_flag("--json", arguments.json, "Print one JSON object");
  word(command("backup", "Write the games and the key into one file, while the server runs"),
       "FILE", "It replaces only an earlier backup of this server")
      ->required();
  CLI::App* archive =
      command("archive", "Move each finished game out to a file, while the server runs");
  word(archive, "FOLDER", "Where the files go")->required();
  archive
      ->add_option("--days", arguments.days,
                   "Only games that have been quiet for so long (default: 30)")
      ->check(CLI::Range(0, 36'500).description(""))
      ->type_name("N");
  word(command("restore", "Fill an empty server from a backup, or put an archived game back"),
       "FILE", "The backup or archive")
      ->required();
  word(command("check", "Play every game's journal again, and compare what is stored"), "FILE",
       "A backup or an archive, in place of the server's own store");
  command("copy", "Move the games from SQLite to the PostgreSQL database that the INI file names");
  CLI::App* ban = command("ban", "Ban something, or list what is banned");
  CLI::Option* banned = word(ban, "TARGET", target);
  ban->add_flag("--delete", arguments.delete_games, "Also delete the game, for good")
      ->needs(banned);
  word(command("unban", "Lift a ban"), "TARGET", target)->required();
  CLI::App* forget =
      command("forget", "Stop all mail to an address, and erase it as far as the games allow");
  word(forget, "ADDRESS", "The email address")->required();
  forget->add_flag("--delete-games", arguments.delete_games,
                   "Delete the games that name it, if they are over, abandoned or banned");
  word(command("test-mail", "Send one email, to test the mail settings"), "ADDRESS",
       "Whom to send it to")
      ->required();
  try {
    app.parse(Strings(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(Fault::usage);
  }
  const TextReading reading("", [](const Prose& notice) { server::log_line(notice.text()); });
  const server::Config config = server::load_config(flags);
  leave_new_files_to_owner_of(config.place.data);
  const std::string name = app.get_subcommands().front()->get_name();
  name == "serve" ? server::serve(config) : server::run_command(name, config, arguments);
  return 0;
}

void report(const std::string& text) {
  static_cast<void>(std::fputs(printable(text).c_str(), stderr));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(start_program(argc, argv));
  } catch (const Error& error) {
    report(fmt::format("emwif: {}\n{}", error.what(),
                       error.hint().empty() ? "" : error.hint() + "\n"));
    return static_cast<int>(error.fault());
  } catch (const std::exception& error) {
    report(fmt::format("emwif: {}\n", error.what()));
    return static_cast<int>(Fault::refused);
  }
}
