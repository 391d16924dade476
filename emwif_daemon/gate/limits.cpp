#include "emwif_daemon/gate/limits.h"

namespace mwif::server {

Time Limits::abandoned_before(Status status, Time now) const {
  constexpr int unstarted_days = 30;
  return days_after(now, -(status == Status::awaiting ? std::min(unstarted_days, abandoned_days)
                                                      : abandoned_days));
}

bool Limits::is_under_way(const GameRow& game, Time now) const {
  return game.status != Status::finished && game.active >= abandoned_before(game.status, now);
}

std::int64_t Limits::count_under_way(const Store& store, Time now) const {
  return store.count(Status::awaiting, abandoned_before(Status::awaiting, now)) +
         store.count(Status::playing, abandoned_before(Status::playing, now));
}

}  // namespace mwif::server
