#include "emwif_daemon/http/http_server.h"

#include <Poco/Net/HTTPRequestHandler.h>
#include <Poco/Net/HTTPRequestHandlerFactory.h>
#include <Poco/Net/HTTPServer.h>
#include <Poco/Net/HTTPServerRequest.h>
#include <Poco/Net/HTTPServerResponse.h>
#include <Poco/ThreadPool.h>
#include <fmt/core.h>

#include <istream>

#include "common/base/limits.h"
#include "common/base/unicode.h"

namespace mwif::server {

namespace net = Poco::Net;

namespace {

// Poco holds a thread for each connection, so idle ones are not kept for long.
constexpr int most_connections = 128;
constexpr int backlog = 512;
constexpr long silence_seconds = 20;
constexpr long keep_alive_seconds = 3;

/// Nothing where the body is past the limit.
std::optional<std::string> read_body(net::HTTPServerRequest& request) {
  std::string body;
  if (!request.hasContentLength() && !request.getChunkedTransferEncoding()) {
    return body;
  }
  if (std::cmp_greater(request.getContentLength64(), limits::request_bytes)) {
    return std::nullopt;
  }
  std::string chunk(16 * limits::kib, '\0');
  std::istream& stream = request.stream();
  while (stream && body.size() <= limits::request_bytes) {
    stream.read(chunk.data(), std::ssize(chunk));
    body.append(chunk, 0, static_cast<std::size_t>(stream.gcount()));
  }
  return body.size() <= limits::request_bytes ? std::optional(std::move(body)) : std::nullopt;
}

wire::Reply too_large() {
  const Error error(
      Fault::refused, "too-large",
      fmt::format("a request is at most {} MiB", limits::request_bytes / limits::mib));
  return {413, wire::problem(error).text()};
}

class Exchange final : public net::HTTPRequestHandler {
 public:
  explicit Exchange(const Handler& handler) : handler_(&handler) {}

  void handleRequest(net::HTTPServerRequest& request, net::HTTPServerResponse& response) override {
    const std::optional<std::string> body = read_body(request);
    const std::string path = request.getURI().substr(0, request.getURI().find('?'));
    const wire::Reply reply = body ? (*handler_)(request.getMethod(), path, *body) : too_large();
    response.setKeepAlive(response.getKeepAlive() && body);
    response.setStatusAndReason(static_cast<net::HTTPResponse::HTTPStatus>(reply.status));
    response.setContentType("application/json");
    response.set("X-Content-Type-Options", "nosniff");
    response.sendBuffer(reply.body.data(), reply.body.size());
  }

 private:
  const Handler* handler_;
};

class Exchanges final : public net::HTTPRequestHandlerFactory {
 public:
  explicit Exchanges(Handler handler) : handler_(std::move(handler)) {}

  net::HTTPRequestHandler* createRequestHandler(
      const net::HTTPServerRequest& /*request*/) override {
    return new Exchange(handler_);
  }

 private:
  Handler handler_;
};

net::ServerSocket listening_socket(const std::string& listen) {
  const std::size_t colon = listen.rfind(':');
  const std::string port = colon == std::string::npos ? "" : listen.substr(colon + 1);
  if (colon == 0 || !is_digits(port) ||
      !std::in_range<std::uint16_t>(parse_int(port).value_or(-1))) {
    refuse("bad-listen", in_quotes(listen) + " is not HOST:PORT", "Write it as in 127.0.0.1:8750.");
  }
  try {
    net::ServerSocket socket;
    // Poco's default would let a second daemon share the port, and half of the requests.
    socket.bind(net::SocketAddress(listen), /*reuseAddress=*/true, /*reusePort=*/false);
    socket.listen(backlog);
    return socket;
  } catch (const Poco::Exception& error) {
    refuse("bad-listen", fmt::format("cannot listen on {}: {}", listen, error.displayText()),
           "Choose another address with --listen HOST:PORT.");
  }
}

net::HTTPServerParams::Ptr parameters() {
  auto params = Poco::makeAuto<net::HTTPServerParams>();
  params->setMaxThreads(most_connections);
  params->setMaxQueued(backlog);
  params->setTimeout({silence_seconds, 0});
  params->setKeepAliveTimeout({keep_alive_seconds, 0});
  return params;
}

}  // namespace

struct HttpServer::Parts {
  Parts(const std::string& listen, Handler handler)
      : socket(listening_socket(listen)),
        server(Poco::makeShared<Exchanges>(std::move(handler)), threads, socket, parameters()) {}

  Poco::ThreadPool threads{2, most_connections};
  net::ServerSocket socket;
  net::HTTPServer server;
};

HttpServer::HttpServer(const std::string& listen, Handler handler)
    : parts_(std::make_unique<Parts>(listen, std::move(handler))) {
  parts_->server.start();
}

// A request that is cut off here is either stored or not, and its sender repeats it.
HttpServer::~HttpServer() {
  parts_->server.stopAll(/*abortCurrent=*/true);
  parts_->threads.joinAll();
}

std::string HttpServer::url() const { return "http://" + parts_->socket.address().toString(); }

}  // namespace mwif::server
