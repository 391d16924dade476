#pragma once

// Timing, and the table that a benchmark prints. Times are in seconds.

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace mwif::test {

using Samples = std::vector<double>;

[[nodiscard]] double seconds_for(const std::function<void()>& work);

/// The sample that this share of them do not exceed.
[[nodiscard]] double quantile(Samples samples, double share);
[[nodiscard]] inline double median(const Samples& samples) { return quantile(samples, 0.5); }
[[nodiscard]] double mean(const Samples& samples);

/// `size`, divided by MWIF_BENCH_SHRINK where that is set, and at least 1.
[[nodiscard]] int shrunk(int size);

[[nodiscard]] std::string time_text(double seconds);
[[nodiscard]] double in_mib(std::size_t bytes);

void print_heading(std::string_view text);
void print_figure(std::string_view what, std::string_view figure);

enum class Bound : std::uint8_t { at_least, at_most, under };

struct Target {
  Bound bound;
  double limit;
  std::string_view unit;
};

/// A missed target is printed, and fails nothing.
void print_figure(std::string_view what, double figure, const Target& target);

}  // namespace mwif::test
