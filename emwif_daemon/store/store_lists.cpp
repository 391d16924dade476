// What the pages, the limits and the operator ask of the store.

#include <ranges>

#include "emwif_daemon/store/compression.h"
#include "emwif_daemon/store/parcels.h"
#include "emwif_daemon/store/store.h"

namespace mwif::server {
namespace {

constexpr const char* not_banned = " AND NOT EXISTS (SELECT 1 FROM bans WHERE target = games.game)";

std::vector<GameRow> game_rows(const Database& database, const std::string& rest,
                               sql::Values values = {}) {
  std::vector<GameRow> rows;
  database.each("SELECT game, serial, status, active, bytes, listed FROM games " + rest, values,
                [&](const Row& row) {
                  rows.push_back({GameId::parse(row.bytes(0)),
                                  row.integer(1),
                                  from_json<Status>(std::string(row.bytes(2))),
                                  {row.integer(3)},
                                  row.integer(4),
                                  row.integer(5) == 1});
                });
  return rows;
}

std::optional<GameId> game_where(const Database& database, const std::string& condition,
                                 sql::Values values) {
  const auto id =
      database.bytes("SELECT game FROM games WHERE " + condition + not_banned + " LIMIT 1", values);
  return id ? std::optional(GameId::parse(*id)) : std::nullopt;
}

}  // namespace

std::optional<GameRow> Store::game(const GameId& id) const {
  const std::vector<GameRow> rows = game_rows(database_, "WHERE game = ?", {id.text()});
  return rows.empty() ? std::nullopt : std::optional(rows.front());
}

std::vector<GameRow> Store::games() const {
  return game_rows(database_, "ORDER BY active DESC, game");
}

std::vector<GameRow> Store::listed_games(std::int64_t skip, std::int64_t count) const {
  return game_rows(
      database_,
      std::string("WHERE listed = 1") + not_banned + " ORDER BY active DESC, game LIMIT ? OFFSET ?",
      {count, skip});
}

std::vector<GameRow> Store::games_of(const PublicKey& player, std::int64_t skip,
                                     std::int64_t count) const {
  return game_rows(
      database_,
      std::string("WHERE game IN (SELECT game FROM seats WHERE player = ?) AND length(page) = 32") +
          not_banned + " ORDER BY active DESC, game LIMIT ? OFFSET ?",
      {player.text(), count, skip});
}

std::optional<GameId> Store::game_with_page(const std::string& name) const {
  return game_where(database_, "page IN (?, ?)", {name, std::string(left_page) + name});
}

std::optional<GameId> Store::listed_game(const std::string& start) const {
  return game_where(database_, "listed = 1 AND game LIKE ?", {start + "%"});
}

std::vector<Undoing> Store::rewinds(const GameId& game, Serial after) const {
  constexpr int most_read = 1000;
  std::vector<Serial> serials;
  database_.each(
      "SELECT serial FROM events WHERE enacts = 1 AND game = ? "
      "AND serial > ? ORDER BY serial DESC LIMIT ?",
      {game.text(), after, most_read}, [&](const Row& row) { serials.push_back(row.integer(0)); });
  const EventFinder find = [&](Serial serial) { return record(game, serial).event; };
  std::vector<Undoing> found;
  for (const Serial serial : serials) {
    if (const auto rewind = undoing_of(find(serial), find)) {
      found.push_back(*rewind);
    }
  }
  return found;
}

void Store::restore_left_pages() {
  for (const GameRow& row : game_rows(database_, "WHERE page = ''")) {
    if (state(row.id).value_or(State()).moved != 0) {
      database_.run(
          "UPDATE games SET page = ? WHERE game = ? AND page = ''",
          {std::string(left_page) + Terms(charter(row.id).value()).page(), row.id.text()});
    }
  }
}

std::int64_t Store::count_all() const {
  return database_.integer("SELECT count(*) FROM charters").value_or(0);
}

std::int64_t Store::total_bytes() const {
  return database_.integer("SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM games")
             .value_or(0) +
         parcels::bytes_held(database_, {});
}

std::int64_t Store::count(Status status, Time since) const {
  return database_
      .integer(
          std::string("SELECT count(*) FROM games WHERE status = ? AND active >= ?") + not_banned,
          {name_of(status), since.unix_seconds})
      .value_or(0);
}

void Store::each_roll(const GameId& game, Serial first, Serial last,
                      const std::function<bool(const ShownRoll&)>& visit) const {
  // A stretch at a time, so that no connection is held for long.
  constexpr Serial stretch = 500;
  bool wanted = true;
  for (Serial end = last; wanted && end >= std::max<Serial>(first, 1); end -= stretch) {
    database_.each(
        "SELECT rolls FROM events WHERE game = ? AND serial BETWEEN ? AND ? AND length(rolls) > 0 "
        "ORDER BY serial DESC",
        {game.text(), std::max(first, end - stretch + 1), end}, [&](const Row& row) {
          if (wanted) {
            const auto rolls =
                from_json<std::vector<ShownRoll>>(Json::parse(inflated(row.bytes(0))));
            wanted = std::ranges::all_of(std::views::reverse(rolls), visit);
          }
        });
  }
}

}  // namespace mwif::server
