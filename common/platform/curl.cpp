#include "common/platform/curl.h"

#include <curl/curl.h>

#include <mutex>
#include <stdexcept>

#include "common/base/text.h"

namespace mwif {

CurlHandle new_curl_handle() {
  static std::once_flag once;
  std::call_once(once, [] { curl_global_init(CURL_GLOBAL_DEFAULT); });
  CurlHandle handle(curl_easy_init(), curl_easy_cleanup);
  if (handle == nullptr) {
    throw std::runtime_error("libcurl could not start");
  }
  reset_curl_handle(handle);
  return handle;
}

void reset_curl_handle(const CurlHandle& handle) {
  curl_easy_reset(handle.get());
  curl_easy_setopt(handle.get(), CURLOPT_NOSIGNAL, 1L);
  // Windows would else refuse each certificate whose list of revocations it cannot fetch.
  curl_easy_setopt(handle.get(), CURLOPT_SSL_OPTIONS, long{CURLSSLOPT_REVOKE_BEST_EFFORT});
}

std::string host_in(const std::string& url) {
  std::string host = split(url.substr(url.find("//") + 2), "/").front();
  return host.ends_with(']') ? host : host.substr(0, host.rfind(':'));
}

bool is_exposed(const std::string& url) {
  return !url.starts_with("https://") && !is_loopback(host_in(url));
}

bool is_loopback(std::string_view host) {
  const Strings numbers = split(host, ".");
  const auto is_octet = [](const std::string& number) {
    const int value = parse_int(number).value_or(-1);
    return value >= 0 && value <= 255 && std::to_string(value) == number;
  };
  return lower(host) == "localhost" || host == "[::1]" ||
         (numbers.size() == 4 && numbers.front() == "127" &&
          std::ranges::all_of(numbers, is_octet));
}

}  // namespace mwif
