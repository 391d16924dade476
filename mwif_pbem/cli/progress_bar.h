#pragma once

#include <string>

#include "mwif_pbem/api/client.h"

namespace mwif::cli {

/// One line on the standard error, for a terminal. It is wiped when a stage is complete, and
/// when this is destroyed.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar(ProgressBar&&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ProgressBar& operator=(ProgressBar&&) = delete;
  ~ProgressBar();

  /// It refers to the bar.
  [[nodiscard]] Progress watcher();
  void wipe() noexcept;

 private:
  std::string shown_;
};

}  // namespace mwif::cli
