#pragma once

#include "emwif_daemon/mailer/carrier.h"
#include "emwif_daemon/mailer/schedule.h"

namespace mwif::server {

/// What the command line gave. An empty one was not given.
struct Flags {
  std::string config;
  std::string data;
  std::string listen;
};

struct Config {
  Path data;
  std::string listen = "127.0.0.1:8750";
  MailRoute route;
  Schedule schedule;
};

/// The defaults, then the INI file, then the flags.
[[nodiscard]] Config load_config(const Flags& flags);

}  // namespace mwif::server
