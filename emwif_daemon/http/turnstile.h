#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "emwif_daemon/http/message.h"

namespace mwif::server {

/// Lets costly requests through one at a time, so that they leave memory and cores for the dice.
class Turnstile {
 public:
  explicit Turnstile(int longest_queue) : longest_queue_(longest_queue) {}

  /// Fails with "busy" where the queue is full.
  [[nodiscard]] HttpResponse pass(const std::function<HttpResponse()>& work);

 private:
  int longest_queue_;
  std::atomic<int> queue_ = 0;
  std::mutex mutex_;
};

}  // namespace mwif::server
