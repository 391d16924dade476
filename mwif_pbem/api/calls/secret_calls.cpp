#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/purposes.h"
#include "mwif_pbem/play/turn/secrets.h"
#include "mwif_pbem/play/turn/turn_requests.h"

namespace mwif {
namespace {

/// The pool of that name, or with "" all.
api::PoolList pools_in(const Folder& folder, const std::string& wanted) {
  api::PoolList list;
  list.sealed = folder.now().is_sealed();
  for (const auto& [name, pool] : folder.state().pools) {
    if (wanted.empty() || name == wanted) {
      api::PoolState& state = list.pools.emplace_back(api::PoolState{name, pool.size(), {}});
      for (const secrets::HeldChit& chit : secrets::chits_held(folder, pool)) {
        state.held.push_back({chit.number, chit.holder, folder.name_of(chit.holder), chit.item});
      }
    }
  }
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
  const Prose misuse =
      api::misuse_if(request.from.empty() == request.from_file.empty(),
                     prose("the chits go in {} or {}", Action{Act::with_list, {"A,B,C"}},
                           Action{Act::with_list_file, {"FILE"}}));
  const api::Guarded guarded{
      "pool", api::arguments_of(request.change, request.pool, request.from), {request.from_file}};
  return runner_->in_game({.misuse = misuse, .guarded = guarded}, [&](api::Call& call) {
    const std::string name = pool_spelt_out(request.pool);
    Strings chits = api::list_meant(request.from, request.from_file);
    if (request.change == api::PoolChange::give_back) {
      chits = secrets::chits_named(call.folder(), name, chits);
    }
    const Throw made = mwif::change_pool(
        call.session(), {.step = name_of(request.change), .round = 1, .from = chits, .pool = name});
    api::PoolList list = pools_in(call.folder(), name);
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
        for (const secrets::Known& secret : secrets::disclose(call.session(), request.ids)) {
          list.secrets.emplace_back(known_secret(call.folder(), secret)).disclosed = true;
        }
        return list;
      });
}

}  // namespace mwif
