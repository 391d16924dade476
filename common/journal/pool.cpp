#include "common/journal/pool.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/event.h"

namespace mwif {
namespace {

void check_new_pool(const Pools& pools, const std::string& name) {
  if (pools.contains(name)) {
    refuse("bad-pool", "there is already a pool " + in_quotes(name),
           prose("{} tops it up.", Act::add_chits));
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

Serial draw_of(const std::string& chit) { return parse_int(split(chit, ".").front()).value(); }

const Pool& pool_named(const Pools& pools, const std::string& name) {
  const auto found = pools.find(name);
  if (found == pools.end()) {
    Strings known;
    for (const auto& [other, pool] : pools) {
      known.push_back(other);
    }
    refuse("bad-pool", "there is no pool " + in_quotes(name) + "." + did_you_mean(name, known),
           prose("{} lists them, and {} makes one.", Act::pools, Act::make_pool));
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
  } else {
    for (const std::string& face : change.from) {
      ++pool.stock[face];
    }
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

}  // namespace mwif
