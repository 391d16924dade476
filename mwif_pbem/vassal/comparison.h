#pragma once

// Whether one VASSAL file follows on from another. It does if its position is, at some point, the
// one in which the other ends:
// - It continues the other: at its start.
// - It extends the other: after the other's steps, which it repeats.
// - It was begun while the other was being replayed: after the last few of those steps.
// - The other is a save that was made while this log was running: after any step.
// A player can put steps of their own among those that are replayed.

#include "mwif_pbem/vassal/reading.h"

namespace mwif::vassal {

/// How well two files meet, at the point where they meet best.
struct Fit {
  std::size_t differing = 0;      ///< Pieces that are certainly not as the earlier file left them.
  std::size_t doubtful = 0;       ///< Those that differ in a way that VASSAL itself can cause.
  std::size_t omitted_steps = 0;  ///< The earlier's last steps, where it repeats only the first.
  std::set<std::size_t> repeated{};  ///< The later file's steps that the earlier had, from 1.
  std::size_t last_meeting = 0;  ///< Its last step that leaves the pieces as the earlier file does.

  [[nodiscard]] bool is_broken() const { return differing + omitted_steps > 0; }
  [[nodiscard]] bool is_exact() const { return !is_broken() && doubtful == 0; }
  [[nodiscard]] bool is_better_than(const Fit& other) const {
    return std::tuple(is_broken(), differing, doubtful) <
           std::tuple(other.is_broken(), other.differing, other.doubtful);
  }
};

[[nodiscard]] Fit fit_of(const Reading& earlier, const Reading& later);

/// "3.7" for a file of VASSAL 3.7.12. Within a release, pieces are written alike.
[[nodiscard]] std::string release_of(const ModuleInfo& module);

}  // namespace mwif::vassal
