#include "emwif_daemon/service/routes.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "emwif_daemon/monitor/log.h"

namespace mwif::server {

void expect_method(std::string_view method, std::string_view wanted) {
  if (!contains(split_list(wanted), method)) {
    refuse("wrong-method", prose("this takes {methods}", std::string(wanted)));
  }
}

std::string allowed_methods(const Error& wrong_method) {
  const Prose& message = wrong_method.message();
  const Prose::Mark& methods = message.marks().at(0);
  return replace_all(message.text().substr(methods.begin, methods.size), "GET", "GET, HEAD");
}

wire::Reply route(Service& service, Depot& depot, std::string_view method, std::string_view path,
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
  if (path == wire::hand_in_route) {
    expect_method(method, "POST");
    const std::size_t end = std::min(body.find('\n'), body.size());
    return {wire::ok, encode(depot.take(decode<wire::HandIn>(body.substr(
                                            0, std::min(end, limits::parcel_query_bytes))),
                                        body.substr(std::min(end + 1, body.size())), guard))};
  }
  if (path == wire::parcels_route) {
    expect_method(method, "POST");
    return {wire::ok, encode(depot.list(decode<Signed<wire::ParcelQuery>>(body)))};
  }
  if (path == wire::piece_route) {
    expect_method(method, "POST");
    return {wire::ok, depot.piece(decode<Signed<wire::PieceQuery>>(body))};
  }
  if (path == wire::server_route) {
    expect_method(method, "GET");
    return {wire::ok, encode(wire::ServerInfo{
                          {}, service.key(), MWIF_VERSION, current_semantics, depot.is_open()})};
  }
  refuse("no-route", "there is nothing at " + in_quotes(path));
}

Failure failure_of(const std::exception& cause) {
  static const std::map<std::string, int> statuses = {
      {"banned", 403},       {"no-game", 404},         {"no-route", 404},
      {"wrong-method", 405}, {"too-large", 413},       {"rate-limit", 429},
      {"busy", 503},         {wire::healing, 503},     {"elsewhere", 421},
      {"server-limit", 507}, {wire::no_delivery, 403}, {"no-parcel", 404},
      {"archived", 410}};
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
