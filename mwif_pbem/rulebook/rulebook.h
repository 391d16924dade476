#pragma once

#include "common/rules/ruleset.h"

namespace mwif {

struct Scenario {
  int number = 0;
  std::string name;
  std::string start;
  int turns = 0;
  std::vector<Strings> order;  ///< Empty where it is not known.
  std::string first_side;      ///< The same.

  MWIF_FIELDS(number, name, start, turns, order, first_side)
};

/// A ruleset, with all else that is needed to start a game of it.
struct Rulebook {
  Format format;
  std::map<std::string, std::string> aliases;
  int highest_option = 0;
  std::map<std::string, std::string> refused_options;  ///< The reason, by option number.
  std::vector<Scenario> scenarios;                     ///< The first is the default.
  Ruleset ruleset;
  Json catalog;

  MWIF_FIELDS(format, aliases, highest_option, refused_options, scenarios, ruleset, catalog)
};

/// Reads and checks a rulebook and its entry catalog.
[[nodiscard]] Rulebook read_rulebook(std::string_view rules_yaml, std::string_view catalog_yaml);

/// World in Flames, which is compiled in.
[[nodiscard]] const Rulebook& world_in_flames();

}  // namespace mwif
