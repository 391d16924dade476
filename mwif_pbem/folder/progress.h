#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace mwif {

/// Is told, on the caller's thread, how far each stage of a long job has come.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t all)>;

inline void unwatched(std::string_view /*stage*/, std::size_t /*done*/, std::size_t /*all*/) {}

/// For a job that has reached the event `done`, of `last`. Either may be a server's word.
inline void note_progress(const Progress& progress, std::string_view stage, std::int64_t done,
                          std::int64_t last) {
  if (done > 0 && last > 0) {
    progress(stage, static_cast<std::size_t>(std::min(done, last)), static_cast<std::size_t>(last));
  }
}

}  // namespace mwif
