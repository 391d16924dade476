#pragma once

// Hidden pools of chits. Everyone knows what enters a pool and who holds how many. Only the server
// knows which chits those are.

#include "common/journal/document.h"
#include "common/rules/values.h"

namespace mwif {

struct Purpose;

/// What everyone knows of a pool.
struct Pool {
  int entered = 0;  ///< Counts a returned chit again.
  int drawn = 0;
  std::map<std::string, Seat> held;  ///< By chit number.
  std::map<std::string, int> stock;  ///< How many it has of each face, with those that are held.

  [[nodiscard]] int size() const { return entered - drawn; }

  MWIF_FIELDS(entered, drawn, held, stock)
};

using Pools = std::map<std::string, Pool>;

/// "14.2" is the second chit of draw #14.
[[nodiscard]] std::string chit_number(Serial draw, std::size_t index);
[[nodiscard]] Serial draw_of(const std::string& chit);

/// Refuses a pool that the game lacks.
[[nodiscard]] const Pool& pool_named(const Pools& pools, const std::string& name);

/// Checks and notes a `pool` request's change.
void change_pool(Pools& pools, Seat seat, const Purpose& change);

/// Notes a draw from a pool into which `entered` chits had come by then. A pool that runs short
/// gives what it has.
void note_draw(Pool& pool, int entered, Seat seat, Serial serial, int count);

}  // namespace mwif
