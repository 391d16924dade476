#pragma once

// Takes each HTTP request through the gate to the service or the pages, and logs it.

#include "emwif_daemon/gate/gate.h"
#include "emwif_daemon/http/http_server.h"
#include "emwif_daemon/monitor/metrics.h"
#include "emwif_daemon/service/depot.h"
#include "emwif_daemon/web/pages.h"

namespace mwif::server {

/// All its arguments must outlive it.
class Site {
 public:
  Site(Store& store, Service& service, Depot& depot, Gate& gate, Pages& pages, Metrics& metrics,
       const Limits& limits, const HttpServer& http)
      : store_(&store),
        service_(&service),
        depot_(&depot),
        gate_(&gate),
        pages_(&pages),
        metrics_(&metrics),
        limits_(&limits),
        http_(&http) {}

  /// They refer to the site.
  [[nodiscard]] Handlers handlers();

 private:
  [[nodiscard]] std::optional<HttpResponse> screen(const HttpRequest& request);
  [[nodiscard]] HttpResponse answer(const HttpRequest& request);
  [[nodiscard]] HttpResponse answer_player(const HttpRequest& request);
  [[nodiscard]] HttpResponse list_games(const HttpRequest& request);
  [[nodiscard]] HttpResponse failure(const HttpRequest& request, const std::exception& cause) const;
  void record(const HttpRequest& request, const HttpResponse& response,
              std::chrono::microseconds took);
  [[nodiscard]] std::string metrics_text() const;

  Store* store_;
  Service* service_;
  Depot* depot_;
  Gate* gate_;
  Pages* pages_;
  Metrics* metrics_;
  const Limits* limits_;
  const HttpServer* http_;
  Turnstile large_{64};  ///< JSON takes many times its size in memory.
};

}  // namespace mwif::server
