#include "emwif_daemon/service/routes.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "emwif_daemon/monitor/log.h"

namespace mwif::server {

void expect_method(std::string_view method, std::string_view wanted) {
  if (method != wanted) {
    refuse("wrong-method", fmt::format("this takes {}", wanted));
  }
}

wire::Reply route(Service& service, std::string_view method, std::string_view path,
                  std::string_view body, const Guard& guard) {
  if (path == wire::events_route) {
    expect_method(method, "POST");
    return service.submit(decode<wire::Submission>(body), guard);
  }
  if (path == wire::journal_route) {
    expect_method(method, "POST");
    return {wire::ok, encode(service.read(decode<Signed<wire::Query>>(body)))};
  }
  if (path == wire::secrets_route) {
    expect_method(method, "POST");
    return {wire::ok, encode(service.release(decode<Signed<wire::Query>>(body)))};
  }
  if (path == wire::charter_route) {
    expect_method(method, "POST");
    return {wire::ok, encode(service.charter(decode<Signed<wire::Query>>(body)))};
  }
  if (path == wire::handback_route) {
    expect_method(method, "POST");
    return {wire::ok, encode(service.heal(decode<wire::Handback>(body), guard))};
  }
  if (path == wire::server_route) {
    expect_method(method, "GET");
    return {wire::ok, encode(wire::ServerInfo{{}, service.key(), MWIF_VERSION, current_semantics})};
  }
  refuse("no-route", "there is nothing at " + in_quotes(path));
}

Failure failure_of(const std::exception& cause) {
  static const std::map<std::string, int> statuses = {
      {"banned", 403},    {"no-game", 404},     {"no-route", 404}, {"wrong-method", 405},
      {"too-large", 413}, {"rate-limit", 429},  {"busy", 503},     {wire::healing, 503},
      {"elsewhere", 421}, {"server-limit", 507}};
  const auto* error = dynamic_cast<const Error*>(&cause);
  if (error != nullptr && statuses.contains(error->code())) {
    return {statuses.at(error->code()), *error};
  }
  if (error != nullptr && error->fault() != Fault::temporary && error->code() != "storage") {
    return {error->fault() == Fault::verification ? 403 : 400, *error};
  }
  log_line(std::string("trouble: ") + cause.what());
  return {503,
          {Fault::temporary, "server-trouble", "the server could not store or read the game",
           "Try again later."}};
}

}  // namespace mwif::server
