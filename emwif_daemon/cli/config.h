#pragma once

#include "common/mail/mime.h"
#include "common/platform/files.h"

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
  mail::Address from{"emwif dice server", "emwif@localhost"};
};

/// The defaults, then the INI file, then the flags.
[[nodiscard]] Config load_config(const Flags& flags);

}  // namespace mwif::server
