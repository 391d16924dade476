#pragma once

#include <map>

#include "common/rules/ruleset.h"
#include "mwif_pbem/record_log/catalog.h"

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
  std::map<std::string, std::string> aliases;
  int highest_option = 0;
  std::map<std::string, std::string> refused_options;  ///< The reason, by option number.
  std::vector<Scenario> scenarios;                     ///< The first is the default.
  Ruleset ruleset;
  bool side_each = false;  ///< Its file names no sides, so each player is one.
  Json catalog;
  std::map<std::string, std::string> places;  ///< Where "phase W1" or "step 6" stands in its file.

  std::string referee{};  ///< The name of the one that it is played with, if any.

  /// With `side_each`, gives the ruleset just so many sides.
  void seat(std::size_t players);
};

/// Reads a rules file's text, and refuses one that the machine could not run. `file` is for errors.
[[nodiscard]] Rulebook read_rulebook(std::string_view text, const std::string& file);

/// "Sep/Oct 1939" as `Setup::start` has it. Without a calendar it takes only "".
[[nodiscard]] int period_named(const std::string& typed, const Ruleset& ruleset);

/// A data file under mwif_pbem/games/, all of which are compiled in.
[[nodiscard]] std::string_view shipped_file(std::string_view path);
/// The codes of one of those.
[[nodiscard]] Catalog shipped_codes(const std::string& path);

/// Applies one of those files. Its facts, steps and phases take the place of those with their ids.
void revise(Ruleset& ruleset, const std::string& path);

[[nodiscard]] const Rulebook& world_in_flames();

}  // namespace mwif
