#pragma once

#include <string>

namespace mwif::server {

/// Writes one line to stderr, after the time. Safe to call from any thread. The caller keeps
/// addresses and secrets out of it.
void log_line(const std::string& text);

}  // namespace mwif::server
