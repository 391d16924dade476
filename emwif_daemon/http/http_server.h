#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "common/platform/files.h"
#include "emwif_daemon/http/message.h"

namespace mwif::server {

/// Called from several threads. They must not throw.
struct Handlers {
  std::function<HttpResponse(const HttpRequest&)> answer;
  /// Can refuse a request before its body is read.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> screen =
      [](const HttpRequest& /*request*/) { return std::nullopt; };
  /// Sees every answer, also to what was no proper request.
  std::function<void(const HttpRequest&, const HttpResponse&, std::chrono::microseconds)> record =
      [](const HttpRequest& /*request*/, const HttpResponse& /*response*/,
         std::chrono::microseconds /*took*/) {};
};

struct TlsFiles {
  Path certificate;
  Path key;
};

struct Listening {
  std::string address = "127.0.0.1:8750";  ///< HOST:PORT. Port 0 picks a free one.
  std::optional<TlsFiles> tls{};
  int connections = 1000;
  std::chrono::milliseconds round{100};  ///< How often it wakes, to cut off slow clients.

  [[nodiscard]] bool is_on_loopback() const;
};

/// Serves HTTP or HTTPS, on a thread for each connection.
class HttpServer {
 public:
  /// Takes the port. Clients wait there until `start`.
  explicit HttpServer(const Listening& listening);
  HttpServer(const HttpServer&) = delete;
  HttpServer(HttpServer&&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  HttpServer& operator=(HttpServer&&) = delete;
  ~HttpServer();

  void start(Handlers handlers);
  /// Answers the requests that it has whole, and drops the other connections.
  void stop();

  [[nodiscard]] std::string url() const;
  [[nodiscard]] std::size_t connections() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace mwif::server
