#include "mwif_pbem/vassal/comparison.h"

#include <ranges>

namespace mwif::vassal {
namespace {

/// A log of thousands of like steps would otherwise be compared with itself at each of them.
constexpr int most_overlaps_tried = 100;

using Position = std::map<Print, PieceState>;
using Prints = std::vector<ByteView>;

Position end_of(const Reading& reading) {
  Position position;
  const auto take = [&](const PieceStates& states) {
    for (const PieceState& state : states.all) {
      position[state.id] = state;
    }
  };
  take(reading.start);
  for (const LogStep& step : reading.steps) {
    take(step.changes);
  }
  return position;
}

/// Counts how a position that changes differs from one that stays.
class Gap {
 public:
  Gap(const Reading& earlier, const Reading& later)
      : goal_(end_of(earlier)),
        same_release_(release_of(earlier.module) == release_of(later.module)) {
    for (const auto& [id, state] : goal_) {
      ++count_for(state, {});
    }
    take(later.start);
  }

  void take(const PieceStates& changes) {
    for (const PieceState& state : changes.all) {
      const PieceState& wanted = goal_[state.id];
      PieceState& held = now_[state.id];
      --count_for(wanted, held);
      ++count_for(wanted, held = state);
    }
  }

  [[nodiscard]] Fit fit() const { return fit_; }

  /// The same, if a piece that has only got a new id is the same piece. Refreshing counters can do
  /// that.
  [[nodiscard]] Fit fit_but_for_ids() const {
    using Looks = std::array<Print, 3>;
    std::map<Looks, std::array<std::size_t, 2>> unmatched;
    const auto gather = [&](const Position& own, const Position& other, std::size_t side) {
      for (const auto& [id, state] : own) {
        const auto twin = other.find(id);
        if (state.is_in_play() && state.place_unsure == 0 &&
            (twin == other.end() || twin->second.id != id)) {
          ++unmatched[{state.type, state.place, state.traits}].at(side);
        }
      }
    };
    gather(goal_, now_, 0);
    gather(now_, goal_, 1);
    Fit fit = fit_;
    for (const auto& [gone, come] : std::views::values(unmatched)) {
      fit.differing -= 2 * std::min(gone, come);
    }
    return fit;
  }

 private:
  std::size_t& count_for(const PieceState& a, const PieceState& b) {
    const bool moved = a.place != b.place;
    const bool both = a.is_in_play() && b.is_in_play();
    const bool changed = both && a.traits != b.traits;
    // Another release of VASSAL writes every type in another way.
    const bool redefined = both && same_release_ && a.type != b.type;
    if ((moved && a.place_unsure + b.place_unsure == 0) ||
        (changed && a.traits_unsure + b.traits_unsure == 0 && same_release_ && !redefined)) {
      return fit_.differing;
    }
    return moved || changed || redefined ? fit_.doubtful : alike_;
  }

  Position goal_;
  Position now_;
  bool same_release_;
  Fit fit_;
  std::size_t alike_ = 0;  ///< Nothing reads it.
};

/// A VASSAL that replays a log into a new one drops the steps that it cannot read.
Prints prints_of(const Reading& reading) {
  Prints prints;
  for (const LogStep& step : reading.steps) {
    if (!step.print.bytes.empty()) {
      prints.emplace_back(step.print.bytes);
    }
  }
  return prints;
}

/// Which of the first `count` steps replay the end of `known`. Nothing unless that is all of
/// `known`, or they start with the replay.
std::optional<std::set<std::size_t>> replayed(const Reading& later, std::size_t count,
                                              const Prints& known) {
  std::set<std::size_t> repeated;
  auto wanted = known.rbegin();
  bool starts_with_replay = false;
  for (; count > 0; --count) {
    const ByteView print = later.steps[count - 1].print.bytes;
    if (!print.empty()) {
      starts_with_replay = wanted != known.rend() && print == *wanted;
      wanted += starts_with_replay ? 1 : 0;
    }
    if (print.empty() || starts_with_replay) {
      repeated.insert(count);
    }
  }
  return starts_with_replay || wanted == known.rend() ? std::optional(std::move(repeated))
                                                      : std::nullopt;
}

std::set<std::size_t> first_steps(std::size_t count) {
  const auto numbers = std::views::iota(std::size_t{1}, count + 1);
  return {numbers.begin(), numbers.end()};
}

}  // namespace

std::string release_of(const ModuleInfo& module) {
  Strings numbers = split(module.vassal_version, ".-");
  numbers.resize(std::min<std::size_t>(numbers.size(), 2));
  return join(numbers, ".");
}

Fit fit_of(const Reading& earlier, const Reading& later) {
  const Prints known = prints_of(earlier);
  Gap gap(earlier, later);
  Fit best = gap.fit_but_for_ids();
  // The point up to which both have the same steps. Where no point fits, it tells most.
  Fit parting = best;
  std::size_t parted_after = 0;
  bool alike_so_far = true;
  int overlaps_tried = 0;
  std::size_t played = 0;
  std::size_t last_meeting = 0;
  for (std::size_t count = 1; count <= later.steps.size(); ++count) {
    const LogStep& step = later.steps[count - 1];
    gap.take(step.changes);
    Fit here = gap.fit();
    last_meeting = here.differing == 0 ? count : last_meeting;
    if (step.print.bytes.empty()) {
      continue;
    }
    alike_so_far = alike_so_far && played < known.size() && step.print.bytes == known[played];
    ++played;
    if (alike_so_far) {
      parting = here;
      parting.omitted_steps = known.size() - played;
      parted_after = count;
    }
    const bool extends = alike_so_far && played == known.size();
    if (here.differing > 0 || (extends ? best.is_better_than(here) : !here.is_better_than(best))) {
      continue;
    }
    if (known.empty()) {
      best = here;
    } else if (step.print.bytes == known.back() &&
               (extends || ++overlaps_tried <= most_overlaps_tried)) {
      if (auto repeated = replayed(later, count, known)) {
        best = here;
        best.repeated = std::move(*repeated);
      }
    }
  }
  if (best.is_broken()) {
    best = parting;
    best.repeated = first_steps(parted_after);
  }
  best.last_meeting = last_meeting;
  return best;
}

}  // namespace mwif::vassal
