#include "common/platform/cancellation.h"

#include <utility>

namespace mwif {
namespace {

thread_local std::stop_token own_token;

}  // namespace

Cancellation::Cancellation(std::stop_token token)
    : outer_(std::exchange(own_token, std::move(token))) {}

Cancellation::~Cancellation() { own_token = std::move(outer_); }

bool is_cancelled() { return own_token.stop_requested(); }

void stop_if_cancelled() {
  if (is_cancelled()) {
    throw Cancelled();
  }
}

}  // namespace mwif
