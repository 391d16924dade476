#include "emwif_daemon/gate/gate.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/platform/system.h"
#include "emwif_daemon/monitor/log.h"
#include "emwif_daemon/store/allowances.h"
#include "emwif_daemon/store/bans.h"

namespace mwif::server {
namespace {

constexpr std::chrono::seconds bans_last(1);
/// In a MiB.
constexpr int upload_units = 16;
constexpr const char* ask_operator = "Its front page says how to reach its operator.";

std::string span_of(std::chrono::seconds wait) {
  const auto minutes = std::chrono::ceil<std::chrono::minutes>(wait);
  return minutes.count() > 2 ? counted(static_cast<std::size_t>(minutes.count()), "minute")
                             : counted(static_cast<std::size_t>(wait.count()), "second");
}

void check_rate(std::optional<std::chrono::seconds> wait, const std::string& limit) {
  if (wait) {
    try_later("rate-limit",
              fmt::format("this server allows {}; try again in {}", limit, span_of(*wait)));
  }
}

[[noreturn]] void refuse_banned(const std::string& what) {
  refuse("banned", "this server's operator has banned " + what, ask_operator);
}

}  // namespace

Gate::Gate(const Store& store, Secrets secrets, const Limits& limits, std::vector<Network> proxies)
    : store_(&store),
      secrets_(std::move(secrets)),
      limits_(limits),
      proxies_(std::move(proxies)),
      requests_(limits.requests_per_minute, std::chrono::minutes(1)),
      events_(limits.events_per_minute, std::chrono::minutes(1)) {}

bool Gate::is_proxy(const IpAddress& address) const {
  return std::ranges::any_of(proxies_, [&](const Network& proxy) { return proxy.holds(address); });
}

Client Gate::identify(const HttpRequest& request) {
  IpAddress address = request.peer;
  // Each proxy adds its own client at the end. All before that is the client's word.
  for (Strings hops = split_list(request.forwarded_for.value_or(""), ",");
       !hops.empty() && is_proxy(address); hops.pop_back()) {
    const auto hop = IpAddress::parse(hops.back());
    if (!hop) {
      break;
    }
    address = *hop;
  }
  if (request.forwarded_for && request.peer.is_loopback() && !is_proxy(request.peer) &&
      !warned_of_proxy_.exchange(true)) {
    log_line(
        "a proxy on this machine is not named in `proxies`, so all its clients share one limit");
  }
  return {address, secrets_.client_tag(address.customer()),
          request.peer.is_loopback() && !request.forwarded_for && !limits_.limit_loopback};
}

std::shared_ptr<const Gate::Banned> Gate::banned() {
  {
    const std::scoped_lock lock(mutex_);
    if (Rate::Clock::now() - bans_read_ < bans_last) {
      return banned_;
    }
    bans_read_ = Rate::Clock::now();
  }
  auto fresh = std::make_shared<Banned>();
  for (const auto& [target, shown] : bans::all(store_->database())) {
    fresh->targets.insert(target);
    if (const auto network = Network::parse(target)) {
      fresh->networks.push_back(*network);
    }
  }
  const std::scoped_lock lock(mutex_);
  return banned_ = std::move(fresh);
}

void Gate::check_request(const Client& client, int cost) {
  if (!client.unlimited) {
    check_rate(requests_.take(client.tag, cost),
               fmt::format("{} requests a minute from one address", limits_.requests_per_minute));
  }
  const auto now_banned = banned();
  if (now_banned->targets.contains(client.tag) ||
      std::ranges::any_of(now_banned->networks,
                          [&](const Network& network) { return network.holds(client.address); })) {
    refuse_banned("your network address");
  }
}

void Gate::check_upload(const Client& client, std::size_t bytes) {
  const auto cost = static_cast<int>(bytes * upload_units / limits::mib);
  if (client.unlimited || cost == 0) {
    return;
  }
  if (const auto wait =
          allowances::take(store_->database(), "uploads " + client.tag,
                           limits_.upload_megabytes_per_day * upload_units, cost, now())) {
    refuse("server-limit",
           fmt::format("this server takes {} MiB of emails a day from one address; try again in {}",
                       limits_.upload_megabytes_per_day, span_of(*wait)));
  }
}

void Gate::check_new_game(const Client& client, const Charter& charter) {
  if (banned()->targets.contains(
          secrets_.address_tag(charter.seats[charter.founder.index()].email))) {
    refuse_banned("the founder's email address");
  }
  if (store_->count_all() >= limits_.games &&
      limits_.count_under_way(*store_, now()) >= limits_.games) {
    refuse("server-limit",
           fmt::format("this server is full: it allows {} under way",
                       counted(static_cast<std::size_t>(limits_.games), "game")),
           ask_operator);
  }
  if (limits_.store_megabytes != 0 &&
      std::cmp_greater_equal(store_->total_bytes(),
                             static_cast<std::size_t>(limits_.store_megabytes) * limits::mib)) {
    refuse("server-limit",
           fmt::format("this server is full: it takes no new game while it holds {} MiB or more",
                       limits_.store_megabytes),
           ask_operator);
  }
  if (!client.unlimited) {
    check_rate(allowances::take(store_->database(), "games " + client.tag,
                                limits_.new_games_per_day, 1, now()),
               counted(static_cast<std::size_t>(limits_.new_games_per_day), "new game") +
                   " a day from one address");
  }
}

void Gate::check_event(const Client& client, const Terms& terms, const State& before,
                       std::int64_t bytes, Origin origin) {
  // A game that was banned and deleted a moment ago must not be handed back.
  if (before.head ? banned()->targets.contains(terms.id().text())
                  : bans::has(store_->database(), terms.id().text())) {
    refuse_banned("this game");
  }
  if (!before.head) {
    check_new_game(client, terms.charter());
    return;
  }
  if (before.serial() >= limits_.events) {
    refuse("server-limit", fmt::format("this server allows {} events in a game", limits_.events),
           ask_operator);
  }
  if (std::cmp_greater_equal(bytes,
                             static_cast<std::size_t>(limits_.game_megabytes) * limits::mib)) {
    refuse("server-limit",
           fmt::format("this server stores at most {} MiB for a game", limits_.game_megabytes),
           ask_operator);
  }
  if (!client.unlimited && origin == Origin::request) {
    check_rate(events_.take(terms.id().text(), 1),
               fmt::format("{} events a minute in one game", limits_.events_per_minute));
  }
}

}  // namespace mwif::server
