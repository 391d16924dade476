#pragma once

// Whether a request may become a game's next event. The server and every player run this code.

#include "common/journal/state.h"

namespace mwif {

/// The code of the refusal of a request that must wait for another player's draw.
inline constexpr const char* pools_frozen = "pools-frozen";

/// A request that the rules allow. Only `admit` can make one. It refers to the situation and the
/// request.
class Admitted {
 public:
  [[nodiscard]] const Situation& now() const { return *now_; }
  [[nodiscard]] const Request& request() const { return *request_; }
  /// That of a throw's step, where its purpose is known.
  [[nodiscard]] const std::string& title() const { return title_; }

 private:
  friend Admitted admit(const Situation& now, const Request& request);
  friend Admitted admit(const Situation& now, const Request& request, const Openings& openings);

  Admitted(const Situation& now, const Request& request, std::string title = {})
      : now_(&now), request_(&request), title_(std::move(title)) {}

  const Situation* now_;
  const Request* request_;
  std::string title_;
};

/// The key that must have signed `request`. Refuses a seat that is not taken.
[[nodiscard]] const PublicKey& signer_of(const State& state, const Request& request);

/// Refuses `seat` unless it may act now, and says who may.
void check_due(const Situation& now, Seat seat);

/// The ledger that counts for `seat`. In a simultaneous phase it is rebuilt from `openings`.
[[nodiscard]] Ledger ledger_of(const Situation& now, Seat seat, const Openings& openings);

/// A throw's purpose, from the request or from under its cover.
[[nodiscard]] Purpose purpose_of(const Request& request, const Openings& openings);

/// Refuses what anyone can see to be wrong with `request`. It does not look under covers.
Admitted admit(const Situation& now, const Request& request);

/// The same for the server and the request's author, who hold its seat's openings and so can
/// check all of it.
Admitted admit(const Situation& now, const Request& request, const Openings& openings);

/// Refuses a decision with which `seat` cannot finish the phase.
void check_finish(const Situation& now, Seat seat, const Decision& decision);

/// Refuses `what` in a game that has the semantics of release 0.1.0.
void check_semantics_2(const Situation& now, std::string_view what);

}  // namespace mwif
