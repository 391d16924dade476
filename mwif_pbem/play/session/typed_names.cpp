#include "mwif_pbem/play/session/typed_names.h"

#include <fmt/core.h>

#include "common/base/address.h"
#include "common/base/unicode.h"
#include "mwif_pbem/folder/history.h"

namespace mwif {

Seat seat_named(const Folder& folder, const std::string& typed) {
  for (const Seat seat : folder.now().table().seats()) {
    if (lower(folder.state().member(seat).email) == lower(typed)) {
      return seat;
    }
  }
  const Table table = folder.now().table();
  for (const Seat seat : table.seats()) {
    if (fold(table.names[seat.index()]) == fold(typed)) {
      return seat;
    }
  }

  std::string wanted = fold(typed);
  for (const auto& [alias, power] : folder.catalog().aliases) {
    wanted = fold(alias) == fold(typed) ? fold(power) : wanted;
  }
  Seats likely = table.seats();
  std::erase_if(likely, [&](Seat seat) {
    Strings known = table.powers[seat.index()];
    known.insert(known.end(), {seat.text(), split(table.names[seat.index()], " ").front()});
    return std::ranges::count(known, wanted, fold) == 0 &&
           !is_same_mailbox(folder.state().member(seat).email, typed);
  });
  if (likely.size() == 1) {
    return likely.front();
  }
  for (const Seat seat : folder.state().spectators()) {
    if (fold(folder.name_of(seat)) == fold(typed) || fold(seat.text()) == fold(typed)) {
      return seat;
    }
  }
  refuse("bad-player", in_quotes(typed) + " is not a player." + did_you_mean(typed, table.names),
         "The players are " + in_words(table.names) +
             ". A seat such as P2, or a power, names its player too.");
}

int turn_named(const Folder& folder, const std::string& typed) {
  const Charter& charter = folder.terms().charter();
  Strings dates;
  for (int turn = 1; turn <= charter.setup.turns; ++turn) {
    dates.push_back(turn_name(charter.ruleset, charter.setup, turn));
    if (parse_int(typed) == turn || fold(dates.back()) == fold(typed)) {
      return turn;
    }
  }
  refuse("bad-turn", in_quotes(typed) + " is not a turn of this game." + did_you_mean(typed, dates),
         fmt::format("Give a number from 1 to {}, or a date such as \"{}\".", dates.size(),
                     dates.front()));
}

std::int64_t entry_named(const std::string& typed) {
  const auto number = parse_int(numbered("E", trim(typed)).value_or("E").substr(1));
  if (!number) {
    refuse("no-entry", in_quotes(typed) + " is not an entry's number such as E12");
  }
  return *number;
}

std::string piece_named(const Folder& folder, const std::string& typed) {
  if (typed.empty()) {
    return typed;
  }
  const std::string id = history::present(folder).words().names->id_named('U', squeeze(typed));
  return numbered("U", id).value_or(numbered("TF", id).value_or(id));
}

}  // namespace mwif
