#pragma once

// The one step from a state to the next. The server runs it to write a receipt, and every player
// runs it to check that receipt.

#include <functional>

#include "common/journal/admit.h"
#include "common/journal/checked_event.h"
#include "common/journal/state.h"

namespace mwif {

/// All that the server contributes to a receipt. The rest follows from the state and the request.
struct Stamp {
  Time time;
  std::optional<Digest> next;   ///< Its commitment for the seat's next throw.
  std::optional<Digest> value;  ///< Its value for an open throw.
  std::optional<Digest> cover;  ///< Or the cover of its result, or of chits' salts or seed.
  /// Gives the items of an answer from lodged orders, which only the server and their owner hold.
  std::function<Strings(const Answer&)> consult;
  /// In a move, gives its commitment for a seat's throw of that number.
  std::function<std::optional<Digest>(Seat, std::int64_t)> commit{};
  /// Whether those orders say "ask me". Then `consult` is not called.
  std::function<bool(const Answer&)> goes_live{};
  Strings taken{};  ///< The chits that the dice of a draw from a hand have picked.
};

/// Refuses a stamp that lacks `part`.
[[nodiscard]] Digest stamped(const std::optional<Digest>& part, std::string_view what);

/// A place in the record log.
struct Logged {
  Serial serial = 0;  ///< The packet's `done` or proposal, or else an event of a bare phase.
  Seat seat;
  std::optional<Digest> packet;
  int turn = 0;
  int impulse = 0;
  std::string phase;  ///< Its id.
  std::string phasing;
  Digest head;  ///< The log's head afterwards.
  bool amends = false;

  MWIF_FIELDS(serial, seat, packet, turn, impulse, phase, phasing, head, amends)
};

struct Transition {
  State state;
  Receipt receipt;
  std::vector<Opening> openings;  ///< What the event makes public.
  std::vector<Serial> unsealed;   ///< The events that those open.
  std::vector<Logged> logged;
  Strings announcements;
  std::optional<Checkpoint> checkpoint;  ///< Of the phase that it opens.
  Strings told;                          ///< What a change does, in sentences.
  Serial rewound_to = 0;                 ///< All that was played after this event is undone.
  bool by_notice = false;                ///< It rests on the receipt's time.
  Serial reopened = 0;                   ///< The `done` that it takes back.
};

/// The key that must sign the receipt for `request`.
[[nodiscard]] const PublicKey& receipt_signer(const Terms& terms, const State& state,
                                              const Request& request);

/// Admits `request` and works out what follows. The event that ends a simultaneous phase needs
/// all of that phase's `openings`, and no other needs any.
[[nodiscard]] Transition apply(const Terms& terms, const State& state, const Request& request,
                               const Stamp& stamp, const Openings& openings);

[[nodiscard]] Transition apply(const Admitted& admitted, const Stamp& stamp,
                               const Openings& openings);

/// Rejects `event` unless it is just what an honest server would have made of its request.
[[nodiscard]] Transition apply(const Terms& terms, const State& state, const CheckedEvent& event);

}  // namespace mwif
