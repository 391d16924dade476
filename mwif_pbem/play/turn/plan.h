#pragma once

// Preplanned decisions: moves for either side on a scratch board. A plan is kept encrypted in the
// game's folder, and no request or email is built from it.

#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/record_log/log_file.h"

namespace mwif::plan {

/// One planned transaction, as it stands now.
struct Step {
  std::size_t number = 0;  ///< Its place in the plan, from 1.
  Strings entries;
  Strings words;
  bool guess = false;   ///< It is a move for the other side.
  std::string problem;  ///< Why it does not fit the board, or "".
  std::string warning;  ///< What the others would see flagged, or "".
};

struct Survey {
  std::vector<Step> steps;
  Board board;             ///< The present board with every step that fits.
  std::size_t lapsed = 0;  ///< Guesses that are gone, since the other side has moved.
};

[[nodiscard]] Survey survey(const Folder& folder);

/// Plans all of `entries` or none, and returns the new steps. Transactions form as in `add`.
std::vector<Step> add(Session& session, const WrittenEntries& entries, bool together);

/// Removes the step with that number, or with 0 the last.
Step remove(Folder& folder, std::size_t number);

/// Returns how many steps there were.
std::size_t clear(Folder& folder);

/// How many of this player's own steps belong in the present phase.
[[nodiscard]] std::size_t count_due(const Folder& folder);

/// The first of this player's own steps that belongs in the present phase, checked against the
/// real board. Refuses unless the player can add to the draft.
[[nodiscard]] std::optional<Step> next(const Session& session);

/// Takes that step out of the plan, and with `yes` adds it to the draft.
Step answer(Session& session, bool yes);

}  // namespace mwif::plan
