#include "mwif_pbem/cli/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace mwif::cli {
namespace {

constexpr std::size_t bar_cells = 25;

void overwrite_line(const std::string& line) {
  static_cast<void>(std::fputc('\r', stderr));
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

}  // namespace

ProgressBar::~ProgressBar() { wipe(); }

void ProgressBar::wipe() noexcept {
  if (!shown_.empty()) {
    std::ranges::fill(shown_, ' ');
    overwrite_line(shown_);
    shown_.clear();
    overwrite_line(shown_);
  }
}

Progress ProgressBar::watcher() {
  return [this](std::string_view stage, std::size_t done, std::size_t all) {
    std::string line =
        fmt::format("{:<20} [{:<{}}] {:3}%", stage, std::string(bar_cells * done / all, '#'),
                    bar_cells, 100 * done / all);
    if (line != shown_) {
      overwrite_line(line);
      shown_ = std::move(line);
    }
    if (done == all) {
      wipe();
    }
  };
}

}  // namespace mwif::cli
