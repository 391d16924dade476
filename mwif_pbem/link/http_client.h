#pragma once

#include "common/journal/wire.h"
#include "common/platform/curl.h"

namespace mwif {

/// Talks to one dice server through libcurl, over one connection where it can.
class HttpClient {
 public:
  /// It refuses plain HTTP beyond this machine, unless `allow_http`.
  explicit HttpClient(std::string url, bool allow_http = false);
  /// It also tells when the server has another key than the game's.
  explicit HttpClient(const ServerPin& server);

  /// Both fail with "try again later" where no whole reply comes.
  [[nodiscard]] wire::Reply get(std::string_view route);
  [[nodiscard]] wire::Reply post(std::string_view route, std::string_view body);

  /// Throws what a reply that is not the expected one means: the server's own words, if it has any.
  [[noreturn]] void fail(const wire::Reply& reply) const;

 private:
  [[nodiscard]] wire::Reply exchange(std::string_view route, const std::string_view* body);

  std::string url_;
  bool allow_http_;
  std::optional<PublicKey> key_;
  CurlHandle handle_;
};

/// The key that the server at `url` says is its own.
[[nodiscard]] PublicKey fetch_server_key(const std::string& url, bool allow_http);
/// The same, with its semantics and whether it carries emails.
[[nodiscard]] wire::ServerInfo fetch_server_info(const std::string& url, bool allow_http);

/// Stops unless that is `expected`.
void check_server_key(const std::string& url, bool allow_http, const PublicKey& expected);

}  // namespace mwif
