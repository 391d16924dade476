#include <CLI/CLI.hpp>

#include "mwif_pbem/cli/flags.h"

namespace mwif::cli {

CLI::Option* text(CLI::App* command, const char* flag, std::string& value, const char* type,
                  const char* about) {
  return command->add_option(flag, value, about)->type_name(type);
}

CLI::Option* repeated(CLI::App* command, const char* flag, Strings& values, const char* type,
                      const char* about) {
  return command->add_option(flag, values, about)->type_name(type)->allow_extra_args(false);
}

CLI::Option* arguments(CLI::App* command, const char* name, Strings& values, const char* about) {
  return command->add_option(name, values, about)->type_name("");
}

void add_as_is(CLI::App* command, Options& options) {
  command->add_flag("--as-is", options.as_is,
                    "Send a large VASSAL file byte for byte, and do not pack it");
}

namespace {

void add_secret(CLI::App* command, Options& options) {
  command
      ->add_option_function<std::string>(
          "--secret",
          [&options](const std::string& who) { options.secret = from_json<Audience>(lower(who)); },
          "Keep it from the other players, or from the other side, until you disclose it or the "
          "game ends")
      ->type_name("me|side")
      ->check(CLI::Validator(
          [](const std::string& who) {
            return lower(who) == "me" || lower(who) == "side"
                       ? ""
                       : "write --secret=me or --secret=side";
          },
          ""));
}

void add_starting(CLI::App& app, Options& options) {
  CLI::App* init =
      app.add_subcommand("init", "Make your identity and player.ini, once for all games");
  text(init, "--name", options.name, "NAME", "Your name, as game.ini files will give it");
  text(init, "--email", options.email, "ADDRESS", "Your email address");
  const char* passphrase = "Read the passphrase from its first line, and not from the terminal";
  CLI::Option* restore = text(init, "--restore", options.file, "FILE",
                              "Take the identity, name and address from `key --backup`");
  text(init, "--passphrase-file", options.passphrase_file, "FILE", passphrase)->needs(restore);

  CLI::App* key = app.add_subcommand("key", "Print your public keys, or back up your identity");
  CLI::Option* backup =
      text(key, "--backup", options.file, "FILE", "Write your identity there, under a passphrase");
  text(key, "--passphrase-file", options.passphrase_file, "FILE", passphrase)->needs(backup);
  key->add_flag("--fingerprint", options.all, "Also print the short form that proposals show")
      ->excludes(backup);
  CLI::App* found = app.add_subcommand("new", "Start a game, and write the invitations");
  text(found, "GAME.ini", options.file, "", "The players, the scenario and the dice server")
      ->required();
  text(found, "DIR", options.new_folder, "", "The game's new folder")->required();
  CLI::App* join = app.add_subcommand(
      "join", "Take your seat in a game, if you trust its dice server's host to be neutral");
  text(join, "FILE", options.file, "",
       "The invitation or briefing, or its attachment, or for a public game its server's URL. "
       "Leave it out to look in your mailbox");
  text(join, "DIR", options.new_folder, "", "The game's new folder (required)");
  text(join, "--game", options.game, "NAME", "Which game, where there are several");
  CLI::Option* seat = text(join, "--seat", options.seat, "POWER",
                           "With a URL: which open seat (default: the first)");
  join->add_flag("--watch", options.spectate, "With a URL: be a spectator")->excludes(seat);
  text(join, "--name", options.name, "NAME",
       "With a URL: your name in this game, if it has another of yours");
  join->add_flag("--allow-http", options.allow_http,
                 "With a URL: accept plain HTTP, on a network that you trust");
  CLI::App* rebuild = app.add_subcommand("rebuild", "Make a lost game folder again from your mail");
  text(rebuild, "DIR", options.new_folder, "", "The game's new folder")->required();
  arguments(rebuild, "FILE", options.files,
            "Saved emails, an mbox or a folder. Leave it out to read your mailbox");
  text(rebuild, "--game", options.game, "NAME", "Which game, where the mail is of several");

  app.add_subcommand("doctor", "Test your identity, the dice server and your mail settings");
}

void add_purpose(CLI::App* command, Options& options) {
  text(command, "STEP", options.step, "", "A step's number or name (see `steps`)")->required();
  text(command, "--for", options.subject, "TEXT", "What it is for, such as a hex");
  command->add_option("--round", options.round, "For a further one on the same subject")
      ->type_name("N");
  repeated(command, "--set", options.stated, "K=V", "State something that the outcome depends on");
}

CLI::App* add_throw(CLI::App& app, Options& options, const char* name, const char* about) {
  CLI::App* command = app.add_subcommand(name, about);
  add_purpose(command, options);
  repeated(command, "--attach", options.files, "FILE", "Attach a save first, and so make it final");
  add_as_is(command, options);
  return command;
}

/// Returns --from.
CLI::Option* add_list(CLI::App* command, Options& options) {
  CLI::Option* from = repeated(command, "--from", options.from, "A,B,C", "The list");
  text(command, "--from-file", options.file, "FILE", "The list, one item a line")->excludes(from);
  return from;
}

void add_asked(CLI::App* command, Options& options) {
  text(command, "--power", options.power, "POWER",
       "The power that is concerned, whose player's orders answer");
  repeated(command, "--options", options.from, "A,B",
           R"(What can be picked, as in "Lodz INF cost=3 strength=4, Rydz HQ cost=5 strength=2")");
}

void add_ordering(CLI::App& app, Options& options) {
  add_asked(
      add_throw(app, options, "ask",
                "Ask the other side's standing orders once, and make your draft so far final"),
      options);
  CLI::App* combat = app.add_subcommand(
      "combat", "Be guided through the asks and rolls of one air or land combat");
  text(combat, "HEX", options.subject, "", "The hex or sea area")->required();
  text(combat, "--kind", options.step, "STEP", "Such as land-attacks or ground-strike");
  text(combat, "--power", options.power, "POWER", "The power that is concerned");
  repeated(combat, "--set", options.stated, "K=V", "A fact that you would otherwise be asked for");

  CLI::App* orders = app.add_subcommand("orders", "Lodge, show and rehearse your standing orders");
  orders->require_subcommand(0, 1);
  CLI::App* show =
      orders->add_subcommand("show", "List every question, with your order for it (the default)");
  text(show, "STEP", options.step, "", "Only this question");
  text(show, "--player", options.player, "NAME",
       "Once the game is over, another player's last orders");
  text(orders->add_subcommand("set",
                              "Check a file of orders, and lodge it in place of those before"),
       "FILE", options.file, "", "")
      ->required();
  orders->add_subcommand("clear", "Withdraw your orders, so that the defaults answer");
  CLI::App* rehearse =
      orders->add_subcommand("try", "See what your orders would answer. Nothing is sent");
  add_purpose(rehearse, options);
  add_asked(rehearse, options);
  text(rehearse, "--file", options.file, "FILE",
       "Try this file, and not the orders that you have lodged");
}

void add_secrets(CLI::App& app, Options& options) {
  CLI::App* pool =
      app.add_subcommand("pool", "List, make, top up or return chits to the hidden pools");
  pool->require_subcommand(0, 1);
  pool->add_subcommand("list", "List the pools, and the chits that you hold (the default)");
  const auto action = [&](const char* name, const char* about) {
    CLI::App* command = pool->add_subcommand(name, about);
    text(command, "NAME", options.pool, "", "The pool")->required();
    return command;
  };
  add_list(action("make", "Make a pool. Everyone sees what goes in"), options);
  add_list(action("add", "Top a pool up"), options);
  arguments(action("return", "Put back chits of yours. Nobody learns their faces"), "CHIT",
            options.from, "Its face, or its number such as #14.1")
      ->required();
  app.add_subcommand("secrets",
                     "List the secrets that you can open, and save those that are attachments");
  arguments(app.add_subcommand("disclose", "Prove secrets to everyone, by entries in your draft"),
            "ID", options.from, "A roll's or draw's number, or an entry such as E34")
      ->required();
  CLI::App* audit = app.add_subcommand("audit", "Check the whole game again");
  CLI::Option* file = text(audit, "FILE", options.file, "",
                           "A file from `export --evidence`, in place of this folder");
  text(audit, "--server-key", options.server_key, "KEY",
       "The key that the game's dice server must have")
      ->needs(file);
}

void add_entry_options(CLI::App* command, Options& options) {
  CLI::Option* entries = arguments(command, "ENTRY", options.entries,
                                   R"(Such as "ULMv, P1, U199, H2010, H2011" or "Note, TEXT")");
  text(command, "--file", options.file, "FILE", "Read the entries from a file, one a line")
      ->excludes(entries);
  command->add_flag("--together", options.together, "Make them one transaction");
}

void add_playing(CLI::App& app, Options& options) {
  app.add_subcommand("status", "Show where the game stands, and what to type next");
  app.add_subcommand("steps", "List the steps of the present phase");
  app.add_subcommand("take", "Take the baton, so that no teammate starts on the same phase");
  CLI::App* add = app.add_subcommand("add", "Add record-log entries to your draft");
  add_entry_options(add, options);
  add->add_flag("--all", options.all, "Add the whole file, even what seems to be in the log");
  app.add_subcommand("undo", "Take back the last transaction or attachment");
  CLI::App* attach =
      app.add_subcommand("attach", "Attach a saved game or a VASSAL log to your draft");
  arguments(attach, "FILE", options.files, "")->required();
  add_as_is(attach, options);

  CLI::App* roll = add_throw(app, options, "roll",
                             "Roll once, and make your draft so far final. STEP can be \"free\"");
  text(roll, "--dice", options.dice, "NdM", "Other dice than the step's usual ones");
  CLI::App* draw =
      add_throw(app, options, "draw", "Draw once from a list, and make your draft so far final");
  text(draw, "--pool", options.pool, "NAME", "Draw from a hidden pool, in secret")
      ->excludes(add_list(draw, options))
      ->excludes("--from-file");
  draw->add_option("--count", options.count, "How many to draw (default: 1)")->type_name("N");

  for (CLI::App* command : {add, attach, roll, draw}) {
    add_secret(command, options);
  }

  CLI::App* done = app.add_subcommand("done", "Finish the phase, and write and send its email");
  repeated(done, "--choose", options.choose, "X", "A choice that `status` lists, or PLAYER=X");
  repeated(done, "--set", options.stated, "K=V", "A number that the phase needs");
  text(done, "-m,--message", options.message, "TEXT", "A note for the other players");
  done->add_flag("--for-side", options.for_side, "Finish it for your teammates too");
  text(done, "--pass-to", options.pass_to, "NAME", "Hand it to a teammate without closing it");
  repeated(done, "--eliminate", options.eliminate, "NAME",
           "State that this player is out of the game, where the rules have that");
}

void add_sending(CLI::App& app, Options& options) {
  app.add_subcommand("send", "Send the emails that are waiting in the outbox")
      ->add_flag("--mark", options.mark, "Send nothing: you have sent them by hand");
  CLI::App* resend = app.add_subcommand(
      "resend", "Send a turn email again, your own or another player's (default: your latest)");
  CLI::Option* numbers =
      resend->add_option("NUMBER", options.numbers, "As --list shows it")->type_name("");
  CLI::Option* to = repeated(resend, "--to", options.to, "NAME",
                             "To this player only. By itself: every email that they may lack");
  CLI::Option* from = text(resend, "--from", options.player, "NAME", "This player's latest");
  resend->add_flag("--all", options.all, "Every email, with all its attachments")
      ->excludes(numbers)
      ->excludes(from);
  resend
      ->add_flag("--briefing", options.briefing,
                 "The whole game, for a player who has lost their folder")
      ->needs(to)
      ->excludes(numbers)
      ->excludes(from);
  resend->add_flag("--list", options.list, "Only list the emails, and who may lack them")
      ->excludes(numbers)
      ->excludes(to)
      ->excludes(from);
}

void add_reading(CLI::App& app, Options& options) {
  const char* saved =
      "An email (.eml), its attachment (.mwif), an mbox, a folder or Maildir, or - for the "
      "standard input";
  CLI::App* fetch =
      app.add_subcommand("fetch", "Bring the journal up to date, and receive from your mailbox");
  fetch->add_flag("--rescan", options.rescan, "Look again at mail that an earlier fetch has seen");
  text(fetch, "--server", options.server, "URL",
       "First ask this dice server, to which the game has moved");
  CLI::Option* watch = fetch->add_flag("--watch", options.watch,
                                       "Keep fetching until it is your move, or the game is over");
  fetch->add_option("--every", options.every, "The pause between two fetches (default: 60)")
      ->type_name("SECONDS")
      ->check(CLI::Range(1, static_cast<int>(day_seconds)).description(""))
      ->needs(watch);
  text(fetch, "--run", options.then, "COMMAND", "Run this when the wait is over")->needs(watch);
  arguments(app.add_subcommand("receive", "Verify and apply saved emails, in any order"), "FILE",
            options.files, saved)
      ->required();
  CLI::App* verify = app.add_subcommand("verify", "Check emails offline, and change nothing");
  arguments(verify, "FILE", options.files, saved)->required();
  text(verify, "--server-key", options.server_key, "KEY",
       "The dice server's key, or a file that holds it");
  text(verify, "--unpack", options.new_folder, "DIR",
       "Write one email's signed documents there, for ssh-keygen");
}

void add_stretch(CLI::App* command, Options& options) {
  text(command, "--turn", options.turn, "TURN",
       R"(A number from 1, or a date such as "Sep/Oct 1939")");
  command->add_option("--impulse", options.impulse, "An impulse's number")->type_name("N");
  CLI::Option* from =
      text(command, "--from", options.first, "ENTRY", "The first entry, such as E12");
  text(command, "--to", options.last, "ENTRY", "The last entry");
  text(command, "--since", options.since, "SAVE", "What follows a named save")->excludes(from);
}

void add_board_filters(CLI::App* command, Options& options) {
  text(command, "--owner", options.owner, "WHO", "Only the units of a country, player or side");
  text(command, "--place", options.place, "PLACE", "Only the units there");
  text(command, "--unit", options.unit, "UNIT",
       "Only one unit, or a task force with its units. On a map: what it can do");
}

void add_looking(CLI::App& app, Options& options) {
  CLI::App* log =
      app.add_subcommand("log", "Print the record log in words, ending with your draft");
  log->add_flag("--csv", options.csv, "Only the entries, in the published format");
  add_stretch(log, options);
  text(log, "--player", options.player, "NAME", "Only what this player wrote");
  text(log, "--unit", options.unit, "UNIT", "Only the entries of a unit or task force");
  text(log, "--code", options.code, "CODE",
       "Only the entries with this code, such as ULMv or Roll");
  log->add_flag("--flagged", options.flagged, "Only the entries that are flagged");
  log->add_flag("--set-aside", options.set_aside,
                "Drafts that a rewind or moves already final have overtaken");
  log->add_flag("--rewound", options.rewound, "The entries that rewinds have taken out of the log");

  text(app.add_subcommand("view", "Print the chat and reports in a VASSAL log, step by step"),
       "FILE", options.file, "", "A .vlog or .vsav")
      ->required();

  CLI::App* board = app.add_subcommand(
      "board", "List the units, with their places and states, or draw a refereed game's map");
  CLI::Option* at = text(board, "--at", options.at, "ENTRY", "As it was after this entry");
  text(board, "--save", options.save, "SAVE", "As it was at a named save")->excludes(at);
  add_board_filters(board, options);

  CLI::App* replay =
      app.add_subcommand("replay", "Play part of the log again (default: the latest impulse)");
  add_stretch(replay, options);
  replay->add_flag("--back,--backwards", options.back, "Play it backwards");

  CLI::App* save = app.add_subcommand(
      "save", "Note how far the log was when you saved your game, or list such saves");
  CLI::Option* name = text(save, "NAME", options.save, "", "The save's name");
  at = text(save, "--at", options.at, "ENTRY",
            "The last entry that it has (default: the log's last)")
           ->needs(name);
  CLI::Option* catch_up = save->add_flag("--catch-up", options.catch_up,
                                         "Replay what it lacks, and move it to the log's end")
                              ->needs(name)
                              ->excludes(at);
  save->add_flag("--delete", options.remove, "Forget it")
      ->needs(name)
      ->excludes(at)
      ->excludes(catch_up);

  CLI::App* out =
      app.add_subcommand("export", "Write the log as CSV, and an after-action report as HTML");
  CLI::Option* folder = text(out, "DIR", options.new_folder, "",
                             "The folder for both (default: export/ in the game's)");
  text(out, "--csv", options.csv_file, "FILE", "Write the log there")->excludes(folder);
  text(out, "--html", options.html_file, "FILE", "Write the report there")->excludes(folder);
  text(out, "--evidence", options.evidence_file, "FILE",
       "Write a file that a referee can `audit` (default: in export/)")
      ->expected(0, 1)
      ->excludes(folder);

  text(app.add_subcommand("codes", "List the entry codes, or show how one is written"), "WORD",
       options.code, "", "A code, or a word to look for");
}

void add_planning(CLI::App& app, Options& options) {
  CLI::App* plan =
      app.add_subcommand("plan", "Think ahead on a scratch board. A plan stays on this machine");
  plan->require_subcommand(0, 1);
  plan->add_subcommand("show", "List the plan (the default)");
  add_entry_options(
      plan->add_subcommand("add", "Plan moves of your own, or guess the other side's"), options);
  plan->add_subcommand("undo", "Remove a planned move")
      ->add_option("N", options.number, "Its number (default: the last)")
      ->type_name("");
  plan->add_subcommand("clear", "Remove the whole plan");
  add_board_filters(plan->add_subcommand("board", "List the units as the plan leaves them"),
                    options);
  plan->add_subcommand("review", "On your move, go through your planned moves one at a time");
  plan->add_subcommand("yes", "Add the next planned move to your draft");
  plan->add_subcommand("no", "Drop the next planned move");
}

}  // namespace

void add_game_commands(CLI::App& app, Options& options) {
  add_starting(app, options);
  add_playing(app, options);
  add_reading(app, options);
  add_sending(app, options);
  add_looking(app, options);
  add_planning(app, options);
  add_ordering(app, options);
  add_secrets(app, options);
}

}  // namespace mwif::cli
