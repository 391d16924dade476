#include "mwif_pbem/settings/game_ini.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/record_log/units.h"
#include "mwif_pbem/rulebook/own_codes.h"
#include "mwif_pbem/settings/setup_ini.h"

namespace mwif {
namespace {

[[noreturn]] void bad(const std::string& place, const std::string& message, std::string hint = {}) {
  refuse("bad-ini", place + ": " + message, std::move(hint));
}

const IniSection& only(const std::vector<IniSection>& sections, const std::string& kind,
                       const Path& path) {
  const auto found = std::ranges::find(sections, kind, &IniSection::kind);
  if (found == sections.end()) {
    bad(path.string(), "there is no [" + kind + "] section",
        "ini_examples/game.ini shows a whole file.");
  }
  return *found;
}

ServerSetting server_for(const IniSection& section, const std::vector<ServerSetting>& servers) {
  const IniValue* name = section.find("name");
  if (name == nullptr || section.find("url") != nullptr) {
    ServerSetting server = read_server(section);
    server.name = name != nullptr ? squeeze(name->text) : "emwif";
    return server;
  }
  Strings known;
  for (ServerSetting server : servers) {
    if (fold(server.name) == fold(name->text)) {
      const IniValue* key = section.find("key");
      server.key = key != nullptr ? key->read(PublicKey::parse) : server.key;
      return server;
    }
    known.push_back(server.name);
  }
  bad(name->place,
      "player.ini names no server " + in_quotes(name->text) + "." + did_you_mean(name->text, known),
      "Add an [emwif " + name->text + "] section there, or write \"url = ...\" here.");
}

/// What the game asks of its server, and accepts from it.
void read_hosting(const IniSection& game, const IniSection& server, GamePlan& plan) {
  if (const IniValue* allowed = server.find("allow_http")) {
    plan.server.allow_http = allowed->yes_or_no();
  }
  if (const IniValue* listed = game.find("public")) {
    plan.listed = listed->yes_or_no();
  }
  if (const IniValue* days = game.find("remind_days")) {
    plan.remind_days = days->number(0, limits::remind_days);
  }
  if (const IniValue* days = game.find("notice_days")) {
    plan.notice_days = days->number(1, limits::notice_days);
  }
}

SeatTerms read_seat(const IniSection& section, const Rulebook& book,
                    const std::vector<SeatTerms>& earlier, const std::optional<IniValue>& lot) {
  within(section.place, [&] { check_player_name(section.name); });
  SeatTerms seat{section.name, section.require("email").text, {}, {}, {}};
  section.require("email").read(check_email_address);
  if (const IniValue* own = section.find("powers"); own != nullptr && lot) {
    bad(own->place, "the lots stand under [game], so a player has no powers of their own");
  }
  const IniValue& powers = lot ? *lot : section.require("powers");
  for (const std::string& power :
       powers.read([&](const std::string& list) { return read_powers(list, book); })) {
    for (const SeatTerms& other : earlier) {
      if (contains(other.powers, power)) {
        bad(powers.place, lot ? power + " stands in two lots"
                              : fmt::format("{} is already played by {}", power, other.name));
      }
    }
    if (!seat.powers.empty() &&
        &book.ruleset.side_of(power) != &book.ruleset.side_of(seat.powers.front())) {
      bad(powers.place, fmt::format("{} and {} are on opposite sides", seat.powers.front(), power));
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

/// The lots that `bidding` lists, each as the value of one player's `powers`. "yes" lists none
/// where the players' own lines give them, and otherwise the sides.
std::vector<IniValue> lots_in(const IniValue& bidding, const std::vector<IniSection>& sections,
                              const Ruleset& ruleset) {
  Strings lists = split_list(bidding.text, ">|");
  if (fold(bidding.text) == "yes") {
    if (std::ranges::any_of(
            sections, [](const IniSection& each) { return each.find("powers") != nullptr; })) {
      return {};
    }
    lists.clear();
    std::ranges::transform(ruleset.sides, std::back_inserter(lists), &Side::name);
  }
  if (const auto players = std::ranges::count(sections, "player", &IniSection::kind);
      players != std::ssize(lists)) {
    bad(bidding.place,
        fmt::format("there must be one lot for each of the {} players, not {}", players,
                    lists.size()),
        "Write them as in \"bidding = Germany, Italy | Japan | Allies\".");
  }
  std::vector<IniValue> lots;
  for (const std::string& list : lists) {
    lots.push_back({bidding.key, list, bidding.place});
  }
  return lots;
}

Strings powers_held(const std::vector<SeatTerms>& seats, const Ruleset& ruleset, const Path& path) {
  if (seats.size() < limits::min_players || seats.size() > limits::max_players) {
    bad(path.string(),
        fmt::format("a game has {} to {} players, not {}", limits::min_players, limits::max_players,
                    seats.size()),
        "Give each a [player NAME] section.");
  }
  Strings held;
  for (const SeatTerms& seat : seats) {
    held.insert(held.end(), seat.powers.begin(), seat.powers.end());
  }
  for (const Side& side : ruleset.sides) {
    if (std::ranges::find_first_of(held, side.powers) == held.end()) {
      bad(path.string(), "nobody plays the " + side.name,
          "Give a player " + in_words(side.powers, "or") + ".");
    }
  }
  return held;
}

/// The files that [game] names, which are found from the INI file's own folder.
void read_named_files(const IniSection& game, const Rulebook& book, const Path& folder,
                      GamePlan& plan) {
  const auto content = [&](const IniValue& value) {
    const Path file = folder / replace_all(value.text, "\\", "/");
    return std::pair(within(value.place, [&] { return read_text_file(file); }), file.string());
  };
  Catalog catalog = Catalog::from(book.catalog);
  if (const IniValue* codes = game.find("codes")) {
    const auto [text, file] = content(*codes);
    add_own_codes(Yaml::parse(text, file), book.ruleset, catalog);
  }
  plan.catalog = to_json(catalog);
  if (const IniValue* units = game.find("units")) {
    const Names none;
    Vocabulary words{&catalog, {&book.ruleset, &plan.setup, {}, {}}, &none};
    // Before the bids are in, a player is nobody's name for an owner.
    for (const SeatTerms& seat : plan.setup.lots.empty() ? plan.seats : std::vector<SeatTerms>()) {
      words.table.names.push_back(seat.name);
      words.table.powers.push_back(seat.powers);
    }
    const auto [text, file] = content(*units);
    plan.units = read_units_file(words, text, file, plan.notices);
  }
}

}  // namespace

GamePlan read_game_ini(const Path& path, const Rulebook& book,
                       const std::vector<ServerSetting>& servers) {
  const std::vector<IniSection> sections =
      read_ini(path, {{"game",
                       false,
                       {"name", "scenario", "options", "start", "turns", "setup", "first_side",
                        "simultaneous", "free_rolls", "initiative_ties", "units", "codes",
                        "bidding", "public", "remind_days", "notice_days"}},
                      {"emwif", false, {"url", "key", "name", "allow_http"}},
                      {"player", true, {"email", "powers", "key"}}});
  const IniSection& game = only(sections, "game", path);
  GamePlan plan;
  plan.name = squeeze(game.require("name").text);
  within(game.require("name").place, [&] { check_game_name(plan.name); });
  plan.server = server_for(only(sections, "emwif", path), servers);
  read_hosting(game, only(sections, "emwif", path), plan);
  const IniValue* bidding = game.find("bidding");
  const bool bids = bidding != nullptr && fold(bidding->text) != "no";
  const std::vector<IniValue> lots =
      bids ? lots_in(*bidding, sections, book.ruleset) : std::vector<IniValue>();
  for (const IniSection& section : sections) {
    if (section.kind == "player") {
      plan.seats.push_back(
          read_seat(section, book, plan.seats,
                    lots.empty() ? std::nullopt : std::optional(lots.at(plan.seats.size()))));
    }
  }
  plan.setup = read_setup(game, book, powers_held(plan.seats, book.ruleset, path), plan.notices);
  if (bids) {
    std::ranges::transform(plan.seats, std::back_inserter(plan.setup.lots), &SeatTerms::powers);
  }
  read_named_files(game, book, path.parent_path(), plan);
  return plan;
}

}  // namespace mwif
