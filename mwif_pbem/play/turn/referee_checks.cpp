#include "mwif_pbem/play/turn/referee_checks.h"

#include <set>

#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/play/session/typed_names.h"

namespace mwif {

std::optional<Purpose> roll_due(const Folder& folder) {
  return folder.referee() == nullptr ? std::nullopt
                                     : folder.referee()->roll_due(history::present_board(folder));
}

void check_throw_is_legal(const Folder& folder, Kind kind, const Purpose& purpose) {
  if (folder.referee() == nullptr || folder.now().phase().bare) {
    return;
  }
  if (const auto due = roll_due(folder);
      !due || kind != Kind::roll || purpose.secret || !same_throw(*due, purpose)) {
    refuse(illegal, "the referee calls for no such " + name_of(kind),
           prose("{} makes every roll that the game needs.", Act::play));
  }
}

Seats eliminations(const Folder& folder, const Strings& named) {
  if (folder.referee() == nullptr || folder.now().phase().bare) {
    std::set<Seat> seats;
    for (const std::string& name : split_list(join(named))) {
      seats.insert(seat_named(folder, name));
    }
    return {seats.begin(), seats.end()};
  }
  if (!named.empty()) {
    refuse(illegal, "in this game the referee says who is out",
           prose("Leave out {}.", Act::with_eliminate));
  }
  Processor processor = history::shared(folder);
  for (const Section& section : history::unshared(folder, processor)) {
    check_legal(section.transactions);
  }
  Board board = processor.board();
  Changes ignored;
  const Table& table = processor.words().table;
  return folder.referee()->finish(table, table.side_of(folder.seat()), board, ignored);
}

}  // namespace mwif
