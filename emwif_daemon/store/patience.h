#pragma once

// How long to wait for a database that does not answer.

#include <atomic>
#include <chrono>

namespace mwif::server {

/// Safe to use from several threads. It has no end, until `limit_waits` or a `Deadline` sets one.
class Patience {
 public:
  using Clock = std::chrono::steady_clock;

  /// How often a thread that waits should call `check`.
  static constexpr std::chrono::milliseconds tick{100};

  /// For each wait, also those that have begun.
  void limit_waits(Clock::duration longest) { longest_ = longest; }

  /// How much longer this thread can go on with a wait that began at `since`.
  [[nodiscard]] Clock::duration left(Clock::time_point since) const;
  /// Fails with the code "storage" if that is no longer.
  void check(Clock::time_point since) const;

 private:
  std::atomic<Clock::duration> longest_ = Clock::duration::max();
};

/// While it lives, all of this thread's waits for a database share one span of time.
class Deadline {
 public:
  explicit Deadline(Patience::Clock::duration span);
  Deadline(const Deadline&) = delete;
  Deadline(Deadline&&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  Deadline& operator=(Deadline&&) = delete;
  ~Deadline();

 private:
  Patience::Clock::time_point outer_;
};

}  // namespace mwif::server
