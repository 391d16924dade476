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

SeatTerms read_seat(const IniSection& section, const Rulebook& book,
                    const std::vector<SeatTerms>& earlier) {
  within(section.place, [&] { check_player_name(section.name); });
  SeatTerms seat{section.name, section.require("email").text, {}, {}, {}};
  section.require("email").read(check_email_address);
  const IniValue& powers = section.require("powers");
  for (const std::string& power :
       powers.read([&](const std::string& list) { return read_powers(list, book); })) {
    for (const SeatTerms& other : earlier) {
      if (contains(other.powers, power)) {
        bad(powers.place, fmt::format("{} is already played by {}", power, other.name));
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
    for (const SeatTerms& seat : plan.seats) {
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
                        "simultaneous", "free_rolls", "initiative_ties", "units", "codes"}},
                      {"emwif", false, {"url", "key", "name"}},
                      {"player", true, {"email", "powers", "key"}}});
  const IniSection& game = only(sections, "game", path);
  GamePlan plan;
  plan.name = squeeze(game.require("name").text);
  within(game.require("name").place, [&] { check_game_name(plan.name); });
  plan.server = server_for(only(sections, "emwif", path), servers);
  for (const IniSection& section : sections) {
    if (section.kind == "player") {
      plan.seats.push_back(read_seat(section, book, plan.seats));
    }
  }
  plan.setup = read_setup(game, book, powers_held(plan.seats, book.ruleset, path), plan.notices);
  read_named_files(game, book, path.parent_path(), plan);
  return plan;
}

}  // namespace mwif
