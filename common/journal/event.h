#pragma once

// A journal's documents. docs/protocol.md gives their meaning in full.

#include "common/journal/cover.h"
#include "common/journal/proposal.h"

namespace mwif {

enum class Kind : std::uint8_t {
  register_game,
  join,
  watch,
  start,
  take,
  roll,
  draw,
  ask,
  pool,
  orders,
  done,
  answer,
  sit_out,
  dispute,
  propose,
  consent,
  decline,
  withdraw,
  address,
  leave,
  move,
  reopen
};
constexpr std::array<std::string_view, 22> names(Kind /*tag*/) {
  return {"register", "join",     "watch",   "start",  "take",    "roll",    "draw",    "ask",
          "pool",     "orders",   "done",    "answer", "sit-out", "dispute", "propose", "consent",
          "decline",  "withdraw", "address", "leave",  "move",    "reopen"};
}

constexpr bool uses_dice(Kind kind) { return kind == Kind::roll || kind == Kind::draw; }
/// A "throw" stands in its player's packet, and makes all before it final: a roll, a draw, an ask,
/// or a change to a pool.
constexpr bool is_throw(Kind kind) {
  return uses_dice(kind) || kind == Kind::ask || kind == Kind::pool;
}
/// A "change" is about the game itself, and can be made whoever is due.
constexpr bool is_change(Kind kind) { return kind >= Kind::dispute; }

constexpr bool takes_seat(Kind kind) {
  return kind == Kind::register_game || kind == Kind::join || kind == Kind::watch;
}

/// Someone who only watches comes or goes, which does not show the game to be alive.
constexpr bool is_onlookers(Kind kind) { return kind == Kind::watch || kind == Kind::leave; }

/// It only settles something for later, and is no move.
constexpr bool is_provision(Kind kind) { return kind == Kind::orders || kind == Kind::sit_out; }

/// Such a request names the phase and the log that it is made on.
constexpr bool is_play(Kind kind) {
  return kind == Kind::take || kind == Kind::done || is_throw(kind);
}

/// What an invitation's one-use key signs.
struct SeatClaim {
  static constexpr std::string_view name_space = "seat@mwif-pbem";

  Format format;
  GameId game;
  Seat seat;
  PlayerKeys keys;

  MWIF_FIELDS(format, game, seat, keys)
};

struct Enrolment {
  PlayerKeys keys;
  Digest next;                ///< The hash of the player's first dice value.
  std::optional<Blob> claim;  ///< The seat key's signature over the SeatClaim.

  std::string name{};  ///< For an open seat, or to watch.
  std::string email{};
  MWIF_FIELDS(keys, next, claim, name, email)
};

/// The player's half of a throw.
struct Reveal {
  std::int64_t number = 0;  ///< Counts the seat's throws, from 1.
  Digest hash;
  Digest value;
  Digest next;

  MWIF_FIELDS(number, hash, value, next)
};

/// Who can open a secret before the game's end.
enum class Audience : std::uint8_t { me, side };
constexpr std::array<std::string_view, 2> names(Audience /*tag*/) { return {"me", "side"}; }

/// The steps of a `pool` request.
inline constexpr std::string_view make_pool = "make";
inline constexpr std::string_view add_to_pool = "add";
inline constexpr std::string_view return_to_pool = "return";
inline constexpr std::string_view show_chits = "show";
inline constexpr std::string_view discard_chits = "discard";
inline constexpr std::string_view remove_chits = "remove";
inline constexpr std::string_view move_chits = "move";
inline constexpr std::string_view shuffle_discards = "shuffle";

/// What a throw is for.
struct Purpose {
  std::string step{};
  std::string subject{};
  int round = 0;
  std::optional<Dice> dice{};
  /// The list to draw from, an ask's options, the chits that a change to a pool or a draw from a
  /// hand concerns, or the targets that share a roll's dice evenly.
  Strings from{};
  int count = 0;
  Stated stated{};
  std::optional<Digest> chain{};  ///< The head of the draft's chain: what the throw makes final.
  std::string pool{};
  std::optional<Audience> secret{};  ///< The result stays covered.
  std::string power{};               ///< In an ask, the power or side whose orders answer.
  std::string title{};               ///< The step's, where no open result gives it.
  bool live = false;   ///< In an ask: it goes to the player, whatever their orders say.
  Strings faces{};     ///< Of each chit that is turned face up.
  std::string pile{};  ///< The player's own, into which chits are drawn or moved.

  /// Whether it is a draw among the chits that a player holds.
  [[nodiscard]] bool draws_from_hand() const { return count > 0 && !pool.empty() && !from.empty(); }

  MWIF_FIELDS(step, subject, round, dice, from, count, stated, chain, pool, secret, power, title,
              live, faces, pile)
};

struct Decision {
  Picks picks{};
  Stated stated{};
  std::string note{};                  ///< Only where there is no packet to hold it.
  std::optional<age::Identity> key{};  ///< Opens the sealed packet.

  Seats eliminates{};
  std::vector<Serial> discloses{};  ///< The secret throws that its packet proves, for the page.
  MWIF_FIELDS(picks, stated, note, key, eliminates, discloses)
};

struct Body {
  std::optional<Enrolment> enrolment{};
  std::optional<Reveal> reveal{};
  std::optional<Purpose> purpose{};
  std::optional<Decision> decision{};
  std::optional<Digest> cover{};   ///< For orders, or for a sealed purpose or decision.
  std::optional<Digest> log{};     ///< The log's head, on which the player acts.
  std::optional<Digest> lodged{};  ///< The hash of the entries lodged with the request.
  std::optional<Digest> packet{};
  bool for_side = false;
  std::optional<Seat> pass_to{};
  std::optional<Digest> key{};  ///< In `done`, the cover of the key to the packet's secret items.
  std::optional<Dispute> dispute{};
  std::optional<Proposal> proposal{};
  Serial about = 0;  ///< The proposal, dispute, live ask or `done` that is answered or taken back.
  std::string email{};
  std::optional<Ballot> ballot{};
  bool freezes = false;  ///< In `take`: the orders and pools stay as they are for the next throw.
  Strings answer{};
  std::optional<SitOut> sits_out{};

  MWIF_FIELDS(enrolment, reveal, purpose, decision, cover, log, lodged, packet, for_side, pass_to,
              key, dispute, proposal, about, email, ballot, freezes, answer, sits_out)
};

struct Request {
  static constexpr std::string_view name_space = "request@mwif-pbem";

  Format format{};
  GameId game{};
  Seat seat{};
  Kind kind{};
  std::optional<Digest> phase{};  ///< The hash of the receipt that opened it.
  std::optional<Mark> seen{};
  Body body{};

  MWIF_FIELDS(format, game, seat, kind, phase, seen, body)
};

/// How a throw came out.
struct Result {
  Digest value;  ///< The server's half.
  std::string title;
  std::vector<int> dice;
  Strings drawn;
  Strings sides{};  ///< In a contest, whose each die is.

  MWIF_FIELDS(value, title, dice, drawn, sides)
};

/// What a player's standing orders have answered.
struct Answer {
  Seat seat{};
  std::string player{};
  std::string step{};
  std::string title{};
  Stated facts{};     ///< Those that were stated, and those that the server gives.
  Serial orders = 0;  ///< The event that lodged the orders in force, if any are.
  Strings items{};
  bool live = false;  ///< It has no items, and is left to an `answer` event.

  MWIF_FIELDS(seat, player, step, title, facts, orders, items, live)
};

struct Outcome {
  std::optional<Digest> hash;  ///< The server's commitment that this throw opens.
  std::optional<Digest> next;  ///< Its commitment for the seat's next throw.
  std::optional<Result> result;
  std::optional<Digest> cover;  ///< For a sealed or secret result, or for chits' salts or seed.
  std::vector<Serial> binds;    ///< The throws that the packet must hold.
  std::vector<Answer> answers;
  Serial enacts = 0;          ///< The proposal that now takes effect.
  std::vector<Digest> nexts;  ///< In a move, the new server's commitment for each seat.
  Strings taken{};            ///< The numbers of the chits that a draw has taken from a hand.

  MWIF_FIELDS(hash, next, result, cover, binds, answers, enacts, nexts, taken)
};

enum class Status : std::uint8_t { awaiting, playing, finished };
constexpr std::array<std::string_view, 3> names(Status /*tag*/) {
  return {"awaiting", "playing", "finished"};
}

/// Where a game stands, as a receipt reports it.
struct Standing {
  Status status{};
  int turn = 0;
  int impulse = 0;
  std::string phase;
  std::string phasing;
  Seats due;

  MWIF_FIELDS(status, turn, impulse, phase, phasing, due)
};

struct Receipt {
  static constexpr std::string_view name_space = "receipt@mwif-pbem";

  Format format;
  GameId game;
  Serial serial = 0;
  std::optional<Digest> previous;
  Digest request;
  std::string player;
  PublicKey player_key;
  PublicKey server_key;
  Time time;
  Outcome outcome;
  Standing position;

  MWIF_FIELDS(format, game, serial, previous, request, player, player_key, server_key, time,
              outcome, position)
};

struct Event {
  Signed<Request> request;
  Signed<Receipt> receipt;
  std::vector<Opening> openings;  ///< What the event makes public.

  [[nodiscard]] Serial serial() const { return receipt.document.serial; }
  [[nodiscard]] Kind kind() const { return request.document.kind; }
  [[nodiscard]] Seat seat() const { return request.document.seat; }
  [[nodiscard]] const Body& body() const { return request.document.body; }
  [[nodiscard]] const Outcome& outcome() const { return receipt.document.outcome; }

  [[nodiscard]] Mark mark() const;

  MWIF_FIELDS(request, receipt, openings)
};

MWIF_CODEC(extern template, Purpose);
MWIF_CODEC(extern template, Decision);
MWIF_CODEC(extern template, Request);
MWIF_CODEC(extern template, Receipt);
MWIF_CODEC(extern template, Event);

}  // namespace mwif
