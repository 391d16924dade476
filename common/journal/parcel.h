// A parcel is an email's payload in the dice server's hands. docs/protocol.md gives the documents'
// meaning in full.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "common/journal/bundle.h"

namespace mwif::wire {

inline constexpr std::string_view hand_in_route = "/v1/hand-in";
inline constexpr std::string_view parcels_route = "/v1/parcels";
inline constexpr std::string_view piece_route = "/v1/piece";

/// The code of the refusal of a server whose operator has switched delivery off.
inline constexpr const char* no_delivery = "no-delivery";

/// The server's word that it holds a parcel whole.
struct Docket {
  static constexpr std::string_view name_space = "docket@mwif-pbem";

  Format format{};
  GameId game{};
  Digest parcel{};  ///< The hash of its waybill.
  Serial written = 0;
  Seats to{};
  Time time{};

  MWIF_FIELDS(format, game, parcel, written, to, time)
};

/// What a sender signs for a parcel. It is all that the server can read of it.
struct Waybill {
  static constexpr std::string_view name_space = "waybill@mwif-pbem";

  Format format{};
  GameId game{};
  Seat from{};
  LetterKind kind{};
  Serial event = 0;    ///< The sender's own that it belongs to. Its key signs the waybill.
  Serial written = 0;  ///< The journal's end. It is encrypted to those who held the seats then.
  Seats to{};
  std::int64_t size = 0;
  Digest hash{};
  std::vector<Digest> pieces{};  ///< The hash of each.
  /// For the sender's last parcel to all of `to`, so that they notice if it is kept from them.
  std::optional<Signed<Docket>> follows{};

  /// Fills in the size and the hashes.
  void describe(ByteView payload);
  /// Refuses one whose size, pieces and recipients cannot be so.
  void check_shape() const;
  /// Whether `bytes` are its piece number `place`, from 0.
  [[nodiscard]] bool has_piece(std::size_t place, ByteView bytes) const;

  MWIF_FIELDS(format, game, from, kind, event, written, to, size, hash, pieces, follows)
};

[[nodiscard]] ByteView piece_of(ByteView payload, std::size_t place);

/// A recipient's word that they have a parcel.
struct Collection {
  static constexpr std::string_view name_space = "collection@mwif-pbem";

  Format format{};
  GameId game{};
  Digest parcel{};
  Seat seat{};

  MWIF_FIELDS(format, game, parcel, seat)
};

/// The first line of a hand-in. The piece follows it, unless the sender only asks how far it is.
struct HandIn {
  Signed<Waybill> waybill{};
  int place = 0;

  MWIF_FIELDS(waybill, place)
};

struct HandedIn {
  Format format{};
  int pieces = 0;  ///< How many the server now holds.
  std::optional<Signed<Docket>> docket{};

  MWIF_FIELDS(format, pieces, docket)
};

struct ParcelQuery {
  static constexpr std::string_view name_space = "parcels@mwif-pbem";

  Format format{};
  GameId game{};
  Seat seat{};
  std::int64_t from = 0;  ///< Lists the asker's parcels from this number on, unless it is 0.
  std::vector<Signed<Collection>> collected{};
  std::vector<Digest> sent{};  ///< Asks what has become of these parcels of the asker's.

  MWIF_FIELDS(format, game, seat, from, collected, sent)
};

struct PieceQuery {
  static constexpr std::string_view name_space = "piece@mwif-pbem";

  Format format{};
  GameId game{};
  Seat seat{};
  Digest parcel{};
  int place = 0;

  MWIF_FIELDS(format, game, seat, parcel, place)
};

struct ListedParcel {
  std::int64_t number = 0;
  Signed<Waybill> waybill{};
  bool dropped = false;
  std::optional<Signed<Collection>> collection{};  ///< The asker's.
  Digest trail{};  ///< A hash chain over the ids of the game's parcels, up to this one.

  MWIF_FIELDS(number, waybill, dropped, collection, trail)
};

/// The answer to a ParcelQuery. It is signed, so that a false one is proof against the server.
struct Manifest {
  static constexpr std::string_view name_space = "manifest@mwif-pbem";

  Format format{};
  GameId game{};
  Digest query{};  ///< Its hash.
  Time time{};
  std::vector<ListedParcel> parcels{};
  bool more = false;
  std::vector<Signed<Collection>> collections{};  ///< Of the query's `sent`.
  std::vector<Digest> lacking{};                  ///< Those of them that it does not hold.
  std::int64_t owed = 0;  ///< The first parcel that it keeps for the asker to collect.

  MWIF_FIELDS(format, game, query, time, parcels, more, collections, lacking, owed)
};

}  // namespace mwif::wire
