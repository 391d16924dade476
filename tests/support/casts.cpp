// The players and settings that world.h offers for a game.

#include <fmt/core.h>

#include "tests/support/world.h"

namespace mwif::test {

Cast cast_of(int players) {
  const std::map<int, Cast> casts = {
      {2, {{"Anna", "Axis"}, {"Boris", "Allies"}}},
      {3, {{"Anna", "Axis"}, {"Boris", "USSR, China"}, {"Dana", "CW, France, US"}}},
      {4,
       {{"Anna", "Germany, Italy"},
        {"Boris", "USSR, China"},
        {"Chen", "Japan"},
        {"Dana", "CW, France, US"}}},
      {6,
       {{"Anna", "Germany"},
        {"Boris", "USSR"},
        {"Chen", "Japan"},
        {"Dana", "CW, France"},
        {"Enzo", "Italy"},
        {"Faye", "USA, China"}}},
      {8,
       {{"Anna", "Germany"},
        {"Boris", "USSR"},
        {"Chen", "Japan"},
        {"Dana", "CW"},
        {"Enzo", "Italy"},
        {"Faye", "USA"},
        {"Guo", "China"},
        {"Hélène", "France"}}}};
  return casts.at(players);
}

Cast each_for_themselves(std::size_t players) {
  Cast cast = {{"Anna", ""}, {"Boris", ""}, {"Chen", ""}, {"Dana", ""}, {"Enzo", ""}, {"Faye", ""}};
  cast.resize(players);
  return cast;
}

std::string with_rules(const std::string& file) {
  return "rules = " + (source_folder() / file).string() + "\n";
}

std::string with_example_units() {
  return fmt::format("setup = none\nunits = {0}/units.csv\ncodes = {0}/codes.yaml",
                     (source_folder() / "ini_examples").string());
}

std::string game_ini(const std::string& url, const Cast& cast, const std::string& settings) {
  std::string text =
      fmt::format("[game]\nname = Winter War\n{}\n{}\n[emwif]\nurl = {}\n",
                  has_text(settings, "rules =") ? "" : "scenario = Global War", settings, url);
  for (const auto& [name, powers] : cast) {
    text +=
        fmt::format("[player {}]\nemail = {}@example.org\npowers = {}\n", name, slug(name), powers);
  }
  return text;
}

}  // namespace mwif::test
