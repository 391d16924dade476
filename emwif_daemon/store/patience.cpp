#include "emwif_daemon/store/patience.h"

#include <algorithm>

#include "common/base/error.h"

namespace mwif::server {
namespace {

thread_local Patience::Clock::time_point thread_deadline = Patience::Clock::time_point::max();

}  // namespace

Patience::Clock::duration Patience::left(Clock::time_point since) const {
  const Clock::time_point time = Clock::now();
  return std::min(longest_.load() - std::max(time - since, Clock::duration::zero()),
                  thread_deadline - time);
}

void Patience::check(Clock::time_point since) const {
  if (left(since) <= Clock::duration::zero()) {
    try_later("storage", "the database does not answer", "Check that it runs, and its disk.");
  }
}

Deadline::Deadline(Patience::Clock::duration span) : outer_(thread_deadline) {
  thread_deadline = std::min(outer_, Patience::Clock::now() + span);
}

Deadline::~Deadline() { thread_deadline = outer_; }

}  // namespace mwif::server
