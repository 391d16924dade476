#pragma once

// What a journal amounts to. It is the same for the server and for every player, bounded by the
// size of one phase, and stored, so nobody replays a game.

#include "common/journal/charter.h"
#include "common/journal/event.h"
#include "common/journal/ledger.h"
#include "common/journal/pool.h"

namespace mwif {

/// Standing orders that the server holds.
struct Lodging {
  Serial serial = 0;
  Digest cover;

  MWIF_FIELDS(serial, cover)
};

/// Keys that held a seat up to an event.
struct FormerHolder {
  PlayerKeys keys;
  Serial until = 0;

  MWIF_FIELDS(keys, until)
};

/// A seat as it stands now. The charter only starts it.
struct Member {
  std::string name{};
  std::string email{};
  Strings powers{};
  std::optional<PlayerKeys> keys{};  ///< Absent until the seat is taken.
  std::int64_t throws = 0;
  Digest player_hash{};  ///< The two commitments for the next throw.
  Digest server_hash{};
  Serial latest = 0;              ///< The seat's newest event.
  std::vector<Serial> unbound{};  ///< Its throws in this phase that no packet holds yet.
  std::optional<Lodging> orders{};
  std::optional<Lodging> next_orders{};  ///< Lodged after this phase had begun.
  std::optional<Digest> based_on{};    ///< The log's head under `unbound`, if it was amended since.
  Serial since = 0;                    ///< The event that last handed the seat over.
  std::vector<FormerHolder> former{};  ///< Newest first.
  bool arriving = false;               ///< Its new holder has yet to join.
  Serial forgot = 0;  ///< Its openings up to this event were lost with a dice server.

  Serial removed = 0;  ///< The event with which it was removed, or left.
  std::optional<SitOut> sits_out{};

  [[nodiscard]] bool is_spectator() const { return powers.empty(); }
  MWIF_FIELDS(name, email, powers, keys, throws, player_hash, server_hash, latest, unbound, orders,
              next_orders, based_on, since, former, arriving, forgot, removed, sits_out)
};

/// An eliminated player watches, and can still dispute and propose.
enum class Role : std::uint8_t { active, eliminated, removed, spectator };
constexpr std::array<std::string_view, 4> names(Role /*tag*/) {
  return {"active", "eliminated", "removed", "spectator"};
}

/// An event of a simultaneous phase, with what is needed to check it once it is opened.
struct Sealed {
  Serial serial = 0;
  Seat seat{};
  Kind kind{};
  Digest cover{};
  std::optional<Digest> result_cover{};
  std::optional<Digest> player_value{};
  std::optional<Digest> server_hash{};
  std::optional<Digest> packet{};
  std::map<std::string, int> entered{};  ///< By pool: how many chits had entered it by then.

  MWIF_FIELDS(serial, seat, kind, cover, result_cover, player_value, server_hash, packet, entered)
};

/// A live ask that has no answer yet.
struct OpenQuestion {
  Serial serial = 0;
  Seat asker;
  int rank = 0;  ///< Of its step.
  Purpose purpose;
  Answer asked;  ///< As its receipt has it.

  MWIF_FIELDS(serial, asker, rank, purpose, asked)
};

/// All that is forgotten when the phase ends.
struct PhaseState {
  Digest id;    ///< The hash of the receipt that opened it.
  Seats begun;  ///< Who has started and not finished. In a sequential phase, the baton's holder.
  Ledger ledger;
  std::vector<Sealed> sealed;
  bool touched = false;                  ///< It has had an event other than `orders`.
  std::map<std::string, int> lodgings;   ///< By seat: its `orders` events.
  std::map<std::string, int> petitions;  ///< By seat: its disputes, proposals and addresses.
  std::optional<Seat> drawing{};         ///< In a simultaneous phase: who has frozen the pools.
  std::vector<OpenQuestion> questions{};

  /// The seat no longer holds the baton or the pools.
  void let_go(Seat seat);
  /// Null unless the ask with that serial awaits its answer.
  [[nodiscard]] const OpenQuestion* question(Serial serial) const;

  MWIF_FIELDS(id, begun, ledger, sealed, touched, lodgings, petitions, drawing, questions)
};

/// How things stood just before a `done`: all that taking it back restores.
struct Reopening {
  Serial serial = 0;  ///< Of the `done`.
  Seat seat;
  std::vector<Serial> unbound;
  std::optional<Digest> based_on;
  Position position;
  PhaseState phase;
  Digest log_head;
  Digest trail;

  MWIF_FIELDS(serial, seat, unbound, based_on, position, phase, log_head, trail)
};

struct OpenDispute {
  Serial serial = 0;
  Seat seat;

  MWIF_FIELDS(serial, seat)
};

struct OpenProposal {
  Serial serial = 0;
  Seat seat;
  Time time;
  Proposal proposal;
  Seats consents;

  MWIF_FIELDS(serial, seat, time, proposal, consents)
};

struct State {
  Format format;
  Status status{};
  std::optional<Mark> head;
  Time time;
  Digest log_head;
  std::vector<Member> roster;  ///< The players, and after them the spectators.
  Position position;
  PhaseState phase;
  Pools pools;
  Digest trail;  ///< The hash chain over the checkpoints that lead here.
  std::vector<OpenDispute> disputes;
  std::optional<OpenProposal> proposal;
  std::optional<ServerPin> server;  ///< In place of the charter's, since the event `moved`.
  Serial moved = 0;
  std::string conceded;  ///< The side that has given the game up.

  std::optional<Time> played;  ///< While the newest events are onlookers': the time before those.
  std::optional<Reopening> reopening{};  ///< Of the last `done`, until someone acts on it.

  /// The state before a game's first event.
  [[nodiscard]] static State initial(const Terms& terms);
  [[nodiscard]] static State from_bytes(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;

  [[nodiscard]] Serial serial() const { return head ? head->serial : 0; }
  /// Refuses a seat that the game lacks.
  [[nodiscard]] const Member& member(Seat seat) const;

  /// The same, but a seat that the game lacks is nobody's.
  [[nodiscard]] const Member& member_or_nobody(Seat seat) const;
  [[nodiscard]] Role role_of(Seat seat) const;
  /// The players and spectators who have not been removed.
  [[nodiscard]] Seats present() const;
  /// Those of them who are spectators.
  [[nodiscard]] Seats spectators() const;
  /// The log's head on which `seat` builds its packet.
  [[nodiscard]] Digest log_for(Seat seat) const { return member(seat).based_on.value_or(log_head); }

  [[nodiscard]] bool is_paused() const { return proposal || !disputes.empty(); }
  /// Null where it has none.
  [[nodiscard]] const OpenDispute* dispute_of(Seat seat) const;

  /// Forgets what belongs to the phase, and puts into force the orders that waited for its end.
  void end_phase();

  MWIF_FIELDS(format, status, head, time, log_head, roster, position, phase, pools, trail, disputes,
              proposal, server, moved, conceded, played, reopening)
};

MWIF_CODEC(extern template, Reopening);

[[nodiscard]] inline const ServerPin& server_of(const Terms& terms, const State& state) {
  return state.server ? *state.server : terms.charter().server;
}

/// A state read by its game's terms. It refers to both, which must outlive it.
class Situation {
 public:
  Situation(const Terms& terms, const State& state);

  [[nodiscard]] const Terms& terms() const { return *terms_; }
  [[nodiscard]] const State& state() const { return *state_; }
  [[nodiscard]] const Table& table() const { return table_; }
  [[nodiscard]] const Position& position() const { return state_->position; }
  [[nodiscard]] const Phase& phase() const;
  [[nodiscard]] const ServerPin& server() const { return server_of(*terms_, *state_); }

  /// Whether the game has the rules that came with that version.
  [[nodiscard]] bool has_semantics(int version) const {
    return terms_->charter().semantics >= version;
  }
  /// The time of a receipt that is made when the server's clock says `stamped`.
  [[nodiscard]] Time next_time(Time stamped) const;

  /// Whether the phase's events are covered until its end.
  [[nodiscard]] bool is_sealed() const;
  [[nodiscard]] std::optional<Seat> baton() const;
  /// Who may act now: nobody in a paused game. Before the start, who has yet to join.
  [[nodiscard]] Seats due() const;
  /// The same, but in a paused game those who could end the pause, and else those who owe an
  /// answer.
  [[nodiscard]] Seats waited_for() const;
  /// The active players of the side that is asked, with the question's owner first.
  [[nodiscard]] Seats answerers(const Answer& asked) const;
  /// The open seats that anyone could take now.
  [[nodiscard]] Seats open_seats() const;
  /// How many more could watch.
  [[nodiscard]] int room_to_watch() const;
  /// In a game that has ended because the others are out, the players who are left.
  [[nodiscard]] std::optional<Seats> survivors() const;
  /// Whether another player could take the phase from under `seat`, who is due.
  [[nodiscard]] bool is_contested(Seat seat) const;
  /// Whether the throw stands in the log by itself, and leaves the phase open to the others.
  [[nodiscard]] bool is_aside(Seat seat, Kind kind, const Purpose& purpose) const;
  /// Whether new orders, or in a simultaneous phase another's draw, could overtake their throw.
  [[nodiscard]] bool is_fluid_for(Seat seat) const;
  [[nodiscard]] Standing standing() const;
  /// Those who can open a secret of `seat`'s.
  [[nodiscard]] Seats audience(Seat seat, Audience who) const;

  /// "Spring 1805 impulse 1".
  [[nodiscard]] std::string moment() const;
  /// "Boris is due for M1 March", with no full stop.
  [[nodiscard]] std::string who_is_due() const;

 private:
  const Terms* terms_;
  const State* state_;
  Table table_;
};

/// The log's head once `hash`, a packet's or a bare phase's request's, has entered the log.
[[nodiscard]] Digest extend_log(const Digest& head, const Digest& hash);

/// A short code over the game and every player's keys, for players to compare.
[[nodiscard]] std::string roster_fingerprint(const Terms& terms, const State& state);

}  // namespace mwif
