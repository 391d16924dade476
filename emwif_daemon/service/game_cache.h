#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "common/journal/state.h"

namespace mwif::server {

/// The parsed terms and states of a few games. It decides nothing: terms never change, and a state
/// is given out only for the very bytes that the store holds. Safe to use from several threads.
class GameCache {
 public:
  /// Null where it lacks them.
  [[nodiscard]] std::shared_ptr<const Terms> terms(const GameId& game) const;
  void keep(std::shared_ptr<const Terms> terms);

  /// What `stored` parses to.
  [[nodiscard]] std::shared_ptr<const State> state(const GameId& game, ByteView stored) const;
  /// Does nothing unless it has the game's terms.
  void keep(const GameId& game, Bytes stored, State state);

 private:
  struct Entry {
    std::shared_ptr<const Terms> terms;
    Bytes stored{};
    std::shared_ptr<const State> state{};
  };

  mutable std::mutex mutex_;
  std::map<GameId, Entry> entries_;
};

}  // namespace mwif::server
