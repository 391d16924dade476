// The players' emails that the server carries, a piece to a row.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/base/limits.h"
#include "common/journal/parcel.h"
#include "emwif_daemon/store/database.h"

namespace mwif::server {

struct StoredParcel {
  Digest id{};
  std::int64_t number = 0;  ///< In its game, from 1. It is 0 until the parcel is whole.
  std::size_t held = 0;     ///< How many pieces have come.
  bool dropped = false;     ///< Its pieces have made room for others.
  std::optional<Signed<wire::Docket>> docket{};
  Signed<wire::Waybill> waybill{};
};

/// Someone who can collect a parcel.
struct Addressee {
  Seat seat;
  PublicKey key;
  bool owed = false;  ///< It is kept until they have.
};

/// What one hand-in brings.
struct Consignment {
  const wire::HandIn* hand_in = nullptr;
  Digest id;
  ByteView piece;
  PublicKey sender;
  std::vector<Addressee> addressees;
  Signed<wire::Docket> docket;  ///< In case that makes it whole.
};

namespace parcels {

/// What a parcel counts against the limits beside its pieces.
inline constexpr std::int64_t row_bytes = 4 * limits::kib;

[[nodiscard]] std::optional<StoredParcel> find(const Database& database, const GameId& game,
                                               const Digest& id);
[[nodiscard]] std::optional<StoredParcel> numbered(const Database& database, const GameId& game,
                                                   std::int64_t number);
[[nodiscard]] std::vector<Digest> ids(const Database& database, const GameId& game);
[[nodiscard]] std::optional<Bytes> piece(const Database& database, const GameId& game,
                                         const Digest& id, std::size_t place);

/// Every change to a game's parcels starts here, so that two daemons take turns.
void lock_depot(SqlConnection& connection, const std::string& game);

/// Stores the piece if it is the next. With the last one it numbers the parcel, and queues its
/// emails.
[[nodiscard]] wire::HandedIn add(const Database& database, const Consignment& given);

/// Up to `count` of those that `player` has sent or can collect, from that number on.
[[nodiscard]] std::vector<wire::ListedParcel> listed_for(const Database& database,
                                                         const GameId& game,
                                                         const PublicKey& player, std::int64_t from,
                                                         std::size_t count);
[[nodiscard]] bool is_for(const Database& database, const GameId& game, const PublicKey& player,
                          std::int64_t number);
void note_collected(const Database& database, const PublicKey& player,
                    const std::vector<Signed<wire::Collection>>& collections);
[[nodiscard]] std::vector<Signed<wire::Collection>> collections(const Database& database,
                                                                const GameId& game,
                                                                std::int64_t number);
[[nodiscard]] bool is_owed(const Database& database, const GameId& game, std::int64_t number);
/// The number of the first that `player` has yet to collect, or 0.
[[nodiscard]] std::int64_t first_owed(const Database& database, const GameId& game,
                                      const PublicKey& player);
[[nodiscard]] std::int64_t sent_since(const Database& database, const GameId& game,
                                      const PublicKey& sender, Time time);
/// The seats that have yet to collect something.
[[nodiscard]] Seats laggards(const Database& database, const GameId& game);
/// The seat's holder has gone.
void owe_nothing(SqlConnection& connection, const GameId& game, Seat seat);

/// Without a `game`, for all games.
[[nodiscard]] std::int64_t bytes_held(const Database& database, const std::optional<GameId>& game);
[[nodiscard]] std::int64_t bytes_owed(const Database& database, const GameId& game);
[[nodiscard]] std::int64_t count(const Database& database, const GameId& game);
/// Whether the game's `bytes_held` is the sum over its parcels.
[[nodiscard]] bool adds_up(const Database& database, const GameId& game);
/// Drops the oldest parcel that no player has yet to collect, or an upload that was given up.
/// Without a `game` it takes the largest that has one. Returns false where there is none.
[[nodiscard]] bool drop_oldest(const Database& database, const std::optional<GameId>& game);
/// Drops the sender's upload that is under way, if there is one.
void give_up(const Database& database, const GameId& game, const PublicKey& sender);

}  // namespace parcels
}  // namespace mwif::server
