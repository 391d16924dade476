#include "mwif_pbem/settings/game_ini.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/games/shipped_games.h"
#include "mwif_pbem/games/wif_variants.h"
#include "mwif_pbem/record_log/units.h"
#include "mwif_pbem/rulebook/own_codes.h"
#include "mwif_pbem/rulebook/review.h"
#include "mwif_pbem/settings/seats_ini.h"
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

void read_openness(const IniSection& game, GamePlan& plan) {
  constexpr int usual_spectators = 8;
  const IniValue* listed = game.find("public");
  const IniValue* spectators = game.find("spectators");
  plan.spectators = spectators == nullptr ? 0 : spectators->number(0, limits::spectators);
  const bool must = plan.spectators > 0 || std::ranges::any_of(plan.seats, &SeatTerms::open);
  plan.listed = listed == nullptr ? must : listed->yes_or_no();
  if (must && !plan.listed) {
    bad(listed->place, "a game with open seats or spectators is public");
  }
  if (plan.listed && spectators == nullptr) {
    plan.spectators = usual_spectators;
    plan.notices.push_back(
        fmt::format("Up to {} spectators can watch this public game. They get its turn emails, and "
                    "so your addresses. \"spectators = 0\" under [game] allows none.",
                    usual_spectators));
  }
}

/// What the game asks of its server, and accepts from it.
void read_hosting(const IniSection& game, const IniSection& server, GamePlan& plan) {
  if (const IniValue* allowed = server.find("allow_http")) {
    plan.server.allow_http = allowed->yes_or_no();
  }
  read_openness(game, plan);
  if (const IniValue* delivery = game.find("delivery")) {
    const Strings ways = {"server", "players"};
    if (!contains(ways, lower(delivery->text))) {
      bad(delivery->place,
          "delivery is server or players, not " + in_quotes(delivery->text) + "." +
              did_you_mean(delivery->text, ways),
          "With server, the dice server carries the emails. With players, each sends their own.");
    }
    plan.server_delivery = lower(delivery->text) == "server";
  }
  if (const IniValue* days = game.find("remind_days")) {
    plan.remind_days = days->number(0, limits::remind_days);
  }
  if (const IniValue* days = game.find("notice_days")) {
    plan.notice_days = days->number(1, limits::notice_days);
  }
}

/// Where play would stop, a game is not started. Other flaws may be work in progress.
Rulebook rules_in(const IniSection& game, const Path& path, Strings& notices) {
  const IniValue* rules = game.find("rules");
  if (rules == nullptr) {
    return world_in_flames();
  }
  const Rulebook book = rules->read(
      [&](const std::string& text) { return rulebook_named(text, path_from(path, text)); });
  for (const RulesFinding& finding : review(book)) {
    if (finding.flaw == Flaw::loop) {
      refuse("bad-ruleset", finding.message,
             prose("{} lists all that is wrong with it.", Act::check_rules_file));
    }
    notices.push_back("Warning: " + finding.message + ".");
  }
  return book;
}

/// The files that [game] names, which are found from the INI file's own folder.
void read_named_files(const IniSection& game, const Rulebook& book, const Path& ini,
                      GamePlan& plan) {
  const auto content = [&](const IniValue& value) {
    const Path file = path_from(ini, value.text);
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

Charter GamePlan::charter(Seat founder, const PublicKey& server_key) const {
  return {{},          current_semantics,
          name,        {},
          now(),       {server.name, server.url, server_key, server.allow_http},
          founder,     seats,
          setup,       ruleset,
          catalog,     units,
          listed,      remind_days,
          notice_days, spectators,
          referee,     server_delivery};
}

GamePlan read_game_ini(const Path& path, const std::vector<ServerSetting>& servers) {
  Strings game_keys = {"name",         "rules",       "scenario",        "options",
                       "start",        "turns",       "setup",           "first_side",
                       "simultaneous", "free_rolls",  "initiative_ties", "units",
                       "codes",        "bidding",     "public",          "max_players",
                       "spectators",   "remind_days", "notice_days",     "delivery"};
  game_keys.insert(game_keys.end(), referee_keys().begin(), referee_keys().end());
  game_keys.insert(game_keys.end(), wif::variant_keys().begin(), wif::variant_keys().end());
  const std::vector<IniSection> sections =
      read_ini(path, {{"game", false, game_keys},
                      {"emwif", false, {"url", "key", "name", "allow_http"}},
                      {"player", true, {"email", "powers", "side", "key"}},
                      {"open", true, {"powers", "side"}}});
  const IniSection& game = only(sections, "game", path);
  GamePlan plan;
  plan.name = squeeze(game.require("name").text);
  within(game.require("name").place, [&] { check_game_name(plan.name); });
  plan.server = server_for(only(sections, "emwif", path), servers);
  Rulebook book = rules_in(game, path, plan.notices);
  const Seating seating = read_seats(game, sections, path, book);
  plan.seats = seating.seats;
  read_hosting(game, only(sections, "emwif", path), plan);

  plan.referee = engage_referee(book, game, path);
  plan.setup = read_setup(game, book, seating.held, plan.notices);
  vary_rules(book, game, plan.setup.options);
  plan.ruleset = book.ruleset;
  plan.setup.free_rolls = plan.setup.free_rolls && !plan.referee;
  if (seating.bidding) {
    std::ranges::transform(plan.seats, std::back_inserter(plan.setup.lots), &SeatTerms::powers);
  }
  read_named_files(game, book, path, plan);
  return plan;
}

}  // namespace mwif
