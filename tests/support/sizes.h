#pragma once

// Sizes that do not depend on the machine's speed, measured with the real programs, in bytes.

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace mwif::test {

/// The whole message for an impulse, with 500 entries and 21 events.
[[nodiscard]] std::size_t size_of_busy_email();

/// Each command's peak, for 18 MiB that do not compress, in an open phase and in a sealed one.
[[nodiscard]] std::vector<std::pair<std::string, std::size_t>> memory_for_large_attachment();

/// By how much the used pages of the server's SQLite file grow, once its mail has gone.
struct ServerDisk {
  std::size_t new_game = 0;  ///< With both seats taken, and not the first with its rules.
  std::size_t event = 0;     ///< In impulses with 187 moves and 17 combats.
};
[[nodiscard]] ServerDisk server_disk();

}  // namespace mwif::test
