#include "common/platform/cancellation.h"

#include <utility>

#include "common/base/per_thread.h"

namespace mwif {
namespace {

std::stop_token& own_token() {
  thread_local auto* const token = new_for_thread<std::stop_token>();
  return *token;
}

}  // namespace

Cancellation::Cancellation(std::stop_token token)
    : outer_(std::exchange(own_token(), std::move(token))) {}

Cancellation::~Cancellation() { own_token() = std::move(outer_); }

bool is_cancelled() { return own_token().stop_requested(); }

void stop_if_cancelled() {
  if (is_cancelled()) {
    throw Cancelled();
  }
}

}  // namespace mwif
