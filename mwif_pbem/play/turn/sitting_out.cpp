#include "mwif_pbem/play/turn/sitting_out.h"

#include "common/base/unicode.h"
#include "mwif_pbem/link/signed_requests.h"

namespace mwif {
namespace {

Strings names_of_phases(const Folder& folder, const std::function<bool(const Phase&)>& is_wanted) {
  Strings found;
  for (const Phase& phase : folder.terms().charter().ruleset->phases) {
    if (is_wanted(phase) && !contains(found, phase.name)) {
      found.push_back(phase.name);
    }
  }
  return found;
}

}  // namespace

Strings phases_to_sit_out(const Folder& folder) {
  return names_of_phases(folder, [&](const Phase& phase) {
    return can_be_sat_out(phase) && folder.now().has_semantics(2) &&
           phase.owed.value().group != Group::setup;
  });
}

Strings phases_sat_out(const Folder& folder, Seat seat) {
  const auto& wish = folder.state().member_or_nobody(seat).sits_out;
  return names_of_phases(folder, [&](const Phase& phase) {
    return wish && wish->holds_in(folder.state().position.turn) && contains(wish->phases, phase.id);
  });
}

bool sit_out(Session& session, const Strings& phases, bool always) {
  const Folder& folder = session.folder();
  session.fetch();
  SitOut wish{{}, always || phases.empty() ? 0 : folder.state().position.turn};
  for (const std::string& typed : phases) {
    bool known = false;
    for (const Phase& phase : folder.terms().charter().ruleset->phases) {
      if (can_be_sat_out(phase) &&
          (fold(phase.label()) == fold(typed) || fold(phase.name) == fold(typed))) {
        known = true;
        std::erase(wish.phases, phase.id);
        wish.phases.push_back(phase.id);
      }
    }
    if (const Strings offered = phases_to_sit_out(folder); !known) {
      refuse("no-phase",
             in_quotes(typed) + " is no phase that can be sat out." + did_you_mean(typed, offered),
             offered.empty() ? "" : "Those are: " + join(offered, "; ") + ".");
    }
  }
  if (encode(folder.me().sits_out.value_or(SitOut())) == encode(wish)) {
    return false;
  }
  session.send(requests::change(folder, Kind::sit_out, {.sits_out = std::move(wish)}));
  return true;
}

}  // namespace mwif
