#include "emwif_daemon/cli/serve.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/platform/curl.h"
#include "common/platform/programs.h"
#include "common/platform/system.h"
#include "emwif_daemon/gate/site.h"
#include "emwif_daemon/mailer/mailer.h"
#include "emwif_daemon/monitor/log.h"

namespace mwif::server {
namespace {

/// How long it waits for a silent database while it serves, and once it is told to stop.
constexpr std::chrono::seconds serving_wait(30);
constexpr std::chrono::seconds stopping_wait(3);

About about_server(const Config& config, const MailRoute& route, const PublicKey& key) {
  const Limits& set = config.limits;
  return {config.name,
          config.contact,
          route.url,
          key,
          route.smtp.has_value(),
          route.confirms,
          {{"From one address", fmt::format("{} requests a minute, and {} new games a day",
                                            set.requests_per_minute, set.new_games_per_day)},
           {"In one game", fmt::format("{} events a minute; {} events and {} MiB in all",
                                       set.events_per_minute, set.events, set.game_megabytes)},
           {"Games under way", std::to_string(set.games)},
           {"Players' emails",
            config.delivery.enabled
                ? fmt::format("{} MiB for a game, and {} MiB for all",
                              config.delivery.game_megabytes, config.delivery.megabytes)
                : "are not carried here"},
           {"One roll", fmt::format("{} dice of up to {} faces", limits::dice, limits::die_faces)},
           {"One request",
            fmt::format("{} MiB, with rules of up to {} MiB", limits::request_bytes / limits::mib,
                        limits::charter_bytes / limits::mib)}},
          config.app_url,
          config.downloads,
          config.delivery.enabled};
}

}  // namespace

void serve(const Config& config) {
  keep_no_large_blocks();
  const auto wait_for_stop = catch_stop_signals();
  if (config.stops_with_input) {
    programs::stop_with_input();
  }
  const auto lock = config.place.database_url.empty() ? config.place.lock() : nullptr;
  OpenServer server(config.place, OpenServer::IfNew::make);
  Store& store = server.store;
  store.restore_left_pages();
  store.database().patience().limit_waits(serving_wait);
  HttpServer http(config.listening);
  MailRoute route = config.route;
  route.url = route.url.empty() ? http.url() : route.url;

  Metrics metrics;
  Mailer mailer(store, server.secrets, route, config.schedule, metrics);
  Service service(store, server.secrets, [&] { mailer.wake(); });
  Depot depot(store, service, server.secrets.signing, config.delivery, [&] { mailer.hurry(); });
  Gate gate(store, server.secrets, config.limits, config.proxies);
  Pages pages(about_server(config, route, service.key()), store, service);
  Site site(store, service, depot, gate, pages, metrics, config.limits, http);

  log_line(
      fmt::format("emwif " MWIF_VERSION " has started, with the key {}", service.key().text()));
  log_line(fmt::format("games are kept in {}, and result emails are {}{}",
                       store.database().location().name(), route.description(),
                       route.confirms ? ", for addresses that are confirmed" : ""));
  if (is_exposed(route.url)) {
    log_line(
        "warning: players' tools refuse plain HTTP beyond this machine. Use [tls] or a proxy, and "
        "an https:// `url`");
  }
  fmt::print("listening on {}\n", http.url());
  static_cast<void>(std::fflush(stdout));
  http.start(site.handlers());
  wait_for_stop();
  store.database().patience().limit_waits(stopping_wait);
  http.stop();
  log_line("stopped");
}

}  // namespace mwif::server
