#pragma once

// Who may read what of a game's journal.

#include "emwif_daemon/store/store.h"

namespace mwif::server {

/// What a query's signature entitles to.
struct Reader {
  Seat seat;
  std::optional<PlayerKeys> keys;  ///< Absent for a stranger, or the holder of an invitation.
  Serial last = 0;                 ///< The newest event that they may see.
};

/// Rejects a query that is neither its seat's holder's, their predecessor's nor its invitation's,
/// unless the game admits strangers.
[[nodiscard]] Reader reader_of(const Situation& now, const Signed<wire::Query>& query);

/// The record, with the openings that `seat` may hold encrypted to `keys`.
[[nodiscard]] wire::Record record_for(const Situation& now, Kept kept, Seat seat,
                                      const std::optional<PlayerKeys>& keys);

}  // namespace mwif::server
