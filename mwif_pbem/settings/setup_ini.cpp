#include "mwif_pbem/settings/setup_ini.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

[[noreturn]] void bad_setting(const std::string& message, std::string hint = {}) {
  refuse("bad-ini", message, std::move(hint));
}

std::string without_alias(const std::string& typed, const Rulebook& book) {
  for (const auto& [alias, name] : book.aliases) {
    if (fold(alias) == fold(typed)) {
      return name;
    }
  }
  return typed;
}

Strings powers_named(const std::string& typed, const Rulebook& book) {
  const std::string wanted = fold(without_alias(typed, book));
  Strings known;
  for (const Side& side : book.ruleset.sides) {
    if (fold(side.name) == wanted) {
      return side.powers;
    }
    known.insert(known.end(), side.powers.begin(), side.powers.end());
  }
  const auto power = std::ranges::find(known, wanted, fold);
  if (power == known.end()) {
    bad_setting(in_quotes(typed) + " is not a power." + did_you_mean(typed, known),
                "The powers are " + in_words(known) + ", with commas between them.");
  }
  return {*power};
}

const Scenario& scenario_named(const std::string& typed, const Rulebook& book) {
  Strings known;
  for (const Scenario& scenario : book.scenarios) {
    if (fold(scenario.name) == fold(typed) || std::to_string(scenario.number) == typed) {
      return scenario;
    }
    known.push_back(scenario.name);
  }
  bad_setting(in_quotes(typed) + " is not a scenario." + did_you_mean(typed, known),
              "The scenarios are " + in_words(known) + ".");
}

std::vector<int> options_listed(const std::string& list, const Rulebook& book) {
  std::vector<int> options;
  for (const std::string& item : split_list(fold(list) == "none" ? "" : list, ",; ")) {
    const int option = parse_int(item).value_or(0);
    if (option < 1 || option > book.highest_option) {
      bad_setting(in_quotes(item) + " is not an optional rule's number",
                  "List them as in \"options = 46, 47\".");
    }
    if (const auto refused = book.refused_options.find(std::to_string(option));
        refused != book.refused_options.end()) {
      bad_setting(fmt::format("option {} cannot be played by email: {}", option, refused->second),
                  "Take it off the list.");
    }
    if (!contains(options, option)) {
      options.push_back(option);
    }
  }
  std::ranges::sort(options);
  return options;
}

std::vector<Strings> order_listed(const std::string& text, const Rulebook& book,
                                  const Strings& held) {
  std::vector<Strings> order;
  if (fold(text) == "none") {
    return order;
  }
  Strings listed;
  for (const std::string& group : split_list(text, ">")) {
    order.push_back(read_powers(group, book));
    listed.insert(listed.end(), order.back().begin(), order.back().end());
  }
  const auto phases = std::ranges::count_if(book.ruleset.phases, [](const Phase& phase) {
    return phase.owed && phase.owed->group == Group::setup;
  });
  if (std::ssize(order) > phases) {
    bad_setting(fmt::format("set-up has at most {} groups, not {}", phases, order.size()));
  }
  for (const std::string& power : held) {
    if (std::ranges::count(listed, power) != 1) {
      bad_setting(power + " is played, so it must stand once in the set-up order",
                  "Write the groups with > between them, as in \"setup = Italy > Allies > Japan, "
                  "Germany\".");
    }
  }
  return order;
}

void read_calendar(const IniSection& game, const Scenario& scenario, const Ruleset& ruleset,
                   Setup& setup) {
  setup.start = period_named(scenario.start, ruleset);
  const int end = setup.start + scenario.turns;
  const IniValue* start = game.find("start");
  if (start != nullptr) {
    setup.start = start->read([&](const std::string& text) { return period_named(text, ruleset); });
  }
  const IniValue* turns = game.find("turns");
  setup.turns = turns != nullptr ? turns->number(1, limits::turns) : end - setup.start;
  if (start != nullptr && turns == nullptr && (setup.turns < 1 || setup.turns > scenario.turns)) {
    bad_setting(
        fmt::format("{}: {} has no turn {}", start->place, scenario.name, in_quotes(start->text)),
        "To play outside its dates, also give \"turns = N\".");
  }
}

void read_opening(const IniSection& game, const Scenario& scenario, const Rulebook& book,
                  const Strings& held, Setup& setup, Strings& notices) {
  const Scenario& known =
      scenario.order.empty() && scenario.first_side.empty() ? book.scenarios.front() : scenario;
  const auto assume = [&](std::string_view what, std::string_view key) {
    if (&known != &scenario && !known.order.empty()) {
      notices.push_back(
          fmt::format("The {} of {} is not known, so that of {} is used. \"{} = ...\" "
                      "under [game] sets it.",
                      what, scenario.name, known.name, key));
    }
  };
  if (const IniValue* order = game.find("setup")) {
    setup.order =
        order->read([&](const std::string& text) { return order_listed(text, book, held); });
  } else {
    setup.order = known.order;
    assume("set-up order", "setup");
  }
  if (const IniValue* first = game.find("first_side")) {
    Strings sides;
    std::ranges::transform(book.ruleset.sides, std::back_inserter(sides), &Side::name);
    setup.first_side =
        sides[IniValue{first->key, without_alias(first->text, book), first->place}.one_of(sides)];
  } else {
    setup.first_side =
        known.first_side.empty() ? book.ruleset.sides.front().name : known.first_side;
    assume("first side", "first_side");
  }
}

}  // namespace

Strings read_powers(std::string_view list, const Rulebook& book) {
  Strings powers;
  for (const std::string& typed : split_list(replace_all(list, " and ", ","), ",;&")) {
    std::ranges::copy(powers_named(typed, book), std::back_inserter(powers));
  }
  if (powers.empty()) {
    bad_setting("no power is named");
  }
  return powers;
}

Setup read_setup(const IniSection& game, const Rulebook& book, const Strings& held,
                 Strings& notices) {
  const Scenario& scenario = book.scenarios.size() == 1 && game.find("scenario") == nullptr
                                 ? book.scenarios.front()
                                 : *game.require("scenario").read([&](const std::string& text) {
                                     return &scenario_named(text, book);
                                   });
  Setup setup;
  setup.scenario = scenario.name;
  setup.scenario_number = scenario.number;
  read_calendar(game, scenario, book.ruleset, setup);
  read_opening(game, scenario, book, held, setup, notices);
  if (const IniValue* options = game.find("options")) {
    setup.options =
        options->read([&](const std::string& text) { return options_listed(text, book); });
  }
  const IniValue* simultaneous = game.find("simultaneous");
  setup.in_turn = simultaneous != nullptr && simultaneous->one_of({"sealed", "in-turn"}) == 1;
  const IniValue* free_rolls = game.find("free_rolls");
  setup.free_rolls = free_rolls == nullptr || free_rolls->yes_or_no();
  const IniValue* ties = game.find("initiative_ties");
  setup.holder_wins_ties = ties != nullptr && ties->one_of({"holder-loses", "holder-wins"}) == 1;
  return setup;
}

}  // namespace mwif
