#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace mwif {

/// Is told, on the caller's thread, how far each stage of a long job has come.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t all)>;

inline void unwatched(std::string_view /*stage*/, std::size_t /*done*/, std::size_t /*all*/) {}

}  // namespace mwif
