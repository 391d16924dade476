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

/// The server sees no packet, so it takes the word of any player who can open the secret.
void add_disclosed(const Store& store, const Situation& before, Seat seat, const Decision& decision,
                   std::vector<ShownRoll>& rolls) {
  const GameId& game = before.terms().id();
  for (const Serial serial : decision.discloses) {
    if (serial < 1 || serial > before.state().serial()) {
      continue;
    }
    const Kept kept = store.kept(game, serial);
    Openings openings;
    openings.add(kept.openings);
    try {
      const Throw thrown = throw_of(kept.record.event, openings);
      if (thrown.is_secret() && thrown.result &&
          contains(before.audience(thrown.seat, thrown.purpose.value().secret.value()), seat)) {
        rolls.push_back(shown_roll(before, thrown));
        rolls.back().disclosed = true;
      }
    } catch (const Error&) {
      continue;  // It is no throw, or another server has left a false opening.
    }
  }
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
  if (const auto& decision = event.body().decision) {
    add_disclosed(store, before, event.seat(), *decision, rolls);
  }
  if (transition.unsealed.empty()) {
    return rolls;
  }
  for (const Sealed& sealed : before.state().phase.sealed) {
    if (sealed.kind == Kind::done) {
      add_disclosed(store, before, sealed.seat, openings.open<Decision>(sealed.cover), rolls);
    }
  }
  add_disclosed(store, before, event.seat(), openings.open<Decision>(event.body().cover.value()),
                rolls);
  return rolls;
}

}  // namespace mwif::server
