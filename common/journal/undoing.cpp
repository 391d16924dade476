#include "common/journal/undoing.h"

namespace mwif {

std::optional<Undoing> undoing_of(const Event& event, const EventFinder& find) {
  if (event.kind() != Kind::consent || event.outcome().enacts == 0) {
    return std::nullopt;
  }
  const auto rewind = find(event.outcome().enacts).body().proposal.value().rewind;
  if (!rewind) {
    return std::nullopt;
  }
  return Undoing{rewind->to.serial - (rewind->reopens.empty() ? 0 : 1), event.serial()};
}

Serial undone_by(const std::vector<Undoing>& rewinds, Serial serial) {
  Serial first = 0;
  for (const Undoing& rewind : rewinds) {
    if (rewind.after < serial && serial < rewind.by && (first == 0 || rewind.by < first)) {
      first = rewind.by;
    }
  }
  return first;
}

}  // namespace mwif
