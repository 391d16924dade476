#include <CLI/CLI.hpp>

#include "mwif_pbem/cli/flags.h"

namespace mwif::cli {

void add_tables(CLI::App& app, Options& options) {
  CLI::App* games = app.add_subcommand("games", "List a dice server's public games, or your own");
  text(games, "URL", options.server, "", "Its address, or its name in player.ini")->required();
  games->add_flag("--mine", options.mine,
                  "The games that you play or watch, and where you are due");
  games->add_option("--page", options.page, "A later page of the list")
      ->type_name("N")
      ->check(CLI::PositiveNumber.description(""));
  games->add_flag("--allow-http", options.allow_http,
                  "Accept plain HTTP, on a network that you trust");
  app.add_subcommand("start",
                     "As the founder, start the game without the seats that are still open");
  app.add_subcommand("leave", "Stop watching a game, and get no more of its mail");

  CLI::App* rules = app.add_subcommand("rules", "Check or print a sequence of play");
  rules->require_subcommand(1);
  const char* which = "A rules file, wif or skirmish (default: this game's)";
  text(rules->add_subcommand("check", "Find unreachable phases, dead ends and endless loops"),
       "FILE", options.file, "", which);
  CLI::App* show =
      rules->add_subcommand("show", "Print the phases, with who owes each and what follows");
  text(show, "FILE", options.file, "", which);
  show->add_flag("--dot,--graphviz", options.dot, "As a graph, for Graphviz");

  CLI::App* play =
      app.add_subcommand("play", "Move, attack and buy pieces, in a game with a referee");
  CLI::Option* typed = arguments(play, "COMMAND", options.entries,
                                 R"(Such as "move 1 C4". With none it asks for them)");
  text(play, "--file", options.file, "FILE",
       "A batch of commands in JSON, or - for the standard input. The answer is JSON too")
      ->excludes(typed);
  play->add_flag("--done", options.finish, "Then finish your turn, unless a command was refused");
}

}  // namespace mwif::cli
