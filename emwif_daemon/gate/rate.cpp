#include "emwif_daemon/gate/rate.h"

namespace mwif::server {

std::optional<std::chrono::seconds> Rate::take(const std::string& key, int cost,
                                               Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  if (full_at_.size() >= sweep_at_) {
    // A bucket that is full again need not be remembered.
    std::erase_if(full_at_, [&](const auto& bucket) { return bucket.second <= now; });
    sweep_at_ = (2 * full_at_.size()) + 1000;
  }
  Clock::time_point& full_at = full_at_.try_emplace(key, now).first->second;
  const Clock::time_point then = std::max(full_at, now) + std::min(step_ * cost, period_);
  if (then - now > period_) {
    return std::chrono::ceil<std::chrono::seconds>(then - now - period_);
  }
  full_at = then;
  return std::nullopt;
}

}  // namespace mwif::server
