#pragma once

// The documents by which players change a running game.

#include "common/journal/charter.h"
#include "common/journal/pool.h"
#include "common/rules/machine.h"

namespace mwif {

/// A player's objection, which pauses the game.
struct Dispute {
  std::string reason;
  std::optional<Digest> evidence;  ///< The hash of a file that goes by email.

  MWIF_FIELDS(reason, evidence)
};

/// The start of a phase: all that a rewind puts back.
struct Checkpoint {
  Serial serial = 0;  ///< The event that opened the phase.
  Position position;
  Pools pools;
  Digest log_head;
  Digest trail;                     ///< The hash chain over the checkpoints before it.
  std::optional<Digest> reopens{};  ///< The hash of the `Reopening` of the `done` that opened it.

  MWIF_FIELDS(serial, position, pools, log_head, trail, reopens)
};

/// A checkpoint, with the proof that the game has passed through it.
struct Rewind {
  Checkpoint to;
  std::vector<Digest> later;  ///< The hashes of the checkpoints since.
  std::string reopens{};      ///< That `Reopening`, encoded, where the `done` is taken back too.

  MWIF_FIELDS(to, later, reopens)
};

/// Who is to hold a seat.
struct Substitute {
  Seat seat;
  std::string name;
  std::string email;
  PlayerKeys keys;

  MWIF_FIELDS(seat, name, email, keys)
};

enum class Cure : std::uint8_t { resume, amend, rewind, reseat, remove, move, end, concede, skip };
constexpr std::array<std::string_view, 9> names(Cure /*tag*/) {
  return {"resume", "amend", "rewind", "reseat", "remove", "move", "end", "concede", "skip"};
}

struct Proposal {
  Cure cure{};
  std::string reason{};
  Seats missing{};                 ///< Those for whom a teammate's consent is enough.
  std::optional<Digest> packet{};  ///< The hash of an amendment, which goes by email.
  std::optional<Rewind> rewind{};  ///< It can also come with a new holder of a seat, or a removal.
  std::optional<Substitute> substitute{};
  std::optional<ServerPin> server{};

  std::optional<Seat> removes{};
  std::optional<Skip> skip{};  ///< It comes with an amendment.

  MWIF_FIELDS(cure, reason, missing, packet, rewind, substitute, server, removes, skip)
};

/// A proposal to move to another dice server. The old one may be dead, so no journal holds it until
/// the new one does.
struct Motion {
  GameId game;
  Seat seat;
  Digest nonce;
  Time made;
  Proposal proposal;

  MWIF_FIELDS(game, seat, nonce, made, proposal)
};

/// A player's answer to a motion. It stands alone, and travels by email.
struct Vote {
  static constexpr std::string_view name_space = "vote@mwif-pbem";

  Format format;
  Digest motion;
  Seat seat;
  Mark seen;
  bool declines = false;
  bool forgets = false;  ///< The player's folder lacks openings that the old server had sent it.
  Digest next;           ///< The commitment to the dice value after the seat's next.
  std::string unanswered{};  ///< The roll or draw that was sent with the seat's next value, if any.

  MWIF_FIELDS(format, motion, seat, seen, declines, forgets, next, unanswered)
};

/// A motion and its votes so far, in seat order.
struct Ballot {
  Format format;
  Motion motion;
  std::vector<Signed<Vote>> votes;

  /// Null where `seat` has not voted.
  [[nodiscard]] const Vote* vote_of(Seat seat) const;

  MWIF_FIELDS(format, motion, votes)
};

/// The trail once the checkpoint with that hash has been added.
[[nodiscard]] Digest extend_trail(const Digest& trail, const Digest& checkpoint);

MWIF_CODEC(extern template, Checkpoint);
MWIF_CODEC(extern template, Proposal);
MWIF_CODEC(extern template, Ballot);

}  // namespace mwif
