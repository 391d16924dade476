#pragma once

// A game in memory, with the keys of its server and of all its players.

#include "common/journal/apply.h"
#include "common/journal/vault.h"
#include "common/journal/wire.h"
#include "mwif_pbem/record_log/units.h"

namespace mwif::fuzz {

/// A few phases that use all that a ruleset can say.
[[nodiscard]] const Ruleset& small_ruleset();

/// A game of World in Flames, with the units and codes of ini_examples/.
[[nodiscard]] const Vocabulary& wif_words();
[[nodiscard]] const Board& wif_board();

[[nodiscard]] const SigningKey& server_key();
[[nodiscard]] const SigningKey& key_of(Seat seat);
[[nodiscard]] Digest ticket_secret();

/// The first side has two players if it has two powers, and each other side one.
[[nodiscard]] Charter charter_for(const Ruleset& ruleset, bool bidding);

/// A copy goes on by itself.
class Bench {
 public:
  explicit Bench(Charter charter);

  [[nodiscard]] const Terms& terms() const { return *terms_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] Situation now() const { return {*terms_, state_}; }

  /// What the first player who is due might send, in order. Hashes and dice values are left blank.
  [[nodiscard]] std::vector<wire::Submission> moves() const;

  /// Fills in what is blank with what is right, so that a mutation elsewhere is not refused for it.
  void complete(wire::Submission& move) const;

  /// Does what the server does with a complete move, apart from signatures.
  Transition play(const wire::Submission& move);

  /// The same with signatures. Every player must then accept the event, and reach the same state.
  Event submit(const wire::Submission& move);

 private:
  /// A negative `about` means the open proposal, and a blank checkpoint the present phase's.
  void complete_change(Request& request) const;
  [[nodiscard]] Stamp stamp_for(const Request& request, const std::string& title);

  std::shared_ptr<const Terms> terms_;
  State state_;
  Checkpoint checkpoint_;
  Openings openings_;
  Vault vault_;
};

}  // namespace mwif::fuzz
