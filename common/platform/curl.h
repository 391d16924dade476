#pragma once

// What the clients of HTTP and of mail share.

#include <memory>
#include <string>
#include <string_view>

namespace mwif {

/// A libcurl easy handle.
using CurlHandle = std::unique_ptr<void, void (*)(void*)>;

/// A handle that raises no signals.
[[nodiscard]] CurlHandle new_curl_handle();
/// It keeps its connections, and is otherwise as new.
void reset_curl_handle(const CurlHandle& handle);

/// Whether `url` is plain HTTP to another machine.
[[nodiscard]] bool is_exposed(const std::string& url);
[[nodiscard]] std::string host_in(const std::string& url);

/// Whether libcurl takes `host` for this machine, whatever a name server says.
[[nodiscard]] bool is_loopback(std::string_view host);

}  // namespace mwif
