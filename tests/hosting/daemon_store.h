#pragma once

#include "emwif_daemon/store/database.h"
#include "tests/support/web.h"
#include "tests/support/world.h"

namespace mwif::test {

[[nodiscard]] inline server::Database store_of(const Daemon& daemon) {
  const std::string settings = contents(daemon.machine() / "emwif.ini");
  return server::Database({daemon.data() / "emwif.db", has_text(settings, "postgresql:")
                                                           ? found_in(settings, "postgresql:[^\n]*")
                                                           : ""});
}

inline void wait_for_mail(const Daemon& daemon) {
  wait_until(
      [&] { return has_text(curl(daemon.url() + "/metrics").body, "\nemwif_mail_queue 0\n"); });
}

}  // namespace mwif::test
