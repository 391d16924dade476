#pragma once

// Hidden pools, force pools, and the secrets that this player can open.

#include "common/journal/event.h"
#include "common/platform/files.h"

namespace mwif::api {

enum class PoolChange : std::uint8_t { make, add, give_back, show, discard, remove, move, shuffle };
constexpr std::array<std::string_view, 8> names(PoolChange /*tag*/) {
  return {make_pool,     add_to_pool,  return_to_pool, show_chits,
          discard_chits, remove_chits, move_chits,     shuffle_discards};
}

struct PoolRequest {
  PoolChange change{};
  std::string pool{};
  Strings from{};  ///< The chits. One that is held is named by its face or number.
  Path from_file{};
  std::string to{};   ///< For a move: the pile, or "hand".
  bool open = false;  ///< What is made is a force pool.
};

struct Chit {
  std::string number;
  Seat holder;
  std::string player;
  std::string face;  ///< "" where this player cannot see it.
  std::string pile{};
  bool shown = false;
};

struct Pile {
  std::string player;
  std::string name;  ///< "" for the hand.
  int chits = 0;
  std::optional<int> total;  ///< Where this player sees each face, and each is a whole number.
};

struct PoolState {
  std::string name;
  int size = 0;
  std::vector<Chit> held;
  std::vector<Pile> piles{};
  Strings discards{};
  Strings removed{};
};

struct ForcePool {
  std::string name;
  Strings items;
};

struct PoolList {
  std::optional<Serial> serial;  ///< Of the change that was made to a hidden pool.
  std::string change;            ///< The change in words.
  std::vector<PoolState> pools;
  bool sealed = false;  ///< This phase's draws count only once all have finished it.
  std::vector<ForcePool> force_pools{};
};

struct KnownSecret {
  std::string id;
  std::string kind;
  std::string player;
  std::int64_t entry = 0;
  std::string where;
  std::string about;
  std::string words;
  bool disclosed = false;
  std::optional<Path> file{};  ///< Where an attachment is saved in clear.
};

struct SecretList {
  std::vector<KnownSecret> secrets;
  Prose more;  ///< How to get those that the folder may lack.
};

struct DiscloseRequest {
  Strings ids{};
};

}  // namespace mwif::api
