#pragma once

#include "emwif_daemon/admin/data_folder.h"
#include "emwif_daemon/gate/limits.h"
#include "emwif_daemon/http/http_server.h"
#include "emwif_daemon/mailer/carrier.h"
#include "emwif_daemon/mailer/schedule.h"
#include "emwif_daemon/service/depot.h"

namespace mwif::server {

/// What the command line gave. An empty one was not given.
struct Flags {
  std::string config;
  std::string data;
  std::string listen;
  bool with_input = false;
};

struct Config {
  Place place;
  Listening listening;
  std::vector<Network> proxies;
  std::string name = "emwif dice server";
  std::string contact;
  std::string app_url;
  Path downloads;
  bool stops_with_input = false;
  Limits limits;
  DeliveryLimits delivery;
  MailRoute route;  ///< Its `url` is empty unless the file gives one.
  Schedule schedule;
};

/// The defaults, then the INI file, then the flags.
[[nodiscard]] Config load_config(const Flags& flags);

}  // namespace mwif::server
