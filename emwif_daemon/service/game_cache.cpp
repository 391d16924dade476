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

std::shared_ptr<const Terms> GameCache::keep(Signed<Charter> charter) {
  auto terms = std::make_shared<const Terms>(std::move(charter));
  const GameId game = terms->id();
  const std::scoped_lock lock(mutex_);
  if (entries_.size() >= cached_games) {
    // Ids are hashes, so the neighbour is as good as a random choice.
    const auto neighbour = entries_.upper_bound(game);
    entries_.erase(neighbour == entries_.end() ? entries_.begin() : neighbour);
  }
  entries_[game] = {terms};
  return terms;
}

std::shared_ptr<const Stance> GameCache::stance(const GameId& game) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(game);
  return found == entries_.end() ? nullptr : found->second.stance;
}

void GameCache::keep(const GameId& game, Stance stance) {
  // The old one is freed after the lock.
  auto shared = std::make_shared<const Stance>(std::move(stance));
  const std::scoped_lock lock(mutex_);
  if (const auto found = entries_.find(game); found != entries_.end()) {
    found->second.stance.swap(shared);
  }
}

}  // namespace mwif::server
