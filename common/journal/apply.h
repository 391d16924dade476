#pragma once

// The one step from a state to the next. The server runs it to write a receipt, and every player
// runs it to check that receipt.

#include <functional>

#include "common/journal/checked_event.h"
#include "common/journal/state.h"

namespace mwif {

/// All that the server contributes to a receipt. The rest follows from the state and the request.
struct Stamp {
  Time time;
  std::optional<Digest> next;   ///< Its commitment for the seat's next throw.
  std::optional<Digest> value;  ///< Its value for an open throw.
  std::optional<Digest> cover;  ///< Or the cover of its result, or of new chits' salts.
  /// Gives the items of an answer from lodged orders, which only the server and their owner hold.
  std::function<Strings(const Answer&)> consult;
};

/// A place in the record log.
struct Logged {
  Serial serial = 0;  ///< The packet's `done`, or else an event of a bare phase.
  Seat seat;
  std::optional<Digest> packet;
  int turn = 0;
  int impulse = 0;
  std::string phase;  ///< Its id.
  std::string phasing;
  Digest head;  ///< The log's head afterwards.

  MWIF_FIELDS(serial, seat, packet, turn, impulse, phase, phasing, head)
};

struct Transition {
  State state;
  Receipt receipt;
  std::vector<Opening> openings;  ///< What the event makes public.
  std::vector<Serial> unsealed;   ///< The events that those open.
  std::vector<Logged> logged;
  Strings announcements;
};

/// Admits `request` and works out what follows. The event that ends a simultaneous phase needs
/// all of that phase's `openings`, and no other needs any.
[[nodiscard]] Transition apply(const Terms& terms, const State& state, const Request& request,
                               const Stamp& stamp, const Openings& openings);

/// Rejects `event` unless it is just what an honest server would have made of its request.
[[nodiscard]] Transition apply(const Terms& terms, const State& state, const CheckedEvent& event);

}  // namespace mwif
