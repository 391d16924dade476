#pragma once

// What a server is waiting for in a game that it has lost part of, or that has come from another.

#include "common/journal/state.h"
#include "emwif_daemon/store/database.h"

namespace mwif::server::healing {

/// Has the game wait for each side that has a player, until the charter's notice has passed. A side
/// that has reported during the same wait need not do so again.
void await_sides(SqlConnection& connection, const Situation& game, Time now);

[[nodiscard]] Strings unheard_sides(const Database& database, const GameId& game, Time now);

void note_report(const Database& database, const GameId& game, const std::string& side);
void end_wait(SqlConnection& connection, const GameId& game);

/// Notes that the server lacks what it should keep beside this event of `seat`'s.
void note_debt(SqlConnection& connection, const GameId& game, Seat seat, Serial serial);

/// By seat: the first such event.
[[nodiscard]] std::map<Seat, Serial> debts(const Database& database, const GameId& game);

/// `seat` has handed back all that it holds for the events from `first` on.
void settle(const Database& database, const GameId& game, Seat seat, Serial first);

}  // namespace mwif::server::healing
