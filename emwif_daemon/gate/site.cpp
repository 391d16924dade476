#include "emwif_daemon/gate/site.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/platform/system.h"
#include "emwif_daemon/monitor/log.h"
#include "emwif_daemon/service/listing.h"
#include "emwif_daemon/service/routes.h"
#include "emwif_daemon/store/mail_queue.h"
#include "emwif_daemon/store/parcels.h"

namespace mwif::server {
namespace {

constexpr std::string_view health_route = "/healthz";
constexpr std::string_view metrics_route = "/metrics";
/// A connection that is begun just before its end can take two seconds more.
constexpr std::chrono::milliseconds health_wait(2500);
constexpr int page_cost = 5;
constexpr int download_cost = 60;
/// Each of these in a body counts as one more request.
constexpr std::size_t large_bytes = 32 * limits::kib;

bool is_for_programs(const std::string& path) {
  return path.starts_with("/v1/") || path == health_route || path == metrics_route;
}

bool lists_games(const std::string& path) {
  return path == wire::games_route || path == wire::own_games_route;
}

std::size_t largest_body(const std::string& path) {
  static const std::map<std::string_view, std::size_t> sizes = {
      {wire::events_route, limits::request_bytes},
      {wire::handback_route, limits::request_bytes},
      {wire::hand_in_route, limits::piece_bytes + limits::parcel_query_bytes},
      {wire::parcels_route, limits::parcel_query_bytes},
      {"/check", limits::upload_bytes}};
  const auto found = sizes.find(path);
  return found == sizes.end() ? limits::query_bytes : found->second;
}

/// A path can hold a secret or a stranger's text, so only its shape is logged.
std::string_view route_of(const std::string& path) {
  for (const std::string_view route :
       {wire::server_route, wire::events_route, wire::journal_route, wire::secrets_route,
        wire::charter_route, wire::handback_route, wire::games_route, wire::own_games_route,
        wire::hand_in_route, wire::parcels_route, wire::piece_route, health_route, metrics_route}) {
    if (path == route) {
      return route;
    }
  }
  return Pages::route_of(path);
}

}  // namespace

Handlers Site::handlers() {
  return {std::bind_front(&Site::answer, this), std::bind_front(&Site::screen, this),
          std::bind_front(&Site::record, this)};
}

HttpResponse Site::failure(const HttpRequest& request, const std::exception& cause) const {
  const Failure failed = failure_of(cause);
  HttpResponse response = is_for_programs(request.path)
                              ? HttpResponse::problem(failed.status, failed.error)
                              : pages_->error_page(failed.status, failed.error);
  if (failed.error.fault() == Fault::temporary) {
    response.headers["Retry-After"] = "60";
  }
  if (failed.error.code() == "wrong-method") {
    response.headers["Allow"] = allowed_methods(failed.error);
  }
  return response;
}

std::optional<HttpResponse> Site::screen(const HttpRequest& request) {
  try {
    // The bans come from the store too, so one deadline covers them and the trial of a write.
    std::optional<Deadline> deadline;
    if (request.path == health_route) {
      deadline.emplace(health_wait);
    }
    const bool cheap = (request.path.starts_with("/v1/") && !lists_games(request.path)) ||
                       request.path == health_route || request.path == "/style.css";
    const std::size_t most = largest_body(request.path);
    const bool too_large = request.length > most;
    // A piece is stored as it is, and not parsed.
    const std::size_t unit = request.path == wire::hand_in_route ? 8 * large_bytes : large_bytes;
    const int cost = Pages::route_of(request.path) == download_route ? download_cost : page_cost;
    gate_->check_request(
        gate_->identify(request),
        (cheap ? 1 : cost) + static_cast<int>(too_large ? 0 : request.length / unit));
    if (too_large) {
      refuse("too-large", fmt::format("this takes at most {} KiB", most / limits::kib));
    }
    if (request.path == wire::hand_in_route) {
      gate_->check_upload(gate_->identify(request), request.length);
    }
    if (request.path == health_route) {
      store_->check_writable();
    }
    return std::nullopt;
  } catch (const std::exception& cause) {
    return failure(request, cause);
  }
}

HttpResponse Site::answer_player(const HttpRequest& request) {
  wire::Reply reply =
      route(*service_, *depot_, request.method, request.path, request.body,
            [&](const Terms& terms, const State& before, std::int64_t bytes, Origin origin) {
              gate_->check_event(gate_->identify(request), terms, before, bytes, origin);
            });
  return {reply.status, std::move(reply.body),
          request.path == wire::piece_route ? "application/octet-stream" : "application/json"};
}

HttpResponse Site::list_games(const HttpRequest& request) {
  const bool own = request.path == wire::own_games_route;
  expect_method(request.method, own ? "POST" : "GET");
  return {
      wire::ok,
      encode(own ? own_games(*store_, *service_, decode<Signed<wire::OwnGames>>(request.body))
                 : public_games(*store_, *service_, number_in_query(request, "page").value_or(1)))};
}

HttpResponse Site::answer(const HttpRequest& request) {
  try {
    if (request.path == health_route) {
      expect_method(request.method, "GET");
      return {wire::ok, Json::object({{"status", "ok"}}).text()};
    }
    if (request.path == metrics_route) {
      expect_method(request.method, "GET");
      return {wire::ok, metrics_text(), "text/plain; version=0.0.4; charset=utf-8"};
    }
    if (!is_for_programs(request.path)) {
      return pages_->answer(request);
    }
    if (lists_games(request.path)) {
      return large_.pass([&] { return list_games(request); });
    }
    return request.length < large_bytes ? answer_player(request)
                                        : large_.pass([&] { return answer_player(request); });
  } catch (const std::exception& cause) {
    return failure(request, cause);
  }
}

void Site::record(const HttpRequest& request, const HttpResponse& response,
                  std::chrono::microseconds took) {
  const std::string_view route = route_of(request.path);
  metrics_->count_request(route, response.status, took);
  log_line(fmt::format("{} {} {} {} {}B {:.1f}ms", gate_->identify(request).tag,
                       request.method == "GET" || request.method == "POST" ? request.method : "-",
                       route, response.status, response.body.size(),
                       static_cast<double>(took.count()) / 1000));
}

std::string Site::metrics_text() const {
  const Time time = now();
  Samples games;
  std::int64_t others = store_->count_all();
  for (const Status status : {Status::awaiting, Status::playing, Status::finished}) {
    const std::int64_t count = store_->count(
        status, status == Status::finished ? Time() : limits_->abandoned_before(status, time));
    games[fmt::format(R"(status="{}")", name_of(status))] = count;
    others -= count;
  }
  games[R"(status="abandoned")"] = std::max<std::int64_t>(others, 0);
  return metrics_->text() +
         metric_text("emwif_games", "gauge", "Games in the store. Banned ones count as abandoned.",
                     games) +
         metric_text("emwif_mail_queue", "gauge", "Results and emails that wait to be mailed.",
                     {{"", MailQueue(store_->database()).size()}}) +
         metric_text("emwif_delivery_bytes", "gauge", "The players' emails that it holds.",
                     {{"", parcels::bytes_held(store_->database(), {})}}) +
         metric_text("emwif_store_bytes", "gauge", "What counts against store_megabytes.",
                     {{"", store_->total_bytes()}}) +
         metric_text("emwif_connections", "gauge", "Open connections.",
                     {{"", static_cast<std::int64_t>(http_->connections())}});
}

}  // namespace mwif::server
