#include "emwif_daemon/service/game_cache.h"

namespace mwif::server {
namespace {

constexpr std::size_t cached_games = 64;

}  // namespace

std::shared_ptr<const Terms> GameCache::terms(const GameId& game) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(game);
  return found == entries_.end() ? nullptr : found->second.terms;
}

void GameCache::keep(std::shared_ptr<const Terms> terms) {
  const GameId game = terms->id();
  const std::scoped_lock lock(mutex_);
  if (entries_.size() >= cached_games) {
    // Ids are hashes, so the neighbour is as good as a random choice.
    const auto neighbour = entries_.upper_bound(game);
    entries_.erase(neighbour == entries_.end() ? entries_.begin() : neighbour);
  }
  entries_[game] = {std::move(terms)};
}

std::shared_ptr<const State> GameCache::state(const GameId& game, ByteView stored) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = entries_.find(game);
        found != entries_.end() && found->second.state && found->second.stored == stored) {
      return found->second.state;
    }
  }
  return std::make_shared<const State>(State::from_bytes(stored));
}

void GameCache::keep(const GameId& game, Bytes stored, State state) {
  // The old ones are freed after the lock.
  auto shared = std::make_shared<const State>(std::move(state));
  const std::scoped_lock lock(mutex_);
  if (const auto found = entries_.find(game); found != entries_.end()) {
    found->second.stored.swap(stored);
    found->second.state.swap(shared);
  }
}

}  // namespace mwif::server
