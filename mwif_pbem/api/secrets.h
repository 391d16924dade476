#pragma once

// Hidden pools, and the secrets that this player can open.

#include "common/journal/event.h"
#include "common/platform/files.h"

namespace mwif::api {

enum class PoolChange : std::uint8_t { make, add, give_back };
constexpr std::array<std::string_view, 3> names(PoolChange /*tag*/) {
  return {"make", "add", "return"};
}

struct PoolRequest {
  PoolChange change{};
  std::string pool{};
  Strings from{};  ///< The chits. One that is given back is named by its face or number.
  Path from_file{};
};

struct Chit {
  std::string number;
  Seat holder;
  std::string player;
  std::string face;  ///< "" where this player cannot see it.
};

struct PoolState {
  std::string name;
  int size = 0;
  std::vector<Chit> held;
};

struct PoolList {
  std::optional<Serial> serial;  ///< Of the change that was made.
  std::string change;            ///< The same in words.
  std::vector<PoolState> pools;
  bool sealed = false;  ///< This phase's draws count only once all have finished it.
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
