#include "common/platform/web_request.h"

#include <curl/curl.h>

#include <array>

#include "common/platform/cancellation.h"
#include "common/platform/system.h"

namespace mwif {
namespace {

constexpr long connect_seconds = 15;
constexpr long silence_seconds = 30;
constexpr long most_redirects = 5;

struct Download {
  std::string body;
  std::size_t most_bytes = 0;
};

std::size_t add_to_download(char* data, std::size_t /*one*/, std::size_t size, void* user) {
  auto& download = *static_cast<Download*>(user);
  if (download.body.size() + size > download.most_bytes) {
    return 0;
  }
  download.body.append(data, size);
  return size;
}

int abort_if_cancelled(void* /*user*/, curl_off_t /*down_total*/, curl_off_t /*down*/,
                       curl_off_t /*up_total*/, curl_off_t /*up*/) {
  return is_cancelled() ? 1 : 0;
}

WebFailure web_failure(CURLcode result) {
  switch (result) {
    case CURLE_OK:
      return WebFailure::none;
    case CURLE_ABORTED_BY_CALLBACK:
      throw Cancelled();
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
      return WebFailure::certificate;
    case CURLE_WRITE_ERROR:
      return WebFailure::too_large;
    default:
      return WebFailure::unreachable;
  }
}

}  // namespace

WebReply send_request(const CurlHandle& handle, const WebRequest& request) {
  CURL* curl = handle.get();
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      curl_slist_append(
          curl_slist_append(nullptr, ("Content-Type: " + request.content_type).c_str()), "Expect:"),
      curl_slist_free_all);
  std::array<char, CURL_ERROR_SIZE> cause{};
  Download download{{}, request.most_bytes};
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  // Cloudflare's and ModSecurity's usual rules answer 403 to a request that has none.
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "mwif-pbem/" MWIF_VERSION);
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, request.follows ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "https");
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, most_redirects);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, silence_seconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, request.seconds);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, add_to_download);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &download);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, abort_if_cancelled);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  if (is_loopback(host_in(request.url))) {
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
  }
  if (const Path authorities = own_authorities(); !authorities.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, authorities.string().c_str());
  }
  if (const auto& body = request.body) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body->size()));
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is set above
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body->data());
  }
  const CURLcode result = curl_easy_perform(curl);
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  reset_curl_handle(handle);  // It forgets the pointers above.
  return {web_failure(result), cause.front() != '\0' ? cause.data() : curl_easy_strerror(result),
          static_cast<int>(status), std::move(download.body)};
}

std::string url_escaped(const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> escaped(
      curl_easy_escape(nullptr, text.c_str(), static_cast<int>(text.size())), curl_free);
  if (escaped == nullptr) {
    throw std::bad_alloc();
  }
  return escaped.get();
}

}  // namespace mwif
