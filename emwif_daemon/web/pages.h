#pragma once

#include "emwif_daemon/http/turnstile.h"
#include "emwif_daemon/service/service.h"
#include "emwif_daemon/web/layout.h"

namespace mwif::server {

inline constexpr std::string_view download_route = "/downloads/NAME";

/// The web pages. Safe to use from several threads.
class Pages {
 public:
  /// The store and the service must outlive it.
  Pages(About about, const Store& store, Service& service)
      : about_(std::move(about)), store_(&store), service_(&service) {}

  /// Throws where there is no such page.
  [[nodiscard]] HttpResponse answer(const HttpRequest& request);
  [[nodiscard]] HttpResponse error_page(int status, const Error& error) const;

  /// The shape of a path, such as "/games/PAGE", or "other".
  [[nodiscard]] static std::string_view route_of(const std::string& path);

 private:
  About about_;
  const Store* store_;
  Service* service_;
  Turnstile costly_{16};
};

}  // namespace mwif::server
