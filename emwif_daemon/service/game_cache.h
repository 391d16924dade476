#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "emwif_daemon/store/store.h"

namespace mwif::server {

/// A footing, and the state that it holds.
struct Stance {
  Footing footing;
  State state;
};

/// The terms of a few games, and how each stood after its last event here. Safe to use from several
/// threads.
class GameCache {
 public:
  /// Both are null where it lacks them.
  [[nodiscard]] std::shared_ptr<const Terms> terms(const GameId& game) const;
  /// It can be out of date.
  [[nodiscard]] std::shared_ptr<const Stance> stance(const GameId& game) const;

  /// Checks the charter.
  std::shared_ptr<const Terms> keep(Signed<Charter> charter);
  /// Does nothing unless it has the game's terms.
  void keep(const GameId& game, Stance stance);

 private:
  struct Entry {
    std::shared_ptr<const Terms> terms;
    std::shared_ptr<const Stance> stance{};
  };

  mutable std::mutex mutex_;
  std::map<GameId, Entry> entries_;
};

}  // namespace mwif::server
