#pragma once

#include <map>

#include "common/base/error.h"
#include "common/platform/files.h"
#include "emwif_daemon/http/network.h"

namespace mwif::server {

struct HttpRequest {
  IpAddress peer;
  std::string method;  ///< HEAD is given as GET.
  std::string path;
  std::string query;
  std::string content_type;
  std::optional<std::string> forwarded_for;  ///< Empty where a proxy has left some other mark.
  std::size_t length = 0;                    ///< Of the body, as declared.
  Bytes body;
  std::string host{};  ///< These three are headers.
  std::string origin{};
  std::string authorization{};
};

struct HttpResponse {
  int status = 200;
  std::string body{};
  std::string content_type = "application/json";
  std::map<std::string, std::string> headers{};
  Path file{};  ///< It is sent a piece at a time, in place of `body`.

  /// `{"error": ...}`.
  [[nodiscard]] static HttpResponse problem(int status, const Error& error);
};

}  // namespace mwif::server
