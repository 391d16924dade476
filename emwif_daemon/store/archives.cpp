#include "emwif_daemon/store/archives.h"

#include <fmt/core.h>

#include "emwif_daemon/store/parcels.h"
#include "emwif_daemon/store/schema.h"

namespace mwif::server::archives {
namespace {

constexpr const char* is_away = "SELECT 1 FROM archives WHERE game = ? AND put_back = 0";

[[noreturn]] void refuse_archived(std::string_view game) {
  refuse("archived", fmt::format("game {} is over and has been archived. The server's operator can "
                                 "put it back",
                                 GameId::parse(game).digest.brief()));
}

}  // namespace

void check_not_away(SqlConnection& connection, const GameId& game) {
  if (connection.integer(is_away, {game.text()})) {
    refuse_archived(game.text());
  }
}

void check_not_away(const Database& database, const GameId& game) {
  // A refusal from within `read` would cost its connection.
  if (database.integer(is_away, {game.text()})) {
    refuse_archived(game.text());
  }
}

void check_page_not_away(const Database& database, const std::string& page) {
  if (const auto game =
          database.bytes("SELECT game FROM archives WHERE page = ? AND put_back = 0", {page})) {
    refuse_archived(*game);
  }
}

std::int64_t count_away(const Database& database) {
  return database.integer("SELECT count(*) FROM archives WHERE put_back = 0").value_or(0);
}

std::vector<GameId> ripe(const Database& database, Time quiet_since) {
  const std::int64_t time = quiet_since.unix_seconds;
  std::vector<GameId> games;
  database.each(
      "SELECT game FROM games WHERE status = 'finished' AND active <= ? AND game NOT IN ("
      "SELECT game FROM notices UNION SELECT game FROM mailings "
      "UNION SELECT game FROM parcels WHERE touched > ? "
      "UNION SELECT game FROM archives WHERE put_back > ?) ORDER BY active, game",
      {time, time, time}, [&](const Row& row) { games.push_back(GameId::parse(row.bytes(0))); });
  return games;
}

Extent extent_of(SqlConnection& connection, const GameId& game) {
  Extent extent;
  connection.each(
      "SELECT serial, games.bytes, coalesce(newest, 0) FROM games LEFT JOIN depots USING (game) "
      "WHERE game = ?",
      {game.text()},
      [&](const Row& row) { extent = {row.integer(0), row.integer(1), row.integer(2)}; });
  return extent;
}

bool take_out(const Database& database, const GameId& game, const Extent& copied) {
  const std::string id = game.text();
  bool taken = false;
  database.write([&](SqlConnection& connection) {
    // Whoever adds to a game locks one of these two rows first.
    const auto page =
        connection.bytes("UPDATE games SET page = page WHERE game = ? RETURNING page", {id});
    if (page) {
      parcels::lock_depot(connection, id);
    }
    taken = page && extent_of(connection, game) == copied;
    if (taken) {
      erase_game(connection, id);
      connection.run("INSERT INTO archives VALUES (?, ?, ?, 0)", {id, copied.events, *page});
    }
  });
  return taken;
}

void put_back(const Database& database, const Database& copy, const GameId& game, Time now) {
  const std::string id = game.text();
  const std::int64_t serial = copy.integer("SELECT serial FROM games WHERE game = ?", {id}).value();
  database.write([&](SqlConnection& connection) {
    const std::int64_t wanted =
        connection
            .integer(
                "INSERT INTO archives VALUES (?, ?, '', ?) ON CONFLICT (game) DO UPDATE SET "
                "put_back = excluded.put_back RETURNING serial",
                {id, serial, now.unix_seconds})
            .value();
    if (connection.integer("SELECT 1 FROM games WHERE game = ?", {id})) {
      refuse("not-archived",
             fmt::format("game {} is already here, and is left as it is", game.digest.brief()));
    }
    if (serial < wanted) {
      refuse("old-archive",
             fmt::format("this archive of game {} ends at event #{}, and a later one at #{}",
                         game.digest.brief(), serial, wanted),
             "Name the later one.");
    }
    copy.snapshot([&](SqlConnection& source) { copy_game(source, connection, id); });
  });
}

}  // namespace mwif::server::archives
