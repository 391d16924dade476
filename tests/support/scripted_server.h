#pragma once

// A server on loopback that says whatever a test likes.

#include <thread>

#include "common/mail/account.h"

namespace mwif::test {

/// The client at the other end of one connection.
class Peer {
 public:
  explicit Peer(int socket) : socket_(socket) {}

  /// Returns whether the client took it.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  bool say(ByteView bytes) const;
  /// Says it again and again, until the client hangs up or has had a gibibyte.
  void flood(ByteView bytes) const;
  /// Its next line, or "" once it has hung up.
  std::string hear();
  /// Accepts any login, and returns once the client has sent its first command after that.
  void let_in(mail::Protocol protocol);
  /// Says no more, and waits for the client to hang up.
  void finish();

 private:
  Descriptor socket_;
  Bytes heard_;
};

/// Runs `script` for one connection after another, on a thread of its own.
class ScriptedServer {
 public:
  explicit ScriptedServer(std::function<void(Peer&)> script);
  ScriptedServer(const ScriptedServer&) = delete;
  ScriptedServer(ScriptedServer&&) = delete;
  ScriptedServer& operator=(const ScriptedServer&) = delete;
  ScriptedServer& operator=(ScriptedServer&&) = delete;
  ~ScriptedServer();

  [[nodiscard]] int port() const { return port_; }

 private:
  Descriptor listener_;
  int port_ = 0;
  std::thread thread_;
};

}  // namespace mwif::test
