#pragma once

#include "tests/bench/figures.h"
#include "tests/support/world.h"

namespace mwif::test {

struct GameSize {
  int turn = 1;          ///< It stops at the start of an impulse of this turn,
  int events = 0;        ///< with at least so many events, and ten times as many entries.
  bool playable = true;  ///< Otherwise only Anna has a folder, which has had no email.
};

/// Turn 36 with 20,000 events, or so many times that.
[[nodiscard]] GameSize late_game(int times = 1);

/// Runs a command that must succeed, adds its time to `times`, and returns its output.
std::string timed(const Strings& command, Samples& times);

/// A generated Global War of land actions, with 187 moves and then 17 combats in each. Its board
/// grows to 3,000 units by turn 36. It is played against a real daemon, and kept in
/// MWIF_BENCH_GAMES.
class LongGame {
 public:
  /// A fresh copy, made first if need be.
  explicit LongGame(const GameSize& size);

  /// Starts its dice server.
  const Daemon& serve();
  [[nodiscard]] Strings command(const std::string& player, const Strings& arguments) const;
  [[nodiscard]] Json json(const std::string& player, Strings arguments) const;
  [[nodiscard]] Path folder(const std::string& player) const { return root() / player / "war"; }
  /// "turn 36 (207498 entries, 20010 events)".
  [[nodiscard]] std::string size() const;

 private:
  [[nodiscard]] Path root() const { return copy_ / "game"; }

  TempFolder copy_;
  std::string url_;
  std::optional<Daemon> daemon_;
};

}  // namespace mwif::test
