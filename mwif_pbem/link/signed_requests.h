#pragma once

// Makes this player's requests, signed and ready to send. Each is refused here, before anything
// is stored or revealed, if the rules would refuse it.

#include "common/journal/wire.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif::requests {

/// `register` for the founder. For anyone else `join`, vouched for by the invitation's `ticket`
/// unless the seat is open or a proposal has given it to them. For a spectator, `watch`.
[[nodiscard]] wire::Submission enrolment(const Folder& folder,
                                         const std::optional<SigningKey>& ticket);

[[nodiscard]] wire::Submission take(const Folder& folder);
/// The same, and the orders and pools then stay as they are until this player's next throw.
[[nodiscard]] wire::Submission freeze(const Folder& folder);

[[nodiscard]] wire::Submission orders(const Folder& folder, const Orders& rules);

/// `start`, `answer`, `sit_out`, or one of the kinds for which `is_change` holds.
[[nodiscard]] wire::Submission change(const Folder& folder, Kind kind, Body body);

/// A throw that makes `fresh`, the draft's loose items, final.
[[nodiscard]] wire::Submission thrown(const Folder& folder, Kind kind, Purpose purpose,
                                      const Items& fresh);

struct Finish {
  Decision decision;
  bool for_side = false;
  std::optional<Seat> pass_to;
};

[[nodiscard]] wire::Submission done(const Folder& folder, Finish finish, const Items& fresh);

}  // namespace mwif::requests
