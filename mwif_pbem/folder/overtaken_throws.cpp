#include "mwif_pbem/folder/overtaken_throws.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/journal.h"

namespace mwif::overtaking {
namespace {

std::string given_up_name(Kind kind) { return "given up " + name_of(kind); }

/// The first throw of that kind and phase that has been given up since the last one was made.
std::optional<Request> given_up(const Folder& folder, const Request& like) {
  const std::string bytes = folder.secret(given_up_name(like.kind));
  const auto request = bytes.empty() ? std::nullopt : std::optional(decode<Request>(bytes));
  return request && request->phase == like.phase ? request : std::nullopt;
}

bool drops_orders(const Event& event, const Answer& answer) {
  if (answer.orders != 0 || event.outcome().nexts.empty()) {
    return false;
  }
  const Vote* vote = event.body().ballot.value().vote_of(answer.seat);
  return vote == nullptr || vote->forgets;
}

}  // namespace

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
    } else if (const auto lost = std::ranges::find_if(
                   thrown.answers, [&](const Answer& each) { return drops_orders(event, each); });
               lost != thrown.answers.end()) {
      doubts.push_back(fmt::format(
          "the game moved with #{} after it had been sent, and left behind any orders of {}'s",
          serial, lost->player));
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

void note_given_up(Folder& folder, const Request& request) {
  if (is_throw(request.kind) && !given_up(folder, request)) {
    folder.set_secret(given_up_name(request.kind), encode(request));
  }
}

Strings since_given_up(Folder& folder, const Event& event) {
  const std::optional<Request> earlier = given_up(folder, event.request.document);
  if (!earlier) {
    return {};
  }
  folder.set_secret(given_up_name(event.kind()), "");
  Throw thrown = journal::throw_at(folder, event.serial());
  const Strings flagged = of(folder, thrown);
  thrown.seen = earlier->seen.value().serial;
  Strings doubts = of(folder, thrown);
  std::erase_if(doubts, [&](const std::string& doubt) { return contains(flagged, doubt); });
  return doubts;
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
