#include "mwif_pbem/link/http_client.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/parcel.h"
#include "common/platform/web_request.h"

namespace mwif {
namespace {

constexpr long total_seconds = 300;
constexpr std::size_t longest_message = 400;

}  // namespace

HttpClient::HttpClient(std::string url, bool allow_http)
    : url_(std::move(url)), allow_http_(allow_http), handle_(nullptr, [](void* /*none*/) {}) {}

HttpClient::HttpClient(const ServerPin& server) : HttpClient(server.url, server.allow_http) {
  key_ = server.key;
}

wire::Reply HttpClient::get(std::string_view route) { return exchange(route, nullptr); }

wire::Reply HttpClient::post(std::string_view route, std::string_view body) {
  return exchange(route, &body);
}

wire::Reply HttpClient::exchange(std::string_view route, const std::string_view* body) {
  if (is_exposed(url_) && !allow_http_) {
    refuse("plain-http",
           url_ + " is plain HTTP, so anyone on the way could read your orders and sealed moves",
           "Use the server's https:// address. On a network that you trust, the founder can write "
           "\"allow_http = yes\" under [emwif] in game.ini.");
  }
  if (handle_ == nullptr) {
    handle_ = new_curl_handle();
  }
  WebReply reply = send_request(
      handle_, {.url = url_ + std::string(route),
                .body = body == nullptr ? std::nullopt : std::optional(*body),
                .content_type =
                    route == wire::hand_in_route ? "application/octet-stream" : "application/json",
                .most_bytes = limits::reply_bytes,
                .seconds = total_seconds});
  if (reply.failure == WebFailure::certificate) {
    try_later(
        "bad-certificate",
        fmt::format("the certificate of {} cannot be trusted: {}", url_, reply.cause),
        "Nothing was sent. Check this computer's clock, or tell the server's operator. For a "
        "server with an authority of its own, set SSL_CERT_FILE to that authority's certificate.");
  }
  if (reply.failure == WebFailure::too_large) {
    try_later("bad-reply",
              fmt::format("the answer from {} is larger than {} MiB", url_,
                          limits::reply_bytes / limits::mib),
              "Nothing is lost. Check the address, or tell the server's operator.");
  }
  if (reply.failure != WebFailure::none) {
    try_later("unreachable",
              fmt::format("no answer from the dice server at {}: {}", url_, reply.cause),
              std::string("Nothing is lost. Check that it is running, and try again.") +
                  (key_ ? prose(" If it is gone for good, see {}.", Act::propose_move) : ""));
  }
  return {reply.status, std::move(reply.body)};
}

void HttpClient::fail(const wire::Reply& reply) const {
  std::string code;
  std::string message;
  try {
    const Json error = Json::parse(reply.body).at("error");
    code = error.at("code").string();
    message = printable(squeeze(error.at("message").string().substr(0, longest_message)));
  } catch (const Error&) {
    try_later("bad-reply",
              fmt::format("{} did not answer as a dice server does (HTTP {})", url_, reply.status),
              "Check the address, or try again later.");
  }
  if (key_ && (code == "no-game" || code == "wrong-server")) {
    check_server_key(url_, allow_http_, *key_);
  }
  if (contains(Strings{"banned", "server-limit", wire::no_delivery, "not-player"}, code)) {
    refuse(code, "the dice server says: " + message,
           fmt::format("Nothing is lost. {} says how to reach its operator.", url_));
  }
  if (code == "no-game") {
    reject("server-behind", fmt::format("the dice server at {} does not know this game", url_),
           "It has lost its data, or is another server. Tell its operator.");
  }
  if (code == wire::healing) {
    try_later(code, message, "Nothing is lost. Try again later.");
  }
  // An unsigned "no" settles nothing, so the request stays as it is.
  try_later(code == "rate-limit" ? code : "server-error",
            fmt::format("the dice server says: {} (HTTP {})", message, reply.status),
            "Nothing is lost. Try again later.");
}

void check_server_key(const std::string& url, bool allow_http, const PublicKey& expected) {
  if (const PublicKey key = fetch_server_key(url, allow_http); key != expected) {
    reject("wrong-server",
           fmt::format("the key of the dice server at {} has changed from {} to {}", url,
                       expected.fingerprint(), key.fingerprint()),
           prose("It is another server, or has lost its key. Do not play on. Ask its operator, or "
                 "take the game to a server that you trust with {}.",
                 Act::propose_move));
  }
}

PublicKey fetch_server_key(const std::string& url, bool allow_http) {
  return fetch_server_info(url, allow_http).key;
}

wire::ServerInfo fetch_server_info(const std::string& url, bool allow_http) {
  HttpClient client(url, allow_http);
  const wire::Reply reply = client.get(wire::server_route);
  try {
    // A later release can say more.
    const Json said = Json::parse(reply.body);
    const Json* semantics = said.find("semantics");
    return {{},
            PublicKey::parse(said.at("key").string()),
            {},
            semantics == nullptr ? 1 : std::max(1, from_json<int>(*semantics)),
            said.find("delivers") != nullptr && from_json<bool>(said.at("delivers"))};
  } catch (const Error&) {
    client.fail(reply);
  }
}

}  // namespace mwif
