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
        same_release_(release_of(earlier.module) == release_of(later.module)),
        same_version_(earlier.module.vassal_version == later.module.vassal_version) {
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
    // Another version of VASSAL can write the same type in another way.
    const bool redefined = both && same_version_ && a.type != b.type;
    if ((moved && a.place_unsure + b.place_unsure == 0) ||
        (changed && a.traits_unsure + b.traits_unsure == 0 && same_release_ && !redefined)) {
      return fit_.differing;
    }
    return moved || changed || redefined ? fit_.doubtful : alike_;
  }

  Position goal_;
  Position now_;
  bool same_release_;
  bool same_version_;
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

/// Whether the shorter is the end of the longer.
bool end_alike(const Prints& a, const Prints& b) {
  const auto [in_a, in_b] = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  return in_a == a.rend() || in_b == b.rend();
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
  bool alike_so_far = true;
  int overlaps_tried = 0;
  Prints played;
  for (std::size_t count = 1; count <= later.steps.size(); ++count) {
    const LogStep& step = later.steps[count - 1];
    gap.take(step.changes);
    if (step.print.bytes.empty()) {
      continue;
    }
    played.emplace_back(step.print.bytes);
    Fit here = gap.fit();
    here.repeated_steps = known.empty() ? 0 : count;
    alike_so_far =
        alike_so_far && played.size() <= known.size() && played.back() == known[played.size() - 1];
    if (alike_so_far) {
      parting = here;
      parting.omitted_steps = known.size() - played.size();
    }
    const bool extends = alike_so_far && played.size() == known.size();
    if (extends ? !best.is_better_than(here) && here.differing == 0
                : here.differing == 0 && here.is_better_than(best) &&
                      (known.empty() ||
                       (played.back() == known.back() && ++overlaps_tried <= most_overlaps_tried &&
                        end_alike(played, known)))) {
      best = here;
    }
  }
  return best.is_broken() ? parting : best;
}

}  // namespace mwif::vassal
