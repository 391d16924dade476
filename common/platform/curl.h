#pragma once

// What the clients of HTTP and of mail share.

#include <memory>
#include <string_view>

namespace mwif {

/// A libcurl easy handle.
using CurlHandle = std::unique_ptr<void, void (*)(void*)>;

/// A handle that raises no signals.
[[nodiscard]] CurlHandle new_curl_handle();

/// Whether libcurl takes `host` for this machine, whatever a name server says.
[[nodiscard]] bool is_loopback(std::string_view host);

}  // namespace mwif
