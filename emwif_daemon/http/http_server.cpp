// Poco's own HTTPServer is not used: a few hundred idle clients lock it up, and it waits for ever
// on one that sends a byte a second.

#include "emwif_daemon/http/http_server.h"

#include <Poco/Net/SecureStreamSocket.h>
#include <Poco/Net/ServerSocket.h>
#include <fmt/core.h>

#include <atomic>
#include <thread>
#include <utility>

#include "common/base/text.h"
#include "common/base/unicode.h"
#include "common/platform/curl.h"
#include "common/platform/sockets.h"
#include "common/platform/system.h"
#include "emwif_daemon/http/certificates.h"
#include "emwif_daemon/http/visit.h"
#include "emwif_daemon/monitor/log.h"

namespace mwif::server {

namespace net = Poco::Net;

namespace {

constexpr int backlog = 1024;
/// For the database, the mail and connections that are on their way out.
constexpr int spare_files = 128;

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
    const net::SocketAddress address(listen);
    if (address.family() == net::AddressFamily::IPv6) {
      socket.bind6(address, listener_must_reuse_address(), /*reusePort=*/false, /*ipV6Only=*/false);
    } else {
      socket.bind(address, listener_must_reuse_address(), /*reusePort=*/false);
    }
    socket.listen(backlog);
    return socket;
  } catch (const Poco::Exception& error) {
    refuse("bad-listen", fmt::format("cannot listen on {}: {}", listen, error.displayText()),
           "Choose another address with --listen HOST:PORT.");
  }
}

std::size_t places_for(int wanted) {
  const int possible = std::max(allow_open_files(wanted + spare_files) - spare_files, 1);
  if (possible < wanted) {
    log_line(fmt::format("the system's limit on open files allows only {} connections", possible));
  }
  return static_cast<std::size_t>(std::min(possible, wanted));
}

void hang_up(net::StreamSocket socket) {
  try {
    socket.shutdown();
    end_waits_on_socket(static_cast<std::intptr_t>(socket.impl()->sockfd()));
  } catch (const Poco::Exception&) {
    return;  // The client was first.
  }
}

void wake(const net::SocketAddress& address) {
  try {
    net::StreamSocket().connectNB(address);
  } catch (const Poco::Exception&) {
    return;  // It wakes for its next round.
  }
}

}  // namespace

bool Listening::is_on_loopback() const {
  return is_loopback(address.substr(0, address.rfind(':')));
}

class HttpServer::Parts {
 public:
  explicit Parts(const Listening& listening)
      : certificates_(listening.tls ? std::make_unique<Certificates>(*listening.tls) : nullptr),
        socket_(listening_socket(listening.address)),
        doorman_(places_for(listening.connections)),
        round_time_(listening.round) {}

  void start(Handlers handlers) {
    handlers_ = std::move(handlers);
    acceptor_ = std::thread([this] { run(); });
  }

  void stop() {
    stopping_ = true;
    if (acceptor_.joinable()) {
      wake(socket_.address());
      acceptor_.join();
    }
  }

  [[nodiscard]] std::string url() const {
    return (certificates_ ? "https://" : "http://") + socket_.address().toString();
  }
  [[nodiscard]] const Doorman& doorman() const { return doorman_; }

 private:
  struct Worker {
    /// Freed after the join, since ThreadSanitizer cannot see Poco count references.
    net::StreamSocket socket;
    std::atomic<bool> done = false;
    std::jthread thread;
  };

  void run() {
    for (auto next_round = Doorman::Clock::now(); !stopping_;) {
      try {
        if (socket_.poll(Poco::Timespan(std::chrono::microseconds(round_time_).count()),
                         net::Socket::SELECT_READ)) {
          accept();
        }
      } catch (const std::exception&) {
        // The client has gone already, or the system is out of files or threads for the moment.
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      if (Doorman::Clock::now() >= next_round) {
        make_round();
        next_round = Doorman::Clock::now() + round_time_;
      }
    }
    doorman_.close();
    for (make_round(); !workers_.empty(); make_round()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  void make_round() {
    doorman_.patrol();
    workers_.remove_if([](const Worker& worker) { return worker.done.load(); });
  }

  void accept() {
    net::SocketAddress from;
    net::StreamSocket socket = socket_.acceptConnection(from);
    socket.setNoDelay(true);
    const IpAddress peer = IpAddress::parse(from.host().toString()).value();
    const auto ticket = doorman_.admit(peer.customer(), [socket] { hang_up(socket); });
    if (!ticket) {
      return;
    }
    Worker& worker = workers_.emplace_back();
    worker.socket = socket;
    try {
      worker.thread = std::jthread([this, &worker, peer, ticket] {
        attend(worker.socket, peer, *ticket);
        worker.socket.close();
        worker.done = true;
      });
    } catch (const std::system_error&) {
      socket.close();
      doorman_.leave(*ticket);
      worker.done = true;
      throw;
    }
  }

  void attend(net::StreamSocket& plain, const IpAddress& peer, Doorman::Ticket ticket) {
    std::optional<net::StreamSocket> secure;
    try {
      if (certificates_) {
        // The handshake happens with the first read, and so under the doorman's eye.
        secure = net::SecureStreamSocket::attach(plain, certificates_->current());
      }
      serve_visit(secure ? *secure : plain, peer, handlers_, doorman_, ticket);
      // TLS says goodbye as it closes, and nobody will be watching then.
      plain.setBlocking(false);
    } catch (const std::exception& error) {
      log_line(std::string("a connection failed: ") + error.what());
    }
    doorman_.leave(ticket);
  }

  std::unique_ptr<Certificates> certificates_;
  net::ServerSocket socket_;
  Doorman doorman_;
  std::chrono::milliseconds round_time_;
  Handlers handlers_;
  std::list<Worker> workers_;
  std::atomic<bool> stopping_ = false;
  std::thread acceptor_;
};

HttpServer::HttpServer(const Listening& listening) : parts_(std::make_unique<Parts>(listening)) {}

HttpServer::~HttpServer() { stop(); }

void HttpServer::start(Handlers handlers) { parts_->start(std::move(handlers)); }

void HttpServer::stop() { parts_->stop(); }

std::string HttpServer::url() const { return parts_->url(); }

std::size_t HttpServer::connections() const { return parts_->doorman().count(); }

}  // namespace mwif::server
