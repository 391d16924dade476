#pragma once

// What the work would cost with nothing of this project's around it.

#include <thread>

#include "tests/bench/figures.h"

namespace mwif::test {

/// Samples of the processor time for one Ed25519 operation in OpenSSL, with the key loaded. On a
/// shared machine they are far from even, so a total is held against their mean, and a median
/// against their median.
struct SignatureCost {
  Samples signing;
  Samples verifying;

  [[nodiscard]] double mean_of_both() const { return mean(signing) + mean(verifying); }
  [[nodiscard]] double median_of_both() const { return median(signing) + median(verifying); }
};

/// Runs `work`, and meanwhile samples the cost, which drifts. That takes about 2% of a core.
[[nodiscard]] SignatureCost signature_cost_during(const std::function<void()>& work);

/// The median for one small row, in a SQLite file of its own that is synced as the daemon's is.
[[nodiscard]] double commit_time();

/// The median over loopback, to a thread that answers without reading what it is asked.
[[nodiscard]] double empty_round_trip();

}  // namespace mwif::test
