#pragma once

// Takes a player through one combat's asks and rolls, in the order of the ruleset's steps.

#include "mwif_pbem/play/turn/combat_questions.h"

namespace mwif {

struct CombatWish {
  std::string subject;
  std::string step;  ///< The kind of combat. Without it the player is asked.
  std::string power;
  Stated stated;
};

/// How the phase stood when a walk began. From the same start, the same answers lead the same way.
struct CombatStart {
  Serial latest = 0;  ///< The player's newest event.
  int rank = 0;       ///< Of the furthest step that they had reached.

  MWIF_FIELDS(latest, rank)
};

[[nodiscard]] CombatStart combat_start(const Folder& folder);

/// The subject as a request spells it.
[[nodiscard]] std::string combat_subject(const Folder& folder, const std::string& typed);

/// Goes to the combat's end, from the last ask or roll that it had at `start`.
void walk_combat(CombatQuestions& questions, const CombatWish& wish, const CombatStart& start);

}  // namespace mwif
