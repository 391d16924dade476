#pragma once

#include "tests/support/dishonest_client.h"

namespace mwif::test {

/// All that a player can lay hands on: their folder, the other players' emails, the server's
/// emails, every command that reads, and every route, with each request that they have seen sent
/// again. All of it is decrypted and unpacked, layer by layer, wherever one of their keys allows.
[[nodiscard]] std::string all_obtainable(const Player& snoop, const Game& game,
                                         const Daemon& daemon);

}  // namespace mwif::test
