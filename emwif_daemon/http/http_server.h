#pragma once

#include <functional>
#include <memory>

#include "common/journal/wire.h"

namespace mwif::server {

/// Called from several threads. It must not throw.
using Handler = std::function<wire::Reply(std::string_view method, std::string_view path,
                                          std::string_view body)>;

/// Serves JSON over HTTP until it is destroyed.
class HttpServer {
 public:
  /// `listen` is HOST:PORT, and port 0 picks a free one.
  HttpServer(const std::string& listen, Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer(HttpServer&&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  HttpServer& operator=(HttpServer&&) = delete;
  ~HttpServer();

  [[nodiscard]] std::string url() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace mwif::server
