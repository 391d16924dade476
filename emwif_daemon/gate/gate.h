#pragma once

// Who is asking, and whether they may: bans and limits. A refusal here is unsigned and settles
// nothing, so the player's tool keeps its request.

#include <atomic>
#include <set>

#include "emwif_daemon/gate/limits.h"
#include "emwif_daemon/gate/rate.h"
#include "emwif_daemon/http/message.h"
#include "emwif_daemon/service/guard.h"
#include "emwif_daemon/store/secrets.h"

namespace mwif::server {

struct Client {
  IpAddress address;
  std::string tag;
  bool unlimited = false;
};

/// Safe to use from several threads. Each daemon counts the rates of a minute for itself.
class Gate {
 public:
  /// The store must outlive it.
  Gate(const Store& store, Secrets secrets, const Limits& limits, std::vector<Network> proxies);

  [[nodiscard]] Client identify(const HttpRequest& request);

  /// For every request. A page costs more than one.
  void check_request(const Client& client, int cost);
  /// For a piece of an email, of so many bytes.
  void check_upload(const Client& client, std::size_t bytes);
  /// For a signed request that is about to become an event, and for what is handed back.
  void check_event(const Client& client, const Terms& terms, const State& before,
                   std::int64_t bytes, Origin origin);

 private:
  struct Banned {
    std::set<std::string> targets;
    std::vector<Network> networks;
  };

  [[nodiscard]] bool is_proxy(const IpAddress& address) const;
  [[nodiscard]] std::shared_ptr<const Banned> banned();
  void check_new_game(const Client& client, const Charter& charter);

  const Store* store_;
  Secrets secrets_;
  Limits limits_;
  std::vector<Network> proxies_;
  Rate requests_;
  Rate events_;
  std::atomic<bool> warned_of_proxy_ = false;
  std::mutex mutex_;
  std::shared_ptr<const Banned> banned_ = std::make_shared<Banned>();
  Rate::Clock::time_point bans_read_;
};

}  // namespace mwif::server
