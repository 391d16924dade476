#pragma once

// What the work would cost with nothing of this project's around it.

#include <thread>

#include "tests/bench/figures.h"

namespace mwif::test {

/// Processor time for one Ed25519 operation in OpenSSL, with the key loaded.
struct SignatureCost {
  double signing = 0;
  double verifying = 0;

  [[nodiscard]] double both() const { return signing + verifying; }
};

/// Runs `work`, and meanwhile samples the cost, which drifts. That takes about 2% of a core.
[[nodiscard]] SignatureCost signature_cost_during(const std::function<void()>& work);

/// The median for one small row, in a SQLite file of its own that is synced as the daemon's is.
[[nodiscard]] double commit_time();

/// The median over loopback, to a thread that answers without reading what it is asked.
[[nodiscard]] double empty_round_trip();

}  // namespace mwif::test
