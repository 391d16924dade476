#include "tests/bench/figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>

#include "common/base/limits.h"
#include "tests/support/process.h"

namespace mwif::test {

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double mean(const Samples& samples) {
  return std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
}

double quantile(Samples samples, double share) {
  std::ranges::sort(samples);
  return samples.at(
      static_cast<std::size_t>(std::ceil(share * static_cast<double>(samples.size()))) - 1);
}

int shrunk(int size) { return std::max(size / number_in("MWIF_BENCH_SHRINK", 1), 1); }

std::string time_text(double seconds) {
  if (seconds < 0.001) {
    return fmt::format("{:.0f} us", seconds * 1e6);
  }
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1000) : fmt::format("{:.2f} s", seconds);
}

double in_mib(std::size_t bytes) { return static_cast<double>(bytes) / limits::mib; }

void print_heading(std::string_view text) {
  fmt::print("\n{}\n", text);
  static_cast<void>(std::fflush(stdout));
}

void print_figure(std::string_view what, std::string_view figure) {
  fmt::print("  {:<46}{}\n", what, figure);
  static_cast<void>(std::fflush(stdout));
}

void print_figure(std::string_view what, double figure, const Target& target) {
  const auto [words, met] = [&]() -> std::pair<const char*, bool> {
    if (target.bound == Bound::at_least) {
      return {"at least", figure >= target.limit};
    }
    return target.bound == Bound::at_most ? std::pair("at most", figure <= target.limit)
                                          : std::pair("under", figure < target.limit);
  }();
  print_figure(what, fmt::format("{:<14}{} {}{}: {}", fmt::format("{:.3g}{}", figure, target.unit),
                                 words, target.limit, target.unit, met ? "met" : "MISSED"));
}

}  // namespace mwif::test
