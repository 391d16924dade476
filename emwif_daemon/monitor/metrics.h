#pragma once

// What this daemon has done since it started, in Prometheus's text format.

#include <array>
#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace mwif::server {

/// Each value under its labels, such as `status="playing"` or "".
using Samples = std::map<std::string, std::int64_t>;

[[nodiscard]] std::string metric_text(std::string_view name, std::string_view type,
                                      std::string_view help, const Samples& samples);

/// Safe to use from several threads. Labels are the program's own words, never a client's.
class Metrics {
 public:
  void count_request(std::string_view route, int status, std::chrono::microseconds took);
  void count_email(std::string_view outcome);

  [[nodiscard]] std::string text() const;

 private:
  static constexpr std::array<std::int64_t, 6> bucket_milliseconds = {1, 5, 25, 100, 1000, 10'000};

  mutable std::mutex mutex_;
  Samples requests_;
  Samples emails_;
  std::array<std::int64_t, bucket_milliseconds.size()> buckets_{};
  std::int64_t timed_ = 0;
  std::chrono::duration<double> total_time_{};
};

}  // namespace mwif::server
