#pragma once

#include "tests/support/world.h"

namespace mwif::test {

struct GameSize {
  int turn = 1;          ///< It stops at the start of an impulse of this turn,
  int events = 0;        ///< with at least so many events, and ten times as many entries.
  bool playable = true;  ///< Otherwise only Anna's folder is kept, and has had no email.
};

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

 private:
  [[nodiscard]] Path root() const { return copy_ / "game"; }

  TempFolder copy_;
  std::string url_;
  std::optional<Daemon> daemon_;
};

}  // namespace mwif::test
