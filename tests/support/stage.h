#pragma once

// A whole game in one folder, played from a table of steps. Every path is relative to the folder,
// so that it can be copied, put back, or stored.
//
//   anna/, boris/, dana/   Each player's home, with the game in war/.
//   server/                The dice server's data.
//   game.ini, orders.yaml, moves.csv, front.sav, plans.sav   For the steps to name.
//   carried.ini            The same game, with its emails carried by the server.
//   table.ini, batch.json  The same, for three turns of Skirmish in the arena, with open seats.

#include <map>
#include <memory>

#include "tests/support/check.h"

namespace mwif::test {

struct StageStep {
  /// A player, "emwif", or "shell" for any other program.
  std::string who;
  /// A word with a `*` stands for the files that match it, KEYS-OF-dana for that player's public
  /// keys, CODE-0 for the first invitation in Anna's folder, THE-URL for the server's address, and
  /// OTHER-URL for another spelling of that. With the command UNTIL-DUE, whoever the dice have put
  /// before this player passes.
  Strings command;

  [[nodiscard]] std::string text() const { return who + " " + join(command, " "); }
  [[nodiscard]] bool is_player() const { return who != "emwif" && who != "shell"; }
};

class Stage {
 public:
  /// In game.ini, Anna plays the Axis against Boris and Dana, for one turn.
  static inline const Strings players = {"anna", "boris", "dana"};

  /// The server listens at `address`. By default that is a loopback address of its own, since
  /// another test could take a port on 127.0.0.1 while the server is down.
  explicit Stage(std::string address = unused_address());

  [[nodiscard]] Path root() const { return machine_ / "stage"; }
  /// A place beside the stage.
  [[nodiscard]] Path aside(const std::string& name) const { return machine_ / name; }
  /// The files that match, relative to the stage.
  [[nodiscard]] Strings matches(const std::string& pattern) const;

  /// Sets the clock of every command that starts from now on.
  void move_clock(int days_ahead) { days_ahead_ = days_ahead; }

  /// `settings` are for its environment, each as NAME=VALUE.
  [[nodiscard]] Strings command(const StageStep& step, const Strings& settings = {}) const;
  [[nodiscard]] Run tries(const StageStep& step, const Strings& settings = {}) const;
  /// For a player's command, which it runs in this process. Its output has whole paths.
  [[nodiscard]] Run tries_in_process(const StageStep& step) const;
  /// As `tries`, and it must succeed. Returns its output.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  std::string does(const StageStep& step) const;
  /// The same with --json.
  [[nodiscard]] Json json(StageStep step) const;

  /// From now on, a server that has a store keeps its games in that database while it runs. They
  /// are moved back into server/ as it stops, so that the stage can still be copied.
  void use_postgres(std::string url) { postgres_ = std::move(url); }

  /// From now on the server has these settings.
  void configure(const std::string& ini);
  /// From now on this player, or "emwif", runs the program in that folder.
  void use_release(const std::string& who, Path folder) { releases_[who] = std::move(folder); }

  /// Starts the server, and waits until it listens or has ended. Returns whether it listens.
  bool serve(const Strings& settings = {});
  [[nodiscard]] bool is_serving() const { return server_ != nullptr; }
  [[nodiscard]] bool has_server_ended() const { return server_->has_ended(); }
  [[nodiscard]] std::string server_log() const { return server_->messages_so_far(); }
  /// Sends it SIGTERM, on which it writes the mail that it owes.
  Run stop();

  /// `player` receives every turn email and announcement that the others have addressed to them.
  void deliver_to(const std::string& player) const;
  /// Everyone takes the first thing that `next` offers, until the game is over.
  void play_to_end() const;
  /// The game is over, and all have the same log. Their audits and `emwif check` pass.
  void check_ending() const;

 private:
  [[nodiscard]] static std::string unused_address();
  [[nodiscard]] Path program_of(const StageStep& step) const;
  /// Returns what `next` offers once the player has caught up.
  [[nodiscard]] std::vector<Strings> catch_up(const std::string& player) const;
  void pass_until_due(const std::string& player) const;

  TempFolder machine_;
  std::string address_;
  int days_ahead_ = 0;
  std::string postgres_;
  bool on_postgres_ = false;
  bool configured_ = false;
  std::map<std::string, Path> releases_;
  std::unique_ptr<Child> server_;
};

}  // namespace mwif::test
