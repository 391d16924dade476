#include "tests/support/scripted_server.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include "common/base/limits.h"

namespace mwif::test {

bool Peer::say(ByteView bytes) const {
  return ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

void Peer::flood(ByteView bytes) const {
  Bytes piece(bytes);
  while (piece.size() < 64 * limits::kib) {
    piece += piece;
  }
  for (std::size_t sent = 0; sent < 1024 * limits::mib && say(piece);) {
    sent += piece.size();
  }
}

std::string Peer::hear() {
  std::array<char, 4096> piece{};
  while (!has_text(heard_, "\n")) {
    const ssize_t count = ::recv(socket_.get(), piece.data(), piece.size(), 0);
    if (count <= 0) {
      return {};
    }
    heard_.append(piece.data(), static_cast<std::size_t>(count));
  }
  std::string line = heard_.substr(0, heard_.find('\n') + 1);
  heard_.erase(0, line.size());
  return line;
}

void Peer::let_in(mail::Protocol protocol) {
  say(std::array{"220 ready\r\n", "* OK ready\r\n", "+OK ready\r\n"}.at(
      static_cast<std::size_t>(protocol)));
  while (true) {
    const std::string line = hear();
    if (line.starts_with("EHLO")) {
      say("250 hello\r\n");
    } else if (has_text(line, " CAPABILITY") || has_text(line, " LOGIN ")) {
      say(line.substr(0, line.find(' ')) + " OK done\r\n");
    } else if (line.starts_with("CAPA")) {
      say("-ERR none\r\n");
    } else if (line.starts_with("USER") || line.starts_with("PASS")) {
      say("+OK\r\n");
    } else {
      return;
    }
  }
}

void Peer::finish() {
  ::shutdown(socket_.get(), SHUT_WR);
  while (!hear().empty()) {
  }
}

ScriptedServer::ScriptedServer(std::function<void(Peer&)> script)
    : listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* any = reinterpret_cast<sockaddr*>(&address);
  if (listener_.get() < 0 || ::bind(listener_.get(), any, size) != 0 ||
      ::listen(listener_.get(), SOMAXCONN) != 0 ||
      ::getsockname(listener_.get(), any, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot listen on loopback");
  }
  port_ = ntohs(address.sin_port);
  thread_ = std::thread([this, play = std::move(script)] {
    while (true) {
      const int socket = ::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC);
      if (socket >= 0) {
        Peer peer(socket);
        play(peer);
        peer.finish();
      } else if (errno != EINTR && errno != ECONNABORTED) {
        return;
      }
    }
  });
}

ScriptedServer::~ScriptedServer() {
  ::shutdown(listener_.get(), SHUT_RDWR);
  thread_.join();
}

}  // namespace mwif::test
