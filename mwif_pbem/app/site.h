#pragma once

// The app over HTTP. docs/architecture.md has the routes, and what keeps other pages out.

#include "emwif_daemon/http/http_server.h"
#include "mwif_pbem/app/app.h"

namespace mwif::app {

/// Safe to use from several threads. The app must outlive it.
class Site {
 public:
  /// A page that still has the `former` run's secret can trade it in for a while.
  Site(App& app, std::string url, std::string secret, std::string former);

  [[nodiscard]] server::Handlers handlers();

 private:
  [[nodiscard]] std::optional<server::HttpResponse> screen(
      const server::HttpRequest& request) const;
  [[nodiscard]] server::HttpResponse route(const server::HttpRequest& request);
  [[nodiscard]] server::HttpResponse call(const Json& message);
  /// The same for one that can change a game.
  [[nodiscard]] server::HttpResponse act(const Json& message);

  App* app_;
  std::vector<rpc::Topic> topics_;
  std::string url_;
  std::string secret_;
  std::string former_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace mwif::app
