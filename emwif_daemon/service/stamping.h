#pragma once

// The part of an event that only the server can supply: dice values, salts and answers.

#include "common/journal/apply.h"
#include "emwif_daemon/store/store.h"

namespace mwif::server {

struct Stamped {
  Stamp stamp;
  std::vector<Opening> openings;  ///< To be kept with the event.
  std::optional<Vault> vault;
};

/// For an admitted request, whose step has `title`. The stamp refers to the store, the situation
/// and the submission, which must outlive it.
[[nodiscard]] Stamped stamp(Store& store, const Digest& dice_secret, const Situation& now,
                            const wire::Submission& submission, const Openings& openings,
                            const std::string& title);

}  // namespace mwif::server
