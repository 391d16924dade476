#pragma once

#include <atomic>

#include "emwif_daemon/service/service.h"
#include "emwif_daemon/web/layout.h"

namespace mwif::server {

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
  /// Makes a page that takes real work. One is made at a time, so that dice keep the other cores.
  [[nodiscard]] HttpResponse in_turn(const std::function<HttpResponse()>& make);

  About about_;
  const Store* store_;
  Service* service_;
  std::atomic<int> waiting_ = 0;
  std::mutex making_;
};

}  // namespace mwif::server
