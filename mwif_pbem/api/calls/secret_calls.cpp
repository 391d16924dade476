#include <fmt/core.h>

#include <ranges>

#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/listings.h"
#include "mwif_pbem/play/turn/purposes.h"
#include "mwif_pbem/play/turn/secrets.h"
#include "mwif_pbem/play/turn/turn_requests.h"
#include "mwif_pbem/record_log/force_pools.h"

namespace mwif {
namespace {

std::vector<api::Pile> piles_of(const std::vector<api::Chit>& held) {
  std::map<std::pair<Seat, std::string>, api::Pile> by_place;
  for (const api::Chit& chit : held) {
    api::Pile& pile =
        by_place.try_emplace({chit.holder, chit.pile}, api::Pile{chit.player, chit.pile, 0, 0})
            .first->second;
    ++pile.chits;
    // Longer numbers could overflow the sum.
    constexpr std::size_t longest = 6;
    const auto value = chit.face.size() <= longest ? parse_int(chit.face) : std::nullopt;
    pile.total = pile.total && value ? std::optional(*pile.total + *value) : std::nullopt;
  }
  std::vector<api::Pile> piles;
  std::ranges::copy(std::views::values(by_place), std::back_inserter(piles));
  return piles;
}

/// The pool of that name, or with "" all.
api::PoolList pools_in(const Folder& folder, const std::string& wanted) {
  api::PoolList list;
  list.sealed = folder.now().is_sealed();
  for (const auto& [name, pool] : folder.state().pools) {
    if (wanted.empty() || name == wanted) {
      std::vector<api::Chit> held;
      for (const secrets::HeldChit& chit : secrets::chits_held(folder, pool)) {
        held.push_back({chit.number, chit.holder, folder.name_of(chit.holder), chit.item, chit.pile,
                        chit.shown});
      }
      list.pools.push_back({name, pool.size(), held, piles_of(held), pool.discards, pool.removed});
    }
  }
  for (auto& [name, items] : force_pools::all(history::present_board(folder))) {
    if (wanted.empty() || name == wanted) {
      list.force_pools.push_back({name, std::move(items)});
    }
  }
  return list;
}

Prose misuse_of(const api::PoolRequest& request) {
  using enum api::PoolChange;
  if (request.change == shuffle) {
    return api::misuse_if(!request.from.empty() || !request.from_file.empty(),
                          "a shuffle takes all the discards, and no list");
  }
  if (request.to.empty() == (request.change == move)) {
    return prose("a move, and only a move, needs {}", Action{Act::with_pile, {"PILE"}});
  }
  if (request.open && request.change != make) {
    return "only a new pool can be made open";
  }
  return api::misuse_if(request.from.empty() == request.from_file.empty(),
                        prose("the chits go in {} or {}", Action{Act::with_list, {"A,B,C"}},
                              Action{Act::with_list_file, {"FILE"}}));
}

api::PoolList change_open_pool(Session& session, api::PoolChange change, const std::string& name,
                               const Strings& items) {
  using enum api::PoolChange;
  if (!contains(std::array{make, add, give_back, remove}, change)) {
    refuse("bad-pool", name + " is a force pool: it lies open, and nobody holds its items",
           "You can add to it, remove from it, and draw from it.");
  }
  if (items.empty()) {
    refuse("bad-pool", "the list is empty");
  }
  change_force_pool(session, change != remove, name, items);
  api::PoolList list = pools_in(session.folder(), name);
  list.change = fmt::format("Your draft now {} the force pool {}.",
                            change == remove ? "takes " + counted(items.size(), "item") + " out of"
                                             : "puts " + counted(items.size(), "item") + " into",
                            name);
  return list;
}

api::KnownSecret known_secret(const Folder& folder, const secrets::Known& secret) {
  return {secret.id,
          secret.kind,
          folder.name_of(secret.owner),
          secret.line.numbered.number,
          secret.where,
          secret.about,
          secret.words,
          secret.disclosed};
}

Prose how_to_get_more(const Folder& folder) {
  if (folder.state().status == Status::finished && !journal::is_released(folder)) {
    return prose("The game is over, so {} brings everyone's.", Act::fetch);
  }
  if (folder.now().audience(folder.seat(), Audience::side).size() > 1 &&
      folder.state().status == Status::playing) {
    return prose("A teammate's secret rolls and draws come with {}.", Act::fetch);
  }
  return {};
}

}  // namespace

api::Reply<api::PoolList> Client::pools() {
  return runner_->in_game({Use::read}, [](api::Call& call) { return pools_in(call.folder(), ""); });
}

api::Reply<api::PoolList> Client::change_pool(const api::PoolRequest& request) {
  const api::Guarded guarded{
      "pool",
      api::arguments_of(request.change, request.pool, request.from, request.to),
      {request.from_file}};
  return runner_->in_game({.misuse = misuse_of(request), .guarded = guarded}, [&](api::Call& call) {
    const Folder& folder = call.folder();
    const std::string name = pool_spelt_out(request.pool);
    const Strings chits = api::list_meant(request.from, request.from_file);
    const bool open = is_force_pool(folder, name);
    if (request.change == api::PoolChange::make &&
        (open || (request.open && folder.state().pools.contains(name)))) {
      refuse("bad-pool", "there is already a pool " + in_quotes(name),
             prose("{} tops it up.", Act::add_chits));
    }
    if (open || request.open) {
      return change_open_pool(call.session(), request.change, name, chits);
    }
    const Throw made = mwif::change_pool(
        call.session(),
        secrets::pool_change(folder, name_of(request.change), name, chits, request.to));
    api::PoolList list = pools_in(folder, name);
    list.serial = made.serial;
    list.change = line_of(made);
    return list;
  });
}

api::Reply<api::SecretList> Client::secrets() {
  return runner_->in_game({Use::read}, [](api::Call& call) {
    const Folder& folder = call.folder();
    api::SecretList list{{}, how_to_get_more(folder)};
    for (const secrets::Known& secret : secrets::all(folder)) {
      list.secrets.emplace_back(known_secret(folder, secret)).file =
          secrets::save_attachment(folder, secret, call.news().progress);
    }
    return list;
  });
}

api::Reply<api::SecretList> Client::disclose(const api::DiscloseRequest& request) {
  return runner_->in_game(
      {.guarded = api::Guarded{"disclose", api::arguments_of(request.ids)}}, [&](api::Call& call) {
        api::SecretList list;
        Strings ids = request.ids;
        const std::vector<Purpose> showings = secrets::take_showings(call.folder(), ids);
        for (const secrets::Known& secret : secrets::disclose(call.session(), ids)) {
          list.secrets.emplace_back(known_secret(call.folder(), secret)).disclosed = true;
        }
        for (const Purpose& showing : showings) {
          const Throw made = mwif::change_pool(call.session(), showing);
          for (std::size_t index = 0; index < showing.from.size(); ++index) {
            list.secrets.push_back({"#" + showing.from[index], "chit", made.player, 0, "", "",
                                    showing.faces[index], true});
          }
        }
        if (!showings.empty()) {
          call.news().tell(
              "chits-shown",
              "A chit is shown through the dice server, so your moves so far are now final.");
        }
        return list;
      });
}

}  // namespace mwif
