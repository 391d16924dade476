#include "emwif_daemon/store/conversion.h"

#include "emwif_daemon/store/charters.h"
#include "emwif_daemon/store/compression.h"

namespace mwif::server {
namespace {

struct ConvertedEvent {
  std::int64_t serial;
  Bytes request;
  std::int64_t bytes;
  std::int64_t handed;
  int enacts;
  Bytes rolls;
  Bytes event;
  std::string openings;
  Bytes lodged;
};

Strings games_in(SqlConnection& connection, const std::string& table) {
  Strings games;
  connection.each("SELECT DISTINCT game FROM " + table, {},
                  [&](const Row& row) { games.emplace_back(row.bytes(0)); });
  return games;
}

/// The next few, since one event can hold megabytes.
std::vector<ConvertedEvent> events_after(SqlConnection& connection, const std::string& game,
                                         std::int64_t serial) {
  std::vector<ConvertedEvent> events;
  connection.each(
      "SELECT serial, request, bytes, handed, rolls, event, openings, lodged FROM text_events "
      "WHERE game = ? AND serial > ? ORDER BY serial LIMIT 20",
      {game, serial}, [&](const Row& row) {
        const Bytes request = from_hex(row.bytes(1)).value_or(Bytes(row.bytes(1)));
        events.push_back({row.integer(0), request, row.integer(2), row.integer(3),
                          has_text(row.bytes(5), R"("enacts":)") ? 1 : 0, deflated(row.bytes(4)),
                          deflated(row.bytes(5), event_context(game, request)),
                          std::string(row.bytes(6)), Bytes(row.bytes(7))});
      });
  return events;
}

void compress_events(SqlConnection& connection, const std::string& game) {
  for (auto events = events_after(connection, game, 0); !events.empty();
       events = events_after(connection, game, events.back().serial)) {
    // The old rows go first, so that SQLite uses their pages again.
    connection.run("DELETE FROM text_events WHERE game = ? AND serial BETWEEN ? AND ?",
                   {game, events.front().serial, events.back().serial});
    for (const ConvertedEvent& each : events) {
      connection.run("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     {game, each.serial, sql::Binary{each.request}, each.bytes, each.handed,
                      each.enacts, sql::Binary{each.rolls}, sql::Binary{each.event}, each.openings,
                      sql::Binary{each.lodged}});
    }
  }
}

}  // namespace

void compress_journals(SqlConnection& connection) {
  for (const std::string& game : games_in(connection, "text_charters")) {
    charters::add(
        connection, game,
        charters::split_up(
            connection.bytes("DELETE FROM text_charters WHERE game = ? RETURNING charter", {game})
                .value()));
  }
  for (const std::string& game : games_in(connection, "text_events")) {
    compress_events(connection, game);
  }
  connection.run_script("DROP TABLE text_charters; DROP TABLE text_events");
}

}  // namespace mwif::server
