#include "emwif_daemon/service/routes.h"

#include <fmt/core.h>

#include "common/base/unicode.h"

namespace mwif::server {
namespace {

int status_of(const Error& error) {
  if (error.fault() == Fault::temporary || error.code() == "storage") {
    return 503;
  }
  if (error.code() == "no-game" || error.code() == "no-route") {
    return 404;
  }
  if (error.code() == "wrong-method") {
    return 405;
  }
  return error.fault() == Fault::verification ? 403 : 400;
}

void expect_method(std::string_view method, std::string_view wanted, std::string_view path) {
  if (method != wanted) {
    refuse("wrong-method", fmt::format("{} takes {}", path, wanted));
  }
}

wire::Reply dispatch(Service& service, std::string_view method, std::string_view path,
                     std::string_view body) {
  if (path == wire::events_route) {
    expect_method(method, "POST", path);
    return service.submit(decode<wire::Submission>(body));
  }
  if (path == wire::journal_route) {
    expect_method(method, "POST", path);
    return {wire::ok, encode(service.read(decode<Signed<wire::Query>>(body)))};
  }
  if (path == wire::secrets_route) {
    expect_method(method, "POST", path);
    return {wire::ok, encode(service.release(decode<Signed<wire::Query>>(body)))};
  }
  if (path == wire::server_route || path == "/") {
    expect_method(method, "GET", path);
    return {wire::ok, encode(wire::ServerInfo{{}, service.key(), MWIF_VERSION})};
  }
  if (path == "/healthz") {
    expect_method(method, "GET", path);
    return {wire::ok, Json::object({{"status", "ok"}}).text()};
  }
  refuse("no-route", "there is nothing at " + in_quotes(path));
}

/// The operator gets the cause. A stranger learns nothing of the machine.
wire::Reply trouble(const char* cause) {
  fmt::print(stderr, "emwif: {}\n", printable(cause));
  return {503,
          wire::problem(Error(Fault::temporary, "server-trouble",
                              "the server could not store or read the game", "Try again later."))
              .text()};
}

}  // namespace

wire::Reply route(Service& service, std::string_view method, std::string_view path,
                  std::string_view body) {
  try {
    return dispatch(service, method, path, body);
  } catch (const Error& error) {
    const int status = status_of(error);
    return status == 503 ? trouble(error.what()) : wire::Reply{status, wire::problem(error).text()};
  } catch (const std::exception& error) {
    return trouble(error.what());
  }
}

}  // namespace mwif::server
