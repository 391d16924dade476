#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace mwif::server {

/// A token bucket for each key: `count` can be used at once, and come back evenly over `period`.
/// Safe to use from several threads.
class Rate {
 public:
  using Clock = std::chrono::steady_clock;

  Rate(int count, std::chrono::seconds period) : period_(period), step_(period_ / count) {}

  /// Uses `cost` tokens. If there are too few it uses none, and returns how long until there are
  /// enough.
  [[nodiscard]] std::optional<std::chrono::seconds> take(const std::string& key, int cost,
                                                         Clock::time_point now = Clock::now());

 private:
  Clock::duration period_;
  Clock::duration step_;
  std::mutex mutex_;
  std::map<std::string, Clock::time_point> full_at_;
  std::size_t sweep_at_ = 0;
};

}  // namespace mwif::server
