#include "common/journal/pool.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

void check_new_pool(const Pools& pools, const std::string& name) {
  if (pools.contains(name)) {
    refuse("bad-pool", "there is already a pool " + in_quotes(name),
           "`mwif-pbem pool add` tops it up.");
  }
  if (pools.size() >= limits::pools) {
    refuse("too-many", fmt::format("a game has at most {} pools", limits::pools));
  }
}

void take_back(Pool& pool, Seat seat, const Strings& chits) {
  for (const std::string& chit : chits) {
    const auto held = pool.held.find(chit);
    if (held == pool.held.end() || held->second != seat) {
      refuse("bad-pool", "this player holds no chit " + in_quotes(chit) + " of that pool",
             "A chit from a simultaneous phase can be returned once that phase is over.");
    }
    pool.held.erase(held);
  }
}

}  // namespace

std::string chit_number(Serial draw, std::size_t index) {
  return fmt::format("{}.{}", draw, index + 1);
}

const Pool& pool_named(const Pools& pools, const std::string& name) {
  const auto found = pools.find(name);
  if (found == pools.end()) {
    Strings known;
    for (const auto& [other, pool] : pools) {
      known.push_back(other);
    }
    refuse("bad-pool", "there is no pool " + in_quotes(name) + "." + did_you_mean(name, known),
           "`mwif-pbem pool` lists them, and `mwif-pbem pool make NAME --from A,B,C` makes one.");
  }
  return found->second;
}

void change_pool(Pools& pools, Seat seat, const Purpose& change) {
  if (change.step == make_pool) {
    check_new_pool(pools, change.pool);
  }
  Pool pool = change.step == make_pool ? Pool() : pool_named(pools, change.pool);
  if (change.step == return_to_pool) {
    take_back(pool, seat, change.from);
  }
  pool.entered += static_cast<int>(change.from.size());
  if (static_cast<std::size_t>(pool.size()) + pool.held.size() > limits::pool_chits) {
    refuse("too-many", fmt::format("a pool has at most {} chits, with those that are held",
                                   limits::pool_chits));
  }
  pools[change.pool] = std::move(pool);
}

void note_draw(Pool& pool, int entered, Seat seat, Serial serial, int count) {
  for (std::size_t index = 0; std::cmp_less(index, count) && pool.drawn < entered; ++index) {
    ++pool.drawn;
    pool.held[chit_number(serial, index)] = seat;
  }
}

void Vault::enter(const Purpose& change, const std::vector<Digest>& salts) {
  if (salts.size() != change.from.size()) {
    reject("false-pool", "the server has not committed to one salt for each chit");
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
  const Bytes seed =
      Bytes("mwif-pbem/1 chit").append(player_value.bytes()).append(server_value.bytes());
  std::vector<Chit>& chits = pools[purpose.pool];
  std::multimap<Digest, Chit> by_hash;
  for (Chit& chit : std::exchange(chits, {})) {
    const Digest hash = sha256(Bytes(seed).append(chit.salt.bytes()));
    by_hash.emplace(hash, std::move(chit));
  }
  Strings drawn;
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
