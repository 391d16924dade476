#pragma once

#include <deque>
#include <functional>

#include "common/journal/state.h"
#include "mwif_pbem/record_log/packet.h"
#include "mwif_pbem/settings/identity.h"
#include "tests/bench/line.h"

namespace mwif::test {

/// A Global War of Anna against Boris on the server at `url`, but for its keys and its nonce.
[[nodiscard]] Charter duel_pattern(const std::string& url, const PublicKey& server, int turns);

/// Entries, and the same as they are lodged with a request.
struct Lodgement {
  Items items;
  Blob lodged;
};

/// An event, as the server would give it to its author.
struct Played {
  wire::Record record;
  Bytes packet;  ///< Of a `done` that has one.
};

/// Both players of a game, who speak the real protocol and keep no folder.
class Duel {
 public:
  /// Takes the events since its last call, and returns the state after them.
  using Follower = std::function<State(const std::deque<Played>&)>;

  Duel(Charter pattern, std::vector<Identity> players);

  [[nodiscard]] const Terms& terms() const { return *terms_; }
  /// Within a phase, it lacks the rolls since `settle`.
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] Seat due() const { return due_; }

  void connect(const std::string& url) { line_.emplace(url); }
  void hang_up() { line_.reset(); }
  /// Without one, it checks and applies each event as a player's tool would.
  void hand_events_to(Follower follower) { follower_ = std::move(follower); }

  void take_seats();
  /// Does the least that leads to the next land action.
  void reach_land_action();
  /// The same as far as the next impulse's first phase.
  void reach_impulse(bool ending_turn);

  [[nodiscard]] Lodgement lodge(Items items) const;
  /// A land combat roll. The event lasts until the next request.
  const Event& attack(std::string hex, const Lodgement& before);
  /// Throws unless the last roll's receipt is the server's, follows from the one before it, and has
  /// the dice that the two commitments give.
  void check_last_roll() const;
  void finish(const Lodgement& last);
  void settle();

 private:
  const Event& send(Kind kind, Body body, wire::Submission submission);
  const Event& roll(Purpose purpose, const Lodgement& before);
  void step(bool ending_turn);
  [[nodiscard]] const Identity& player() const { return players_.at(due_.index()); }
  [[nodiscard]] Digest value_for(std::int64_t number) const;

  std::vector<Identity> players_;
  SigningKey ticket_;
  std::shared_ptr<const Terms> terms_;
  std::optional<Line> line_;
  Follower follower_;
  State settled_;
  State state_;
  std::deque<Played> unsettled_;
  Seat due_;
  bool bare_ = false;
  Packet packet_;
  Digest chain_;
  Digest sent_;      ///< The last request's hash,
  Digest promised_;  ///< and the server's commitment before it.
};

}  // namespace mwif::test
