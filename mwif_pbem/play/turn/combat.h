#pragma once

// Takes a player through one combat's asks and rolls, in the order of the ruleset's steps.

#include "mwif_pbem/play/session/session.h"

namespace mwif {

struct Dialogue {
  /// The line that the player types at a prompt, or nothing at the end of their input.
  std::function<std::optional<std::string>(const std::string&)> ask;
  std::function<void(const std::string&)> tell;
};

struct CombatWish {
  std::string subject;
  std::string step;  ///< The kind of combat. Without it the player is asked.
  std::string power;
  Stated stated;
};

/// Goes on from where an earlier call for the same subject has stopped. Returns whether it got to
/// the end.
bool guide_combat(Session& session, const CombatWish& wish, const Dialogue& dialogue);

}  // namespace mwif
