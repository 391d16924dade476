#pragma once

// A combat, one answer at a time. The folder keeps the answers, and each step plays them again to
// find the next question. So no lock is held between two steps, and a restart loses nothing.

#include "mwif_pbem/play/turn/combat.h"

namespace mwif {

/// With none of these set, a step only shows where the combat stands.
struct CombatInput {
  std::optional<std::string> answer{};
  bool back = false;     ///< Takes the last answer back.
  bool restart = false;  ///< Forgets the answers since the last ask or roll.
  std::string at{};      ///< The `CombatStep::at` that the answer or `back` is meant for, or "".
  std::optional<CombatSheet> sheet{};
};

/// The subjects of this phase's, oldest first.
[[nodiscard]] Strings combats_begun(const Folder& folder);

CombatStep step_combat(Session& session, const CombatWish& wish, const CombatInput& input);

}  // namespace mwif
