#pragma once

// One HTTP request, through libcurl.

#include <optional>

#include "common/platform/curl.h"

namespace mwif {

struct WebRequest {
  std::string url;
  std::optional<std::string_view> body{};  ///< With one it is a POST.
  std::string content_type{};
  std::size_t most_bytes = 0;  ///< Of the reply.
  long seconds = 30;           ///< For all of it.
  bool follows = false;        ///< It follows redirects, to HTTPS only.
};

enum class WebFailure : unsigned char { none, certificate, too_large, unreachable };

struct WebReply {
  WebFailure failure{};
  std::string cause;  ///< Of the failure, in libcurl's words.
  int status = 0;
  std::string body;
};

/// It throws only `Cancelled`. `handle` keeps the connection for the next request.
[[nodiscard]] WebReply send_request(const CurlHandle& handle, const WebRequest& request);

/// `text` as a value in a query or a form.
[[nodiscard]] std::string url_escaped(const std::string& text);

}  // namespace mwif
