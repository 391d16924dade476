#include "mwif_pbem/app/site.h"

#include "common/charts/style.h"
#include "common/crypto/primitives.h"
#include "mwif_pbem/app/page_files.h"
#include "mwif_pbem/rpc/dispatch.h"

namespace mwif::app {
namespace {

using server::HttpRequest;
using server::HttpResponse;

constexpr std::chrono::minutes time_to_trade(10);
constexpr std::string_view files_route = "/files/";

/// It stands in the addresses of the page's files, so that a browser can keep those for good.
const std::string& page_version() {
  static const std::string version =
      sha256(
          std::string(page_script()).append(page_style()).append(shared_style).append(page_icon()))
          .brief();
  return version;
}

std::optional<HttpResponse> page_file(const HttpRequest& request) {
  const auto file = [&](std::string body, const char* type) {
    HttpResponse response{200, std::move(body), type};
    if (request.query == page_version()) {
      response.headers["Cache-Control"] = "max-age=31536000, immutable";
    }
    return response;
  };
  if (request.method != "GET") {
    return std::nullopt;
  }
  if (request.path == "/") {
    return HttpResponse{200, replace_all(page_html(), "?VERSION", "?" + page_version()),
                        "text/html; charset=utf-8"};
  }
  if (request.path == "/main.js") {
    return file(std::string(page_script()), "text/javascript; charset=utf-8");
  }
  if (request.path == "/main.css") {
    return file(std::string(shared_style).append(page_style()), "text/css; charset=utf-8");
  }
  return request.path == "/icon.svg"
             ? std::optional(file(std::string(page_icon()), "image/svg+xml"))
             : std::nullopt;
}

HttpResponse guarded(HttpResponse response) {
  response.headers.insert(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; "
        "form-action 'none'; frame-ancestors 'none'; base-uri 'none'; "
        "require-trusted-types-for 'script'"},
       {"Cross-Origin-Opener-Policy", "same-origin"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-store"}});
  return response;
}

HttpResponse turned_away(int status, const char* code, const std::string& message) {
  return guarded(HttpResponse::problem(status, {Fault::refused, code, message}));
}

bool bears(const HttpRequest& request, const std::string& secret) {
  return !secret.empty() && equal_in_constant_time(request.authorization, "Bearer " + secret);
}

std::string folder_in(const Json& message) {
  const Json* params = message.find("params");
  const Json* folder = params == nullptr ? nullptr : params->find("folder");
  return folder == nullptr ? "" : folder->string();
}

}  // namespace

Site::Site(App& app, std::string url, std::string secret, std::string former)
    : app_(&app),
      topics_(topics_of(&app)),
      url_(std::move(url)),
      secret_(std::move(secret)),
      former_(std::move(former)) {}

server::Handlers Site::handlers() {
  const auto answer = [this](const HttpRequest& request) {
    try {
      return guarded(route(request));
    } catch (const std::exception&) {
      return guarded(HttpResponse::problem(400, api::caught_error()));
    }
  };
  return {answer, std::bind_front(&Site::screen, this)};
}

std::optional<HttpResponse> Site::screen(const HttpRequest& request) const {
  // Another site can point a name of its own at this machine, and then has no foreign origin.
  if ("http://" + request.host != url_) {
    return turned_away(403, "wrong-host", "the app answers only at " + url_);
  }
  if (request.method == "GET" && !request.path.starts_with(files_route)) {
    return std::nullopt;
  }
  if (request.origin != url_) {
    return turned_away(403, "wrong-origin", "only the app's own page can use it");
  }
  const bool trades = request.path == "/session" && bears(request, former_) &&
                      std::chrono::steady_clock::now() < started_ + time_to_trade;
  if (!bears(request, secret_) && !trades) {
    return turned_away(401, "wrong-secret", "this page is not from the present run of the app");
  }
  return std::nullopt;
}

HttpResponse Site::route(const HttpRequest& request) {
  if (auto file = page_file(request)) {
    return std::move(*file);
  }
  const bool posts = request.method == "POST";
  if (posts && request.path == "/session") {
    return {200, Json::object({{"secret", secret_}}).text()};
  }
  if (posts && request.path == "/read") {
    return call(Json::parse_any_numbers(request.body));
  }
  if (posts && request.path == "/act") {
    return act(Json::parse_any_numbers(request.body));
  }
  if (request.method == "PUT" && request.path.starts_with(files_route)) {
    app_->transfers.add_piece(
        request.path.substr(files_route.size()),
        static_cast<std::size_t>(std::max(parse_int(request.query).value_or(0), 0)), request.body);
    return {200, "{}"};
  }
  if (posts && request.path.starts_with(files_route)) {
    const Path file = app_->transfers.file_at(request.path.substr(files_route.size()));
    if (size_of_file(file) > 0) {
      return {200, "", "application/octet-stream", {}, file};
    }
  }
  return HttpResponse::problem(404,
                               {Fault::refused, "no-route", "there is nothing at this address"});
}

HttpResponse Site::call(const Json& message) {
  Json messages = Json::array();
  rpc::dispatch(
      message, topics_, {.home = app_->places.home, .folder = app_->places.games},
      [&](const Json& each) {
        if (const Json* method = each.type() == Json::Type::object ? each.find("method") : nullptr;
            method == nullptr || method->string() != "progress") {
          messages.push(each);
        }
        return true;
      });
  return {200, messages.text()};
}

HttpResponse Site::act(const Json& message) {
  const std::string folder = folder_in(message);
  const std::vector<KnownGame> games = app_->file.read().games;
  const auto game = std::ranges::find(games, folder, &KnownGame::folder);
  HttpResponse response;
  app_->postman.make_way(folder, [&] {
    response = call(message);
    if (game == games.end()) {
      app_->desk.look_around();
      app_->desk.announce();
      return;
    }
    app_->desk.refresh(*game, true);
    if (!game->twin.empty()) {
      app_->postman.hurry(game->twin);
    }
  });
  return response;
}

}  // namespace mwif::app
