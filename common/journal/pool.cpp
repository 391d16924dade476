#include "common/journal/pool.h"

#include <fmt/core.h>

#include <ranges>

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

std::string value_at(const std::map<std::string, std::string>& by_number, const std::string& chit) {
  const auto found = by_number.find(chit);
  return found == by_number.end() ? "" : found->second;
}

void set_or_erase(std::map<std::string, std::string>& by_number, const std::string& chit,
                  const std::string& value) {
  if (value.empty()) {
    by_number.erase(chit);
  } else {
    by_number[chit] = value;
  }
}

void check_held(const Pool& pool, Seat seat, const std::string& chit) {
  const auto held = pool.held.find(chit);
  if (held == pool.held.end() || held->second != seat) {
    refuse("bad-pool", "this player holds no chit " + in_quotes(chit) + " of that pool",
           "A chit from a simultaneous phase can be used once that phase is over.");
  }
}

/// The server knows the face. Everyone else can tell only that there is such a chit to be held.
void turn_up(Pool& pool, const std::string& chit, const std::string& face) {
  const std::string known = value_at(pool.shown, chit);
  const auto stocked = pool.stock.find(face);
  const auto seen = std::ranges::count(std::views::values(pool.shown), face);
  if (known.empty() ? stocked == pool.stock.end() || stocked->second <= seen : known != face) {
    refuse("false-chit", fmt::format("the chit #{} cannot be {}, by what everyone has seen", chit,
                                     in_quotes(face)));
  }
  pool.shown[chit] = face;
}

void change_hand(Pool& pool, Seat seat, const Purpose& change) {
  for (std::size_t index = 0; index < change.from.size(); ++index) {
    const std::string& chit = change.from[index];
    check_held(pool, seat, chit);
    if (turns_face_up(change.step)) {
      turn_up(pool, chit, change.faces.at(index));
    }
    if (change.step == move_chits) {
      set_or_erase(pool.piles, chit, change.pile);
    } else if (change.step == return_to_pool) {
      pool.release(chit);
      ++pool.entered;
    } else if (change.step != show_chits) {
      const std::string& face = change.faces.at(index);
      pool.release(chit);
      if (--pool.stock.at(face) == 0) {
        pool.stock.erase(face);
      }
      (change.step == discard_chits ? pool.discards : pool.removed).push_back(face);
    }
  }
}

void put_in(Pool& pool, const Purpose& change) {
  if (change.step == shuffle_discards && std::exchange(pool.discards, {}) != change.from) {
    refuse("bad-pool", "those are not the discards of the pool " + change.pool);
  }
  for (const std::string& face : change.from) {
    ++pool.stock[face];
    ++pool.entered;
  }
}

void give(Pool& pool, Seat seat, const std::string& chit, const std::string& pile) {
  pool.held[chit] = seat;
  set_or_erase(pool.piles, chit, pile);
}

}  // namespace

Strings Pool::hand(Seat holder, const std::optional<std::string>& pile) const {
  Strings chits;
  for (const auto& [chit, seat] : held) {
    if (seat == holder && (!pile || value_at(piles, chit) == pile)) {
      chits.push_back(chit);
    }
  }
  return chits;
}

void Pool::release(const std::string& chit) {
  piles.erase(chit);
  shown.erase(chit);
  held.erase(chit);
}

bool turns_face_up(std::string_view step) {
  return contains(std::array{show_chits, discard_chits, remove_chits}, step);
}

bool handles_single_chits(const Purpose& purpose) {
  return !purpose.pile.empty() || purpose.draws_from_hand() ||
         (!purpose.pool.empty() && purpose.count == 0 &&
          !contains(std::array{make_pool, add_to_pool, return_to_pool}, purpose.step));
}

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
  if (contains(std::array{make_pool, add_to_pool, shuffle_discards}, change.step)) {
    put_in(pool, change);
  } else {
    change_hand(pool, seat, change);
  }
  if (static_cast<std::size_t>(pool.size()) + pool.held.size() + pool.discards.size() +
          pool.removed.size() >
      limits::pool_chits) {
    refuse("too-many", fmt::format("a pool has at most {} chits, with those that have left it",
                                   limits::pool_chits));
  }
  pools[change.pool] = std::move(pool);
}

void note_draw(Pool& pool, int entered, Seat seat, Serial serial, int count,
               const std::string& pile) {
  for (std::size_t index = 0; std::cmp_less(index, count) && pool.drawn < entered; ++index) {
    ++pool.drawn;
    give(pool, seat, chit_number(serial, index), pile);
  }
}

void check_whole_hand(const Pool& pool, const Strings& chits) {
  const auto first = pool.held.find(chits.at(0));
  if (first == pool.held.end() ||
      (chits != pool.hand(first->second) &&
       chits != pool.hand(first->second, value_at(pool.piles, first->first)))) {
    refuse("bad-pool", "a draw from a hand is among all that one player holds, or has in one pile");
  }
}

void note_taken(Pool& pool, Seat seat, Serial serial, const Purpose& draw, const Strings& taken) {
  if (std::ssize(taken) != draw.count) {
    refuse("malformed", "the receipt does not say which chits the draw has taken");
  }
  for (std::size_t index = 0; index < taken.size(); ++index) {
    const std::string& chit = taken[index];
    if (!contains(draw.from, chit) || !pool.held.contains(chit)) {
      refuse("malformed", "the receipt takes a chit that was not at stake: " + in_quotes(chit));
    }
    const std::string number = chit_number(serial, index);
    set_or_erase(pool.shown, number, value_at(pool.shown, chit));
    pool.release(chit);
    give(pool, seat, number, draw.pile);
  }
}

}  // namespace mwif
