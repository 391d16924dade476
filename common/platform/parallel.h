#pragma once

#include <cstddef>
#include <functional>

namespace mwif {

/// The part of a job that must wait for the jobs before it.
using Sequel = std::function<void()>;

/// How many cores this process may use.
[[nodiscard]] std::size_t usable_cores();

/// Runs `prepare` for each number below `count`, on all cores, and at most `lead` jobs ahead of the
/// sequels. Those run on the caller's thread, in order. What either throws is thrown in its job's
/// turn, and no later sequel runs.
void run_ahead(std::size_t count, std::size_t lead,
               const std::function<Sequel(std::size_t)>& prepare);

}  // namespace mwif
