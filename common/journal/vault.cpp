#include "common/journal/vault.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/journal/dice.h"

namespace mwif {
namespace {

/// By pool: the face of each chit that is out, by its number.
using Faces = std::map<std::string, std::map<std::string, std::string>>;

std::optional<Faces> faces_out(const State& state, const std::function<Throw(Serial)>& find) {
  std::map<Serial, bool> draws;  // Whether it is still sealed, and so not yet in its pool's `held`.
  for (const auto& [name, pool] : state.pools) {
    for (const auto& [number, holder] : pool.held) {
      draws[draw_of(number)] = false;
    }
  }
  for (const Sealed& sealed : state.phase.sealed) {
    if (sealed.kind == Kind::draw && !state.pools.empty()) {
      draws[sealed.serial] = true;
    }
  }
  Faces faces;
  for (const auto& [serial, sealed] : draws) {
    const Throw thrown = find(serial);
    if (!thrown.result) {
      return std::nullopt;
    }
    const auto pool = state.pools.find(thrown.purpose.value().pool);
    for (std::size_t index = 0; pool != state.pools.end() && index < thrown.result->drawn.size();
         ++index) {
      if (const std::string number = chit_number(serial, index);
          sealed || pool->second.held.contains(number)) {
        faces[pool->first][number] = thrown.result->drawn[index];
      }
    }
  }
  return faces;
}

}  // namespace

std::optional<Vault> Vault::restocked(const State& state, const Digest& seed,
                                      const std::function<Throw(Serial)>& find) {
  std::optional<Faces> faces = faces_out(state, find);
  if (!faces) {
    return std::nullopt;
  }
  Vault vault;
  for (const auto& [name, pool] : state.pools) {
    std::map<std::string, int> left = pool.stock;
    for (const auto& [number, face] : (*faces)[name]) {
      vault.held[number] = face;
      --left[face];
    }
    std::vector<Chit>& chits = vault.pools[name];
    for (const auto& [face, count] : left) {
      for (int copy = 0; copy < count; ++copy) {
        chits.push_back({face, hmac_sha256(seed.bytes(), fmt::format("mwif-pbem/1 restock {} {}",
                                                                     name, chits.size()))});
      }
    }
  }
  return vault;
}

void Vault::enter(const Purpose& change, const std::vector<Digest>& salts) {
  if (salts.size() != change.from.size()) {
    reject("false-pool", "the server has not committed to one salt for each chit");
  }
  for (std::size_t index = 0; index < change.faces.size(); ++index) {
    const std::string& number = change.from.at(index);
    if (held[number] != change.faces[index]) {
      refuse("false-chit", fmt::format("the chit #{} that the player holds is not {}", number,
                                       in_quotes(change.faces[index])));
    }
    if (change.step != show_chits) {
      held.erase(number);
    }
  }
  if (!change.faces.empty() || change.step == move_chits) {
    return;
  }
  std::vector<Chit>& chits = pools[change.pool];
  for (std::size_t index = 0; index < salts.size(); ++index) {
    const std::string& named = change.from[index];
    // Chits with one salt would come out in the server's order, and be as likely as one.
    if (std::ranges::count(chits, salts[index], &Chit::salt) > 0) {
      reject("false-pool", "the server has given two chits the same salt");
    }
    chits.push_back({change.step == return_to_pool ? held[named] : named, salts[index]});
    if (change.step == return_to_pool) {
      held.erase(named);
    }
  }
}

Strings Vault::draw(Serial serial, const Purpose& purpose, const Digest& player_value,
                    const Digest& server_value) {
  Strings drawn;
  if (purpose.draws_from_hand()) {
    for (const std::string& number : resolve(purpose, {}, player_value, server_value).drawn) {
      drawn.push_back(held[number]);
      held.erase(number);
      held[chit_number(serial, drawn.size() - 1)] = drawn.back();
    }
    return drawn;
  }
  const Bytes seed =
      Bytes("mwif-pbem/1 chit").append(player_value.bytes()).append(server_value.bytes());
  std::vector<Chit>& chits = pools[purpose.pool];
  std::multimap<Digest, Chit> by_hash;
  for (Chit& chit : std::exchange(chits, {})) {
    const Digest hash = sha256(Bytes(seed).append(chit.salt.bytes()));
    by_hash.emplace(hash, std::move(chit));
  }
  for (auto& [hash, chit] : by_hash) {
    if (std::ssize(drawn) < purpose.count) {
      held[chit_number(serial, drawn.size())] = chit.item;
      drawn.push_back(chit.item);
    } else {
      chits.push_back(std::move(chit));
    }
  }
  return drawn;
}

}  // namespace mwif
