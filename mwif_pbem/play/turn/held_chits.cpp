#include <fmt/core.h>

#include "common/base/unicode.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/turn/purposes.h"
#include "mwif_pbem/play/turn/secrets.h"

namespace mwif::secrets {
namespace {

using HeldChits = std::vector<HeldChit>;

std::string without_hash(const std::string& typed) {
  return typed.substr(typed.starts_with('#') ? 1 : 0);
}

HeldChits own_chits(const Folder& folder, const std::string& pool) {
  HeldChits own = chits_held(folder, pool_named(folder.state().pools, pool));
  std::erase_if(own, [&](const HeldChit& chit) { return chit.holder != folder.seat(); });
  return own;
}

/// Takes the chit that `word` means out of `own`. Those of one face in one pile are all alike.
std::optional<HeldChit> take_named(HeldChits& own, const std::string& word) {
  HeldChits alike;
  std::ranges::copy_if(own, std::back_inserter(alike), [&](const HeldChit& each) {
    return lower_letters(each.item) == lower_letters(word);
  });
  if (!alike.empty() &&
      std::ranges::count(alike, alike.front().pile, &HeldChit::pile) != std::ssize(alike)) {
    Strings places;
    for (const HeldChit& chit : alike) {
      places.push_back(
          fmt::format("{} in {}", chit.number, chit.pile.empty() ? "your hand" : chit.pile));
    }
    refuse("ambiguous", fmt::format("{} could be {}", in_quotes(word), in_words(places, "or")),
           "Give its number.");
  }
  const auto chit = std::ranges::find(
      own, alike.empty() ? without_hash(word) : alike.front().number, &HeldChit::number);
  if (chit == own.end()) {
    return std::nullopt;
  }
  HeldChit taken = std::move(*chit);
  own.erase(chit);
  return taken;
}

HeldChits held_named(const Folder& folder, const std::string& pool, const Strings& typed) {
  HeldChits own = own_chits(folder, pool);
  HeldChits chits;
  for (const std::string& word : typed) {
    std::optional<HeldChit> chit = take_named(own, word);
    if (!chit) {
      refuse("bad-pool",
             fmt::format("you hold no {}chit {} of the pool {}", chits.empty() ? "" : "further ",
                         in_quotes(word), pool),
             prose("{} lists yours. A chit from a simultaneous phase can be used once that "
                   "phase is over.",
                   Act::pools));
    }
    chits.push_back(std::move(*chit));
  }
  return chits;
}

}  // namespace

std::vector<HeldChit> chits_held(const Folder& folder, const Pool& pool) {
  std::map<std::pair<Serial, std::size_t>, Seat> in_order;
  for (const auto& [number, holder] : pool.held) {
    const Strings parts = split(number, ".");
    in_order[{parse_int(parts.front()).value(), parse_int(parts.back()).value() - 1}] = holder;
  }
  std::vector<HeldChit> chits;
  for (const auto& [place, holder] : in_order) {
    const auto& [draw, index] = place;
    HeldChit& chit = chits.emplace_back(HeldChit{chit_number(draw, index), holder, {}});
    chit.pile = pool.piles.contains(chit.number) ? pool.piles.at(chit.number) : "";
    chit.shown = pool.shown.contains(chit.number);
    if (chit.shown) {
      chit.item = pool.shown.at(chit.number);
    } else if (const auto result = journal::throw_at(folder, draw).result;
               result && index < result->drawn.size()) {
      chit.item = result->drawn[index];
    }
  }
  return chits;
}

Strings chits_named(const Folder& folder, const std::string& pool, const Strings& typed) {
  return pool_change(folder, return_to_pool, pool, typed, "").from;
}

Purpose pool_change(const Folder& folder, std::string_view step, const std::string& pool,
                    const Strings& typed, const std::string& pile) {
  Purpose change{.step = std::string(step), .round = 1, .pool = pool, .pile = pile_spelt_out(pile)};
  if (step == make_pool || step == add_to_pool) {
    change.from = typed;
  } else if (step == shuffle_discards) {
    change.from = pool_named(folder.state().pools, pool).discards;
    if (change.from.empty()) {
      refuse("bad-pool", "the pool " + pool + " has no discards");
    }
  } else {
    for (const HeldChit& chit : held_named(folder, pool, typed)) {
      change.from.push_back(chit.number);
      if (turns_face_up(step) && chit.item.empty()) {
        refuse("no-opening", "this folder lacks the face of the chit " + chit.number,
               prose("{} brings it.", Act::fetch));
      }
      if (turns_face_up(step)) {
        change.faces.push_back(chit.item);
      }
    }
  }
  return change;
}

std::vector<Purpose> take_showings(const Folder& folder, Strings& ids) {
  std::map<std::string, Strings> by_pool;
  const Pools& pools = folder.state().pools;
  std::erase_if(ids, [&](const std::string& id) {
    const std::string number = without_hash(squeeze(id));
    const Strings parts = split(number, ".");
    if (parts.size() != 2 || !is_digits(parts.front()) || !is_digits(parts.back())) {
      return false;
    }
    const auto pool = std::ranges::find_if(
        pools, [&](const auto& each) { return contains(each.second.hand(folder.seat()), number); });
    if (pool == pools.end()) {
      refuse("no-secret", "you hold no chit " + number, prose("{} lists yours.", Act::pools));
    }
    if (pool->second.shown.contains(number)) {
      refuse("no-secret", "the chit " + number + " is already shown");
    }
    if (Strings& chits = by_pool[pool->first]; !contains(chits, "#" + number)) {
      chits.push_back("#" + number);
    }
    return true;
  });
  std::vector<Purpose> showings;
  showings.reserve(by_pool.size());
  for (const auto& [pool, chits] : by_pool) {
    showings.push_back(pool_change(folder, show_chits, pool, chits, ""));
  }
  return showings;
}

Strings hand_named(const Folder& folder, const std::string& pool, const std::string& holder,
                   const std::string& pile) {
  const Seat seat = lower(holder) == "me" ? folder.seat() : seat_named(folder, holder);
  Strings chits =
      pool_named(folder.state().pools, pool)
          .hand(seat, pile.empty() ? std::nullopt : std::optional(pile_spelt_out(pile)));
  if (chits.empty()) {
    refuse("bad-pool",
           fmt::format("{} holds no chit of the pool {}{}", folder.name_of(seat), pool,
                       pile.empty() ? "" : " in " + in_quotes(pile)),
           prose("{} lists who holds what.", Act::pools));
  }
  return chits;
}

std::string pile_spelt_out(const std::string& typed) {
  const std::string name = pool_spelt_out(typed);
  return name == "hand" ? "" : name;
}

}  // namespace mwif::secrets
