#pragma once

// Stopping a long job from another thread. The job ends as after a crash: each transaction is
// whole or absent, and the same call goes on from there.

#include <exception>
#include <stop_token>

namespace mwif {

/// It is no `Error`, so that nothing takes it for the fault of an email or a file.
struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// While it lives, `token` cancels what this thread does.
class Cancellation {
 public:
  explicit Cancellation(std::stop_token token);
  Cancellation(const Cancellation&) = delete;
  Cancellation(Cancellation&&) = delete;
  Cancellation& operator=(const Cancellation&) = delete;
  Cancellation& operator=(Cancellation&&) = delete;
  ~Cancellation();

 private:
  std::stop_token outer_;
};

[[nodiscard]] bool is_cancelled();
/// Throws `Cancelled`. Whatever waits or runs long calls it.
void stop_if_cancelled();

}  // namespace mwif
