#include "emwif_daemon/store/healing.h"

namespace mwif::server::healing {

void await_sides(SqlConnection& connection, const Situation& game, Time now) {
  const Time until = days_after(now, game.terms().charter().notice_days);
  const Strings active = active_sides(game.table(), game.position());
  for (const Side& side : game.table().ruleset->sides) {
    if (!contains(active, side.name)) {
      connection.run("DELETE FROM waits WHERE game = ? AND side = ?",
                     {game.terms().id().text(), side.name});
    }
  }
  for (const Seat seat : game.table().seats()) {
    if (game.state().member(seat).keys && is_active(game.table(), game.position(), seat)) {
      connection.run("INSERT INTO waits VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                     {game.terms().id().text(), game.table().side_of(seat), until.unix_seconds});
    }
  }
}

Strings unheard_sides(const Database& database, const GameId& game, Time now) {
  Strings sides;
  database.each("SELECT side FROM waits WHERE game = ? AND ends > ? ORDER BY side",
                {game.text(), now.unix_seconds},
                [&](const Row& row) { sides.emplace_back(row.bytes(0)); });
  return sides;
}

void note_report(const Database& database, const GameId& game, const std::string& side) {
  database.run("UPDATE waits SET ends = 0 WHERE game = ? AND side = ?", {game.text(), side});
}

void end_wait(SqlConnection& connection, const GameId& game) {
  connection.run("DELETE FROM waits WHERE game = ?", {game.text()});
}

void note_debt(SqlConnection& connection, const GameId& game, Seat seat, Serial serial) {
  connection.run("INSERT INTO debts VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                 {game.text(), seat.text(), serial});
}

std::map<Seat, Serial> debts(const Database& database, const GameId& game) {
  std::map<Seat, Serial> found;
  database.each("SELECT seat, serial FROM debts WHERE game = ?", {game.text()},
                [&](const Row& row) { found[Seat::parse(row.bytes(0))] = row.integer(1); });
  return found;
}

void settle(const Database& database, const GameId& game, Seat seat, Serial first) {
  database.run("DELETE FROM debts WHERE game = ? AND seat = ? AND serial = ?",
               {game.text(), seat.text(), first});
}

}  // namespace mwif::server::healing
