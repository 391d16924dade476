#pragma once

// The part of `apply` for disputes, proposals and new addresses.

#include "common/journal/apply.h"

namespace mwif {

/// Works an admitted request of which `is_change` holds into `out`, whose state is still the one
/// `before` it. Returns whether that starts a phase.
[[nodiscard]] bool apply_change(const Situation& before, const Request& request, const Stamp& stamp,
                                Transition& out);

/// "rewind to the start of Spring 1805 impulse 1, M1 March", for a proposal of `seat`'s.
[[nodiscard]] std::string proposal_text(const Situation& now, Seat seat, const Proposal& proposal);

/// What all are told of a throw to which a move gives new dice.
[[nodiscard]] std::string unanswered_text(const std::string& player, const std::string& unanswered);

/// "Spring 1805 impulse 1, M1 March".
[[nodiscard]] std::string position_text(const Table& table, const Position& position);

}  // namespace mwif
