#pragma once

// When mail leaves, and when it is tried again.

#include <chrono>

#include "emwif_daemon/store/addresses.h"
#include "emwif_daemon/store/mail_queue.h"

namespace mwif::server {

struct Schedule {
  /// A game's results wait until it has been quiet for this long. With 0 each goes by itself.
  std::chrono::seconds gather{0};
  std::chrono::seconds retry{30};  ///< The first pause after a failure.

  /// A game that is never quiet is mailed all the same.
  [[nodiscard]] Time ripe_at(const Burst& burst) const;
  /// The notices in their order, in as few emails as stay readable.
  [[nodiscard]] std::vector<std::vector<Notice>> emails_for(std::vector<Notice> notices) const;
  /// After this many failures in a row. It doubles, up to an hour.
  [[nodiscard]] std::chrono::seconds pause(int failures) const;
};

inline constexpr std::size_t events_an_email = 200;
inline constexpr std::chrono::seconds longest_pause = std::chrono::hours(1);

/// Whether the same email could be taken later. Besides a 4xx, that holds for a daily quota and for
/// a refusal of the sender or on policy, which the operator can mend.
[[nodiscard]] bool may_pass(const Error& refusal);

/// Whether a recipient's server has put this off for so long that it will not take it.
[[nodiscard]] bool is_hopeless(const Mailing& mailing, Time now);

}  // namespace mwif::server
