#pragma once

// Hidden pools of chits. Everyone knows what enters a pool and who holds how many. Only the server
// knows which chits those are.

#include "common/journal/event.h"

namespace mwif {

/// What everyone knows of a pool.
struct Pool {
  int entered = 0;  ///< Counts a returned chit again.
  int drawn = 0;
  std::map<std::string, Seat> held;  ///< By chit number.

  [[nodiscard]] int size() const { return entered - drawn; }

  MWIF_FIELDS(entered, drawn, held)
};

using Pools = std::map<std::string, Pool>;

/// "14.2" is the second chit of draw #14.
[[nodiscard]] std::string chit_number(Serial draw, std::size_t index);

/// Refuses a pool that the game lacks.
[[nodiscard]] const Pool& pool_named(const Pools& pools, const std::string& name);

/// Checks and notes a `pool` request's change.
void change_pool(Pools& pools, Seat seat, const Purpose& change);

/// Notes a draw from a pool into which `entered` chits had come by then. A pool that runs short
/// gives what it has.
void note_draw(Pool& pool, int entered, Seat seat, Serial serial, int count);

struct Chit {
  std::string item;
  Digest salt;

  MWIF_FIELDS(item, salt)
};

/// What only the server knows of a game's pools, and what an auditor works out again.
struct Vault {
  std::map<std::string, std::vector<Chit>> pools;
  std::map<std::string, std::string> held;  ///< The item, by chit number.

  /// Takes a checked change, with a salt for each chit that enters.
  void enter(const Purpose& change, const std::vector<Digest>& salts);

  /// Takes out the chits with the lowest hashes of the two dice values and their salts.
  [[nodiscard]] Strings draw(Serial serial, const Purpose& purpose, const Digest& player_value,
                             const Digest& server_value);

  MWIF_FIELDS(pools, held)
};

}  // namespace mwif
