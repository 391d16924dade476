#pragma once

// What a player asks of the dice server. Each first brings the journal up to date, and fails with
// "try again later" if that shows the game to have moved on under the command.

#include "mwif_pbem/play/turn/draft_files.h"

namespace mwif {

/// Returns false where this player already held the baton.
bool take_baton(Session& session);

struct ThrowWish {
  Kind kind = Kind::roll;
  Purpose purpose;  ///< As a player gives it: see `spelt_out` and `complete`.
  std::vector<Path> attach;
  Packing packing = Packing::where_needed;
  /// Is given any warnings about those files, before the throw makes them final. It can stop that
  /// with an Error. Without it they are notices.
  std::function<void(const Notices&)> warn{};
  std::string held_by{};  ///< For a draw from a hand: whose.
  std::string held_in{};  ///< And from which pile, if not from all.
};

struct ThrowOutcome {
  Throw thrown;
  bool repeat = false;  ///< It had been made before, and this is that first result.
  bool binds = false;   ///< It belongs to a packet, and has made the draft before it final.
  bool sealed = false;
};

ThrowOutcome throw_dice(Session& session, const ThrowWish& wish);

/// Changes a hidden pool. Like any throw, it makes the draft before it final.
Throw change_pool(Session& session, const Purpose& change);

/// After a draw of lost chits, returns to their pools those that the player still holds.
void give_up_lost_chits(Session& session, const Throw& draw);

/// Takes the player's last `done` back. Returns false where they just have.
bool reopen_phase(Session& session);

struct FinishWish {
  Strings choose;  ///< Such as "land" or "Chen=naval".
  Stated stated;
  std::string message;
  bool for_side = false;
  std::string pass_to;
  Strings eliminate{};  ///< The players who are out. A referee works that out by itself.
};

/// Returns the `done` event.
Event finish_phase(Session& session, const FinishWish& wish);

}  // namespace mwif
