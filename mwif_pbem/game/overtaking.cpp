#include "mwif_pbem/game/overtaking.h"

#include <fmt/core.h>

#include "mwif_pbem/game/journal.h"

namespace mwif::overtaking {

Strings of(const Throw& thrown, const EventFinder& event_at, const ThrowFinder& throw_at) {
  const std::string pool = thrown.kind == Kind::draw && thrown.purpose ? thrown.purpose->pool : "";
  Strings doubts;
  for (Serial serial = thrown.seen + 1; serial < thrown.serial; ++serial) {
    const Event event = event_at(serial);
    const std::string& player = event.receipt.document.player;
    if (std::ranges::count(thrown.answers, serial, &Answer::orders) > 0) {
      doubts.push_back(fmt::format(
          "{} lodged the orders that answer it, #{}, after it had been sent to the dice server",
          player, serial));
    } else if (uses_dice(thrown.kind) && !event.outcome().nexts.empty()) {
      doubts.push_back(fmt::format(
          "it was asked for twice: first of the dice server that the game left with #{}, whose "
          "operator may have known other dice for it",
          serial));
    } else if (!pool.empty() && is_throw(event.kind()) &&
               throw_at(serial).purpose.value_or(Purpose()).pool == pool) {
      doubts.push_back(
          fmt::format("{} changed the pool with #{}, after this had been sent to the dice server",
                      player, serial));
    }
  }
  return doubts;
}

Strings of(const Folder& folder, const Throw& thrown) {
  return of(
      thrown, [&](Serial serial) { return journal::event(folder, serial); },
      [&](Serial serial) { return journal::throw_at(folder, serial); });
}

void flag(const Folder& folder, Section& section) {
  for (Transaction& transaction : section.transactions) {
    for (ProcessedLine& line : transaction.lines) {
      for (std::string& doubt : line.thrown ? of(folder, *line.thrown) : Strings()) {
        line.flags.push_back({FlagKind::overtaken, std::move(doubt)});
      }
    }
  }
}

}  // namespace mwif::overtaking
