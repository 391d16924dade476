#include <CLI/CLI.hpp>

#include "mwif_pbem/cli/flags.h"

namespace mwif::cli {
namespace {

void add_proposing(CLI::App& app, Options& options) {
  CLI::App* propose =
      app.add_subcommand("propose", "Propose a change to the game, which takes everyone's consent");
  propose->require_subcommand(0, 1);
  propose->add_flag("--withdraw", options.remove, "Take your open proposal back");
  const auto cure = [&](const char* name, const char* about) {
    CLI::App* command = propose->add_subcommand(name, about);
    text(command, "-m,--message", options.message, "TEXT",
         "Your reason. The dice server sees it too");
    repeated(command, "--missing", options.to, "NAME",
             "A player who is out of reach, so that a teammate's consent counts for them");
    return command;
  };
  cure("resume", "Play on after a dispute, as things stand");

  CLI::App* amend =
      cure("amend", "Correct a mistake by entries for either side, or by a save. The dice stand");
  text(amend, "--file", options.file, "FILE", "Read the entries from a file, one a line")
      ->excludes(
          arguments(amend, "ENTRY", options.entries, R"(Such as "ULMv, P1, U199, H2011, H2010")"));
  repeated(amend, "--attach", options.files, "FILE", "The corrected save");
  add_as_is(amend, options);

  CLI::App* rewind =
      cure("rewind",
           "Play again from the start of a phase, with new dice. By itself it lists the phases");
  CLI::Option* phase =
      text(rewind, "PHASE", options.step, "", "A label such as L1, for the latest such phase");
  rewind->add_option("--event", options.event, "The phase that is listed with this number")
      ->type_name("N")
      ->excludes(phase);
  rewind->add_flag("--all", options.all, "List them all");

  CLI::App* reseat =
      cure("reseat", "Hand a seat, with its history, to a substitute or to a new key");
  text(reseat, "PLAYER", options.player, "", "Whose seat")->required();
  text(reseat, "--keys", options.keys, "FILE",
       "What `mwif-pbem key` prints for its new holder, as a file or as text")
      ->required();
  text(reseat, "--name", options.name, "NAME", "A substitute's name");
  text(reseat, "--email", options.email, "ADDRESS", "A substitute's address");

  text(cure("remove", "Go on without a player, or turn a spectator away"), "PLAYER", options.player,
       "", "Whom. It can be yourself")
      ->required();
  CLI::App* move =
      cure("move", "Take the game to another dice server. The present one need not answer");
  text(move, "URL", options.server, "", "Its address, or its name in player.ini")->required();
  text(move, "--server-key", options.server_key, "KEY", "The key that it must have");
  move->add_flag("--allow-http", options.allow_http,
                 "Accept plain HTTP, on a network that you trust");

  cure("end", "End the game now, and uncover its secrets");
  cure("concede", "The same, as your side's defeat");
}

}  // namespace

void add_changing(CLI::App& app, Options& options) {
  CLI::App* dispute =
      app.add_subcommand("dispute", "Object to an email or a move, and pause the game");
  CLI::Option* reason = text(dispute, "-m,--message", options.message, "TEXT",
                             "What is wrong. The dice server sees it too");
  CLI::Option* evidence =
      text(dispute, "--evidence", options.file, "FILE",
           "A file to send everyone (default: the false email that you were last sent)");
  dispute->add_flag("--withdraw", options.remove, "Take your dispute back")
      ->excludes(reason)
      ->excludes(evidence);

  add_proposing(app, options);

  CLI::App* consent = app.add_subcommand("consent", "Agree to the proposal that `status` shows");
  consent->add_option("NUMBER", options.event, "Only if it is this one")->type_name("");
  consent->add_flag("--decline", options.remove, "Say no, which ends the proposal");

  text(app.add_subcommand("address", "Change the email address at which you get this game's mail"),
       "ADDRESS", options.email, "", "")
      ->required();
}

}  // namespace mwif::cli
