#include "emwif_daemon/store/parcels.h"

#include <fmt/format.h>

#include "common/base/limits.h"
#include "common/platform/system.h"
#include "emwif_daemon/store/archives.h"
#include "emwif_daemon/store/mail_queue.h"

namespace mwif::server::parcels {
namespace {

constexpr int upload_days = 2;

constexpr const char* parcel_columns =
    "SELECT id, number, held, dropped, docket, waybill FROM parcels WHERE game = ? AND ";
constexpr const char* still_owed =
    "EXISTS (SELECT 1 FROM addressees WHERE game = parcels.game AND number = parcels.number AND "
    "owed = 1)";

template <class Document>
std::optional<Signed<Document>> signed_in(ByteView text) {
  return text.empty() ? std::nullopt : std::optional(decode<Signed<Document>>(text));
}

std::optional<StoredParcel> parcel_where(const Database& database, const char* condition,
                                         sql::Values values) {
  std::optional<StoredParcel> found;
  database.each(std::string(parcel_columns) + condition, values, [&](const Row& row) {
    found = {Digest::parse(row.bytes(0)),
             row.integer(1),
             static_cast<std::size_t>(row.integer(2)),
             row.integer(3) == 1,
             signed_in<wire::Docket>(row.bytes(4)),
             decode<Signed<wire::Waybill>>(row.bytes(5))};
  });
  return found;
}

void add_piece(SqlConnection& connection, const Consignment& given) {
  const std::string game = given.hand_in->waybill.document.game.text();
  const std::string id = given.id.text();
  const int place = given.hand_in->place;
  const std::int64_t bytes = std::ssize(given.piece) + (place == 0 ? row_bytes : 0);
  if (place == 0) {
    connection.run("INSERT INTO parcels VALUES (?, ?, 0, ?, 0, 0, 0, 0, '', '', ?)",
                   {game, id, given.sender.text(), encode(given.hand_in->waybill)});
  }
  connection.run("INSERT INTO pieces VALUES (?, ?, ?, ?)",
                 {game, id, place, sql::Binary{given.piece}});
  connection.run(
      "UPDATE parcels SET held = held + 1, bytes = bytes + ?, touched = ? WHERE game = ? AND id = "
      "?",
      {bytes, now().unix_seconds, game, id});
  connection.run("UPDATE depots SET bytes = bytes + ? WHERE game = ?", {bytes, game});
}

void finish_upload(SqlConnection& connection, const Consignment& given) {
  const wire::Waybill& waybill = given.hand_in->waybill.document;
  const std::string game = waybill.game.text();
  const std::string trail =
      sha256(connection.bytes("SELECT trail FROM depots WHERE game = ?", {game}).value() +
             given.id.text())
          .text();
  connection.run("UPDATE depots SET newest = newest + 1, trail = ? WHERE game = ?", {trail, game});
  const std::int64_t number =
      connection.integer("SELECT newest FROM depots WHERE game = ?", {game}).value();
  connection.run("UPDATE parcels SET number = ?, trail = ?, docket = ? WHERE game = ? AND id = ?",
                 {number, trail, encode(given.docket), game, given.id.text()});
  for (const auto& [seat, key, owed] : given.addressees) {
    connection.run("INSERT INTO addressees VALUES (?, ?, ?, ?, ?, '') ON CONFLICT DO NOTHING",
                   {game, key.text(), number, seat.text(), owed ? 1 : 0});
    if (key != given.sender) {
      enqueue(connection,
              {.game = waybill.game, .seat = seat, .serial = waybill.event, .parcel = number});
    }
  }
}

/// `condition` is looked at again under the lock.
void drop_parcel(const Database& database, const std::string& game, const std::string& id,
                 const std::string& condition) {
  database.write([&](SqlConnection& connection) {
    lock_depot(connection, game);
    const auto bytes = connection.integer(
        "SELECT bytes FROM parcels WHERE game = ? AND id = ? AND " + condition, {game, id});
    if (!bytes) {
      return;
    }
    connection.run("UPDATE depots SET bytes = bytes - ? WHERE game = ?", {*bytes, game});
    connection.run("DELETE FROM pieces WHERE game = ? AND id = ?", {game, id});
    connection.run("DELETE FROM parcels WHERE game = ? AND id = ? AND number = 0", {game, id});
    connection.run("UPDATE parcels SET dropped = 1 WHERE game = ? AND id = ?", {game, id});
  });
}

}  // namespace

std::optional<StoredParcel> find(const Database& database, const GameId& game, const Digest& id) {
  return parcel_where(database, "id = ?", {game.text(), id.text()});
}

std::optional<StoredParcel> numbered(const Database& database, const GameId& game,
                                     std::int64_t number) {
  return parcel_where(database, "number = ?", {game.text(), number});
}

std::vector<Digest> ids(const Database& database, const GameId& game) {
  std::vector<Digest> all;
  database.each("SELECT id FROM parcels WHERE game = ? ORDER BY number", {game.text()},
                [&](const Row& row) { all.push_back(Digest::parse(row.bytes(0))); });
  return all;
}

std::optional<Bytes> piece(const Database& database, const GameId& game, const Digest& id,
                           std::size_t place) {
  return database.bytes("SELECT content FROM pieces WHERE game = ? AND id = ? AND place = ?",
                        {game.text(), id.text(), static_cast<std::int64_t>(place)});
}

void lock_depot(SqlConnection& connection, const std::string& game) {
  connection.run(
      "INSERT INTO depots VALUES (?, 0, 0, '') ON CONFLICT (game) DO UPDATE SET newest = "
      "depots.newest",
      {game});
}

wire::HandedIn add(const Database& database, const Consignment& given) {
  const wire::Waybill& waybill = given.hand_in->waybill.document;
  const std::string game = waybill.game.text();
  const std::string id = given.id.text();
  wire::HandedIn outcome;
  database.write([&](SqlConnection& connection) {
    lock_depot(connection, game);
    archives::check_not_away(connection, waybill.game);
    auto held = static_cast<int>(
        connection.integer("SELECT held FROM parcels WHERE game = ? AND id = ?", {game, id})
            .value_or(0));
    if (given.hand_in->place == held) {
      add_piece(connection, given);
      if (++held == std::ssize(waybill.pieces)) {
        finish_upload(connection, given);
      }
    }
    outcome = {
        {},
        held,
        signed_in<wire::Docket>(
            connection.bytes("SELECT docket FROM parcels WHERE game = ? AND id = ?", {game, id})
                .value_or(""))};
  });
  return outcome;
}

std::vector<wire::ListedParcel> listed_for(const Database& database, const GameId& game,
                                           const PublicKey& player, std::int64_t from,
                                           std::size_t count) {
  std::vector<wire::ListedParcel> listed;
  database.each(
      "SELECT number, waybill, dropped, collection, trail FROM addressees JOIN parcels USING "
      "(game, "
      "number) WHERE game = ? AND player = ? AND number >= ? ORDER BY number LIMIT ?",
      {game.text(), player.text(), from, static_cast<std::int64_t>(count)}, [&](const Row& row) {
        listed.push_back({row.integer(0), decode<Signed<wire::Waybill>>(row.bytes(1)),
                          row.integer(2) == 1, signed_in<wire::Collection>(row.bytes(3)),
                          Digest::parse(row.bytes(4))});
      });
  return listed;
}

bool is_for(const Database& database, const GameId& game, const PublicKey& player,
            std::int64_t number) {
  return database
      .integer("SELECT owed FROM addressees WHERE game = ? AND player = ? AND number = ?",
               {game.text(), player.text(), number})
      .has_value();
}

void note_collected(const Database& database, const PublicKey& player,
                    const std::vector<Signed<wire::Collection>>& collections) {
  if (collections.empty()) {
    return;
  }
  database.write([&](SqlConnection& connection) {
    for (const Signed<wire::Collection>& collection : collections) {
      const std::string game = collection.document.game.text();
      connection.run(
          "UPDATE addressees SET owed = 0, collection = ? WHERE game = ? AND player = ? AND number "
          "= (SELECT number FROM parcels WHERE game = ? AND id = ?)",
          {encode(collection), game, player.text(), game, collection.document.parcel.text()});
    }
  });
}

std::vector<Signed<wire::Collection>> collections(const Database& database, const GameId& game,
                                                  std::int64_t number) {
  std::vector<Signed<wire::Collection>> all;
  database.each(
      "SELECT collection FROM addressees WHERE game = ? AND number = ? AND collection <> '' ORDER "
      "BY seat",
      {game.text(), number},
      [&](const Row& row) { all.push_back(decode<Signed<wire::Collection>>(row.bytes(0))); });
  return all;
}

bool is_owed(const Database& database, const GameId& game, std::int64_t number) {
  return database.integer(
             "SELECT count(*) FROM addressees WHERE game = ? AND number = ? AND owed = 1",
             {game.text(), number}) != 0;
}

std::int64_t first_owed(const Database& database, const GameId& game, const PublicKey& player) {
  return database
      .integer(
          "SELECT number FROM addressees WHERE game = ? AND player = ? AND owed = 1 ORDER BY "
          "number LIMIT 1",
          {game.text(), player.text()})
      .value_or(0);
}

std::int64_t sent_since(const Database& database, const GameId& game, const PublicKey& sender,
                        Time time) {
  return database
      .integer(
          "SELECT count(*) FROM parcels WHERE game = ? AND sender = ? AND number > 0 AND touched "
          ">= ?",
          {game.text(), sender.text(), time.unix_seconds})
      .value_or(0);
}

Seats laggards(const Database& database, const GameId& game) {
  Seats seats;
  database.each("SELECT DISTINCT seat FROM addressees WHERE game = ? AND owed = 1 ORDER BY seat",
                {game.text()}, [&](const Row& row) { seats.push_back(Seat::parse(row.bytes(0))); });
  return seats;
}

void owe_nothing(SqlConnection& connection, const GameId& game, Seat seat) {
  connection.run("UPDATE addressees SET owed = 0 WHERE game = ? AND seat = ? AND owed = 1",
                 {game.text(), seat.text()});
}

std::int64_t bytes_held(const Database& database, const std::optional<GameId>& game) {
  return (game ? database.integer("SELECT bytes FROM depots WHERE game = ?", {game->text()})
               : database.integer("SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM depots"))
      .value_or(0);
}

std::int64_t bytes_owed(const Database& database, const GameId& game) {
  return database
      .integer(
          std::string(
              "SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM parcels WHERE game = ? AND ") +
              still_owed,
          {game.text()})
      .value_or(0);
}

std::int64_t count(const Database& database, const GameId& game) {
  return database.integer("SELECT newest FROM depots WHERE game = ?", {game.text()}).value_or(0);
}

bool adds_up(const Database& database, const GameId& game) {
  return database.integer(
             "SELECT CAST(coalesce(sum(bytes), 0) - coalesce((SELECT bytes FROM depots WHERE game "
             "= ?), 0) AS BIGINT) FROM parcels WHERE game = ? AND dropped = 0",
             {game.text(), game.text()}) == 0;
}

bool drop_oldest(const Database& database, const std::optional<GameId>& game) {
  const std::string spare = fmt::format("dropped = 0 AND (number > 0 OR touched < {}) AND NOT {}",
                                        days_after(now(), -upload_days).unix_seconds, still_owed);
  const std::optional<std::string> from = game
                                              ? game->text()
                                              : database.bytes(
                                                    "SELECT game FROM depots WHERE EXISTS (SELECT "
                                                    "1 FROM parcels WHERE game = depots.game AND " +
                                                    spare + ") ORDER BY bytes DESC LIMIT 1");
  const auto id = database.bytes(
      "SELECT id FROM parcels WHERE game = ? AND " + spare + " ORDER BY number LIMIT 1",
      {from.value_or("")});
  if (id) {
    drop_parcel(database, *from, *id, spare);
  }
  return id.has_value();
}

void give_up(const Database& database, const GameId& game, const PublicKey& sender) {
  if (const auto id =
          database.bytes("SELECT id FROM parcels WHERE game = ? AND number = 0 AND sender = ?",
                         {game.text(), sender.text()})) {
    drop_parcel(database, game.text(), *id, "number = 0");
  }
}

}  // namespace mwif::server::parcels
