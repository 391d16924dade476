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
  std::map<std::string, std::string> piles{};  ///< By number, for a held chit that lies in one.
  std::map<std::string, std::string> shown{};  ///< The same for the face of one that all have seen.
  Strings discards{};                          ///< Faces, and no part of the stock.
  Strings removed{};                           ///< The same for those that are out of play.

  [[nodiscard]] int size() const { return entered - drawn; }
  /// The numbers of the chits that `holder` has in that pile, or with nothing in all.
  [[nodiscard]] Strings hand(Seat holder, const std::optional<std::string>& pile = {}) const;
  /// Nobody holds the chit any more.
  void release(const std::string& chit);

  MWIF_FIELDS(entered, drawn, held, stock, piles, shown, discards, removed)
};

using Pools = std::map<std::string, Pool>;

/// "14.2" is the second chit of draw #14.
[[nodiscard]] std::string chit_number(Serial draw, std::size_t index);
[[nodiscard]] Serial draw_of(const std::string& chit);

/// Refuses a pool that the game lacks.
[[nodiscard]] const Pool& pool_named(const Pools& pools, const std::string& name);

/// Whether a `pool` request of that step states its chits' faces.
[[nodiscard]] bool turns_face_up(std::string_view step);
/// Whether the game needs semantics 2 for the throw.
[[nodiscard]] bool handles_single_chits(const Purpose& purpose);

/// Checks and notes a `pool` request's change.
void change_pool(Pools& pools, Seat seat, const Purpose& change);

/// Notes a draw from a pool into which `entered` chits had come by then. A pool that runs short
/// gives what it has.
void note_draw(Pool& pool, int entered, Seat seat, Serial serial, int count,
               const std::string& pile = {});

/// Refuses a draw from a hand unless it is among all that one player holds, or has in one pile.
void check_whole_hand(const Pool& pool, const Strings& chits);
/// Notes such a draw. The chits that it has `taken` get its numbers.
void note_taken(Pool& pool, Seat seat, Serial serial, const Purpose& draw, const Strings& taken);

}  // namespace mwif
