#include "mwif_pbem/link/http_client.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <array>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/parcel.h"
#include "common/platform/cancellation.h"
#include "common/platform/system.h"

namespace mwif {
namespace {

constexpr long connect_seconds = 15;
constexpr long silence_seconds = 30;
constexpr long total_seconds = 300;
constexpr std::size_t longest_message = 400;

std::size_t collect(char* data, std::size_t /*one*/, std::size_t size, void* user) {
  auto& body = *static_cast<std::string*>(user);
  if (body.size() + size > limits::reply_bytes) {
    return 0;
  }
  body.append(data, size);
  return size;
}

int abort_if_cancelled(void* /*user*/, curl_off_t /*down_total*/, curl_off_t /*down*/,
                       curl_off_t /*up_total*/, curl_off_t /*up*/) {
  return is_cancelled() ? 1 : 0;
}

}  // namespace

HttpClient::HttpClient(std::string url, bool allow_http)
    : url_(std::move(url)), allow_http_(allow_http), handle_(nullptr, curl_easy_cleanup) {}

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
  CURL* curl = handle_.get();
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      curl_slist_append(curl_slist_append(nullptr, route == wire::hand_in_route
                                                       ? "Content-Type: application/octet-stream"
                                                       : "Content-Type: application/json"),
                        "Expect:"),
      curl_slist_free_all);
  std::array<char, CURL_ERROR_SIZE> cause{};
  wire::Reply reply;
  curl_easy_setopt(curl, CURLOPT_URL, (url_ + std::string(route)).c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, silence_seconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, total_seconds);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply.body);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, abort_if_cancelled);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  if (is_loopback(host_in(url_))) {
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
  }
  if (const Path authorities = own_authorities(); !authorities.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, authorities.string().c_str());
  }
  if (body != nullptr) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body->size()));
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is set above
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body->data());
  }
  const CURLcode result = curl_easy_perform(curl);
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  reset_curl_handle(handle_);  // It forgets the pointers above.
  if (result == CURLE_ABORTED_BY_CALLBACK) {
    throw Cancelled();
  }
  if (result == CURLE_PEER_FAILED_VERIFICATION || result == CURLE_SSL_CACERT_BADFILE) {
    try_later(
        "bad-certificate",
        fmt::format("the certificate of {} cannot be trusted: {}", url_, cause.data()),
        "Nothing was sent. Check this computer's clock, or tell the server's operator. For a "
        "server with an authority of its own, set SSL_CERT_FILE to that authority's certificate.");
  }
  if (result == CURLE_WRITE_ERROR) {
    try_later("bad-reply",
              fmt::format("the answer from {} is larger than {} MiB", url_,
                          limits::reply_bytes / limits::mib),
              "Nothing is lost. Check the address, or tell the server's operator.");
  }
  if (result != CURLE_OK) {
    try_later("unreachable",
              fmt::format("no answer from the dice server at {}: {}", url_,
                          cause.front() != '\0' ? cause.data() : curl_easy_strerror(result)),
              std::string("Nothing is lost. Check that it is running, and try again.") +
                  (key_ ? prose(" If it is gone for good, see {}.", Act::propose_move) : ""));
  }
  reply.status = static_cast<int>(status);
  return reply;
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
