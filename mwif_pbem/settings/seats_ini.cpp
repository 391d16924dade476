#include "mwif_pbem/settings/seats_ini.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/limits.h"
#include "mwif_pbem/settings/setup_ini.h"

namespace mwif {
namespace {

[[noreturn]] void bad_seat(const std::string& place, const std::string& message,
                           std::string hint = {}) {
  refuse("bad-ini", place + ": " + message, std::move(hint));
}

/// Null where it has neither `powers` nor `side`.
const IniValue* powers_in(const IniSection& section) {
  if (section.find("powers") != nullptr && section.find("side") != nullptr) {
    bad_seat(section.find("side")->place, "give either powers or a side");
  }
  return section.find(section.find("side") != nullptr ? "side" : "powers");
}

bool names_powers(const std::vector<IniSection>& seats) {
  return std::ranges::any_of(seats,
                             [](const IniSection& each) { return powers_in(each) != nullptr; });
}

/// A section for each seat, with one made up for each that `max_players` adds.
std::vector<IniSection> seat_sections(const IniSection& game,
                                      const std::vector<IniSection>& sections) {
  std::vector<IniSection> seats;
  for (const char* kind : {"player", "open"}) {
    std::ranges::copy_if(sections, std::back_inserter(seats),
                         [&](const IniSection& each) { return each.kind == kind; });
  }
  if (const IniValue* most = game.find("max_players")) {
    const auto wanted =
        static_cast<std::size_t>(most->number(limits::min_players, limits::max_players));
    if (wanted < seats.size()) {
      bad_seat(most->place, fmt::format("the file already has {} seats", seats.size()));
    }
    if (wanted > seats.size() && names_powers(seats)) {
      bad_seat(most->place, "the open seats need powers, as the players have",
               "Give each a section such as [open Pacific], with a line \"powers = ...\".");
    }
    while (seats.size() < wanted) {
      seats.push_back({"open", fmt::format("Open seat {}", seats.size() + 1), most->place, {}});
    }
  }
  return seats;
}

/// Unless it is `allotted`, the section gives its powers.
SeatTerms read_seat(const IniSection& section, const Rulebook& book,
                    const std::vector<SeatTerms>& earlier,
                    const std::optional<IniValue>& allotted) {
  within(section.place, [&] { check_player_name(section.name); });
  SeatTerms seat{section.name, {}, {}, {}, {}, section.kind == "open"};
  if (!seat.open) {
    seat.email = section.require("email").text;
    section.require("email").read(check_email_address);
  }
  const IniValue* own = powers_in(section);
  if (own != nullptr && allotted) {
    bad_seat(own->place, "the lots stand under [game], so a player has no powers of their own");
  }
  const IniValue powers =
      allotted ? *allotted : section.require(own == nullptr ? "powers" : own->key);
  for (const std::string& power :
       powers.read([&](const std::string& list) { return read_powers(list, book); })) {
    const auto holder = std::ranges::find_if(
        earlier, [&](const SeatTerms& other) { return contains(other.powers, power); });
    if (holder != earlier.end()) {
      bad_seat(powers.place, allotted
                                 ? power + " stands in two lots"
                                 : fmt::format("{} is already played by {}", power, holder->name));
    }
    if (!seat.powers.empty() &&
        &book.ruleset.side_of(power) != &book.ruleset.side_of(seat.powers.front())) {
      bad_seat(powers.place,
               fmt::format("{} and {} are on opposite sides", seat.powers.front(), power));
    }
    if (!contains(seat.powers, power)) {
      seat.powers.push_back(power);
    }
  }
  if (const IniValue* key = section.find("key")) {
    seat.key = key->read(PublicKey::parse);
  }
  return seat;
}

std::vector<IniValue> sides_as_values(const Ruleset& ruleset, const std::string& place) {
  std::vector<IniValue> values;
  values.reserve(ruleset.sides.size());
  for (const Side& side : ruleset.sides) {
    values.push_back({"powers", side.name, place});
  }
  return values;
}

/// The lots that `bidding` lists, each as the value of one player's `powers`. "yes" lists none
/// where the players' own lines give them, and otherwise the sides.
std::vector<IniValue> lots_in(const IniValue& bidding, const std::vector<IniSection>& seats,
                              const Ruleset& ruleset) {
  if (!ruleset.phases.front().auction) {
    bad_seat(bidding.place, ruleset.name + " has no phase for bidding");
  }
  const bool usual = fold(bidding.text) == "yes";
  if (usual && names_powers(seats)) {
    return {};
  }
  std::vector<IniValue> lots =
      usual ? sides_as_values(ruleset, bidding.place) : std::vector<IniValue>();
  for (const std::string& list : split_list(usual ? "" : bidding.text, ">|")) {
    lots.push_back({bidding.key, list, bidding.place});
  }
  if (seats.size() != lots.size()) {
    bad_seat(bidding.place,
             fmt::format("there must be one lot for each of the {} players, not {}", seats.size(),
                         lots.size()),
             "Write them as in \"bidding = Germany, Italy | Japan | Allies\".");
  }
  return lots;
}

/// Where each side is one power and no seat names its own, they go in order.
std::vector<IniValue> sides_in_order(const std::vector<IniSection>& seats, const Ruleset& ruleset,
                                     const Path& path) {
  if (names_powers(seats) ||
      std::ranges::any_of(ruleset.sides, [](const Side& side) { return side.powers.size() > 1; })) {
    return {};
  }
  if (seats.size() > ruleset.sides.size()) {
    bad_seat(path.string(), fmt::format("{} has {}, and there are {} seats", ruleset.name,
                                        counted(ruleset.sides.size(), "side"), seats.size()));
  }
  return sides_as_values(ruleset, path.string());
}

}  // namespace

Seating read_seats(const IniSection& game, const std::vector<IniSection>& sections,
                   const Path& path, Rulebook& book) {
  const std::vector<IniSection> seats = seat_sections(game, sections);
  if (seats.size() < limits::min_players || seats.size() > limits::max_players) {
    bad_seat(path.string(),
             fmt::format("a game has {} to {} players, not {}", limits::min_players,
                         limits::max_players, seats.size()),
             "Give each a [player NAME] section.");
  }
  book.seat(seats.size());
  const IniValue* bidding = game.find("bidding");
  Seating seating{{}, {}, bidding != nullptr && fold(bidding->text) != "no"};
  const std::vector<IniValue> allotted = seating.bidding
                                             ? lots_in(*bidding, seats, book.ruleset)
                                             : sides_in_order(seats, book.ruleset, path);
  for (const IniSection& section : seats) {
    seating.seats.push_back(read_seat(
        section, book, seating.seats,
        allotted.empty() ? std::nullopt : std::optional(allotted.at(seating.seats.size()))));
    std::ranges::copy(seating.seats.back().powers, std::back_inserter(seating.held));
  }
  for (const Side& side : book.ruleset.sides) {
    if (std::ranges::find_first_of(seating.held, side.powers) == seating.held.end()) {
      bad_seat(path.string(), "nobody plays the " + side.name,
               "Give a player " + in_words(side.powers, "or") + ".");
    }
  }
  return seating;
}

}  // namespace mwif
