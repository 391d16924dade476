#include "emwif_daemon/http/turnstile.h"

#include <memory>

namespace mwif::server {

HttpResponse Turnstile::pass(const std::function<HttpResponse()>& work) {
  const std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int>*)> place(
      &queue_, [](std::atomic<int>* count) { --*count; });
  if (++queue_ > longest_queue_) {
    try_later("busy", "this server has too many such requests just now", "Try again in a minute.");
  }
  const std::scoped_lock lock(mutex_);
  return work();
}

}  // namespace mwif::server
