#include "emwif_daemon/monitor/metrics.h"

#include <fmt/core.h>

namespace mwif::server {

std::string metric_text(std::string_view name, std::string_view type, std::string_view help,
                        const Samples& samples) {
  std::string text = fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
  for (const auto& [labels, value] : samples) {
    text += fmt::format("{}{} {}\n", name, labels.empty() ? "" : "{" + labels + "}", value);
  }
  return text;
}

void Metrics::count_request(std::string_view route, int status, std::chrono::microseconds took) {
  const std::string labels = fmt::format(R"(route="{}",status="{}")", route, status);
  const std::scoped_lock lock(mutex_);
  ++requests_[labels];
  ++timed_;
  total_time_ += took;
  for (std::size_t index = 0; index < buckets_.size(); ++index) {
    buckets_.at(index) += took <= std::chrono::milliseconds(bucket_milliseconds.at(index)) ? 1 : 0;
  }
}

void Metrics::count_email(std::string_view outcome) {
  const std::scoped_lock lock(mutex_);
  ++emails_[fmt::format(R"(outcome="{}")", outcome)];
}

std::string Metrics::text() const {
  const std::scoped_lock lock(mutex_);
  std::string text =
      metric_text("emwif_requests_total", "counter", "HTTP requests answered.", requests_) +
      metric_text("emwif_emails_total", "counter", "Tries to deliver an email.", emails_) +
      metric_text("emwif_request_seconds", "histogram", "Time from a whole request to its answer.",
                  {});
  for (std::size_t index = 0; index < buckets_.size(); ++index) {
    text +=
        fmt::format("emwif_request_seconds_bucket{{le=\"{}\"}} {}\n",
                    static_cast<double>(bucket_milliseconds.at(index)) / 1000, buckets_.at(index));
  }
  return text +
         fmt::format(
             "emwif_request_seconds_bucket{{le=\"+Inf\"}} {0}\nemwif_request_seconds_sum {1:.6f}\n"
             "emwif_request_seconds_count {0}\n",
             timed_, total_time_.count());
}

}  // namespace mwif::server
