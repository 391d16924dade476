#pragma once

// Where the systems' sockets differ in ways that Poco does not hide.

#include <cstdint>

namespace mwif {

/// Whether a listener needs SO_REUSEADDR to get its port back after a restart. On Windows it does
/// not, and the option would let it share the port of a program that is running.
[[nodiscard]] bool listener_must_reuse_address();

/// Wakes the threads that wait on a socket which has been shut down.
void end_waits_on_socket(std::intptr_t socket);

}  // namespace mwif
