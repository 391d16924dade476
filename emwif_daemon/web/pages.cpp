#include "emwif_daemon/web/pages.h"

#include <fmt/core.h>

#include "common/base/html.h"
#include "emwif_daemon/service/routes.h"
#include "emwif_daemon/store/archives.h"
#include "emwif_daemon/web/views.h"

namespace mwif::server {
namespace {

constexpr std::string_view game_route = "/games/PAGE";
constexpr std::string_view mail_route = "/mail/TAG";

bool is_secret_name(const std::string& word) {
  return word.size() == 32 && from_hex(word).has_value();
}

}  // namespace

void no_such_page() {
  refuse("no-route", "there is nothing at this address", "Check that the link is whole.");
}

std::string_view Pages::route_of(const std::string& path) {
  for (const std::string_view route : {"/", "/games", "/check", "/style.css", "/game.ini"}) {
    if (path == route) {
      return route;
    }
  }
  const Strings parts = split(path, "/");
  if (parts.size() == 3 && path.starts_with(wire::pages_route) && is_secret_name(parts[2])) {
    return game_route;
  }
  if (parts.size() == 3 && path.starts_with("/downloads/")) {
    return download_route;
  }
  const bool acts = parts.size() == 4 && (parts[3] == "confirm" || parts[3] == "stop");
  return (parts.size() == 3 || acts) && path.starts_with("/mail/") && is_secret_name(parts[2])
             ? mail_route
             : "other";
}

HttpResponse Pages::answer(const HttpRequest& request) {
  const std::string_view route = route_of(request.path);
  const Strings parts = split(request.path + "/", "/");
  if (route == "other") {
    no_such_page();
  }
  expect_method(request.method, route == "/check" || route == mail_route ? "GET, POST" : "GET");
  if (route == "/") {
    return front_page(about_);
  }
  if (route == "/style.css") {
    return style_sheet();
  }
  if (route == "/game.ini") {
    return game_ini(about_);
  }
  if (route == download_route) {
    return download(about_, parts[2]);
  }
  if (route == "/games") {
    return costly_.pass([&] { return games_page(about_, *store_, *service_, request); });
  }
  if (route == "/check") {
    return costly_.pass([&] { return check_page(about_, *store_, *service_, request); });
  }
  HttpResponse response;
  if (route == mail_route) {
    response = mail_page(about_, *store_, parts[2], parts[3], request);
  } else if (const auto game = store_->game_with_page(parts[2])) {
    response = costly_.pass(
        [&] { return game_page(about_, *store_, *service_->terms_of(*game), request); });
  } else {
    archives::check_page_not_away(store_->database(), parts[2]);
    no_such_page();
  }
  response.headers["X-Robots-Tag"] = "noindex";
  return response;
}

HttpResponse Pages::error_page(int status, const Error& error) const {
  return page(about_, status == 404 ? "No such page" : "That did not work",
              fmt::format("<p>Sorry, {}.</p>\n<p>{}</p>\n", html(error.what()), html(error.hint())),
              status);
}

}  // namespace mwif::server
