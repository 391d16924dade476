#include "common/base/unicode.h"
#include "mwif_pbem/api/calls/looking.h"

namespace mwif {

api::Reply<api::SaveList> Client::saves() {
  return runner_->in_game({Use::read}, [](api::Call& call) {
    const std::int64_t last = history::shared(call.folder()).length().entries;
    api::SaveList list;
    for (const saves::Save& each : saves::all(call.folder())) {
      list.saves.push_back({each, static_cast<std::size_t>(last - each.entry)});
    }
    return list;
  });
}

api::Reply<api::SaveChange> Client::save(const api::SaveRequest& request) {
  return runner_->in_game({}, [&](api::Call& call) {
    const std::vector<saves::Save> before = saves::all(call.folder());
    api::SaveChange change{{saves::put(call.folder(), request.name, api::entry_meant(request.at))}};
    for (const saves::Save& old : before) {
      if (lower_letters(old.name) == lower_letters(change.save.save.name)) {
        change.was_at = old.entry;
      }
    }
    return change;
  });
}

api::Reply<api::SaveChange> Client::catch_up(const api::SaveRequest& request) {
  return runner_->in_game({}, [&](api::Call& call) {
    Folder& folder = call.folder();
    const saves::Save old = saves::named(folder, request.name);
    const std::int64_t last = history::shared(folder).length().entries;
    api::Replayed lacked =
        old.entry < last ? api::replayed(folder, {.first = old.entry + 1, .last = last}, false)
                         : api::Replayed();
    return api::SaveChange{
        {saves::put(folder, old.name, std::nullopt)}, old.entry, std::move(lacked)};
  });
}

api::Reply<api::SaveChange> Client::forget_save(const api::SaveRequest& request) {
  return runner_->in_game({}, [&](api::Call& call) {
    return api::SaveChange{{saves::remove(call.folder(), request.name)}};
  });
}

}  // namespace mwif
