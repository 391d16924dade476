#pragma once

// What only the server knows of a game's pools, and what an auditor works out again.

#include <functional>

#include "common/journal/state.h"
#include "common/journal/throw_text.h"

namespace mwif {

struct Chit {
  std::string item;
  Digest salt;

  MWIF_FIELDS(item, salt)
};

struct Vault {
  std::map<std::string, std::vector<Chit>> pools;
  std::map<std::string, std::string> held;  ///< The item, by chit number.

  /// The pools of `state`, less the chits that are held, with salts that follow from `seed`. This
  /// is the vault after a rewind or a move. Nothing where `find` cannot open a draw that it needs.
  [[nodiscard]] static std::optional<Vault> restocked(const State& state, const Digest& seed,
                                                      const std::function<Throw(Serial)>& find);

  /// Takes a checked change, with a salt for each chit that it names. Refuses a false face.
  void enter(const Purpose& change, const std::vector<Digest>& salts);

  /// Takes out the chits with the lowest hashes of the two dice values and their salts. From a hand
  /// it takes those that the dice pick, as from any list.
  [[nodiscard]] Strings draw(Serial serial, const Purpose& purpose, const Digest& player_value,
                             const Digest& server_value);

  MWIF_FIELDS(pools, held)
};

/// Whether the event deals the pools anew. Its outcome then covers the seed.
[[nodiscard]] inline bool restocks(const Event& event) {
  return is_change(event.kind()) && event.outcome().cover;
}

}  // namespace mwif
