#pragma once

#include "emwif_daemon/service/depot.h"
#include "emwif_daemon/service/service.h"

namespace mwif::server {

/// Answers a request under /v1/, or throws.
[[nodiscard]] wire::Reply route(Service& service, Depot& depot, std::string_view method,
                                std::string_view path, std::string_view body,
                                const Guard& guard = {});

/// `wanted` can be a list: "GET, POST".
void expect_method(std::string_view method, std::string_view wanted);
/// The Allow header for what `expect_method` has thrown.
[[nodiscard]] std::string allowed_methods(const Error& wrong_method);

/// What a client is told.
struct Failure {
  int status = 0;
  Error error;
};

/// Trouble of the server's own goes to the log, and a stranger learns nothing of the machine.
[[nodiscard]] Failure failure_of(const std::exception& cause);

}  // namespace mwif::server
