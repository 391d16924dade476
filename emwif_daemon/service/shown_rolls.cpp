#include "emwif_daemon/service/shown_rolls.h"

#include "common/charts/tally.h"

namespace mwif::server {
namespace {

ShownRoll shown_roll(const Situation& before, const Throw& thrown) {
  ShownRoll shown{thrown.serial, before.moment() + ", " + before.phase().label(), thrown.player,
                  label_of(thrown), result_of(thrown)};
  if (thrown.result && !thrown.result->dice.empty()) {
    shown.faces = thrown.purpose.value().dice.value().faces;
    shown.dice = thrown.result->dice;
    shown.sides = sides_of_dice(before.table(), thrown);
  }
  return shown;
}

}  // namespace

std::vector<ShownRoll> shown_rolls(const Store& store, const Situation& before, const Event& event,
                                   const Transition& transition) {
  Openings openings;
  openings.add(event.openings);
  std::vector<ShownRoll> rolls;
  const auto show = [&](const Event& source) {
    if (const Throw thrown = throw_of(source, openings); thrown.purpose) {
      rolls.push_back(shown_roll(before, thrown.shared()));
    }
  };
  for (const Sealed& sealed : before.state().phase.sealed) {
    if (uses_dice(sealed.kind) && contains(transition.unsealed, sealed.serial)) {
      show(store.record(before.terms().id(), sealed.serial).event);
    }
  }
  if (uses_dice(event.kind())) {
    show(event);
  }
  return rolls;
}

}  // namespace mwif::server
