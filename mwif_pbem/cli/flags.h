#pragma once

// What the files that define the command line share.

#include "mwif_pbem/cli/options.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace mwif::cli {

CLI::Option* text(CLI::App* command, const char* flag, std::string& value, const char* type,
                  const char* about);

/// A flag that can be given again, with one value each time.
CLI::Option* repeated(CLI::App* command, const char* flag, Strings& values, const char* type,
                      const char* about);

CLI::Option* arguments(CLI::App* command, const char* name, Strings& values, const char* about);

/// For each command that takes attachments.
void add_as_is(CLI::App* command, Options& options);

/// Those that start, play and look back on a game.
void add_game_commands(CLI::App& app, Options& options);
/// `dispute`, `propose`, `consent` and `address`.
void add_changing(CLI::App& app, Options& options);
/// `games`, `start`, `leave`, `rules` and `play`.
void add_tables(CLI::App& app, Options& options);

}  // namespace mwif::cli
