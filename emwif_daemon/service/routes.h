#pragma once

#include "emwif_daemon/service/service.h"

namespace mwif::server {

/// Answers one HTTP request. Every failure becomes a reply.
[[nodiscard]] wire::Reply route(Service& service, std::string_view method, std::string_view path,
                                std::string_view body);

}  // namespace mwif::server
