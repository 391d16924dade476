#include "common/charts/tally.h"

#include <fmt/core.h>

#include <cmath>

namespace mwif {
namespace {

constexpr int fewest_for_a_margin = 10;
constexpr int shortest_run_told = 3;
constexpr double rare = 0.05;

double binomial(double among, int picked) {
  double ways = 1;
  for (int each = 1; each <= picked; ++each) {
    ways *= (among - picked + each) / each;
  }
  return ways;
}

/// "1 time in 100,000".
std::string how_often(double chance) {
  constexpr double least = 1e-12;
  if (chance >= rare) {
    return fmt::format("{:.0f} times in 100", 100 * chance);
  }
  std::string number = fmt::format("{:.0f}", 1 / std::max(chance, least));
  for (std::size_t end = number.size(); end > 3;) {
    number.insert(end -= 3, 1, ',');
  }
  return fmt::format("{}1 time in {}", chance < least ? "less than " : "", number);
}

/// With more than two sides the other side is no one side, and the roller's stands.
std::string rolled_for(const Table& table, const Throw& thrown) {
  const Ruleset& ruleset = *table.ruleset;
  const std::string& own = table.side_of(thrown.seat);
  const Step* step = ruleset.thrown_step(thrown.purpose.value().step);
  if (step == nullptr || !step->theirs || ruleset.sides.size() != 2) {
    return own;
  }
  return ruleset.sides[1 - ruleset.side_index(own)].name;
}

}  // namespace

void DiceTally::count(int die) {
  ++counts[die];
  latest_run = {die, latest_run.face == die ? latest_run.length + 1 : 1};
  longest_run = latest_run.length > longest_run.length ? latest_run : longest_run;
}

int DiceTally::dice() const {
  int sum = 0;
  for (const auto& [face, count] : counts) {
    sum += count;
  }
  return sum;
}

double DiceTally::mean() const {
  double sum = 0;
  for (const auto& [face, count] : counts) {
    sum += static_cast<double>(face) * count;
  }
  return sum / dice();
}

double DiceTally::expected_mean() const { return (faces + 1) / 2.0; }

std::optional<double> DiceTally::margin() const {
  const double variance = (static_cast<double>(faces) * faces - 1) / 12;
  return dice() < fewest_for_a_margin ? std::nullopt
                                      : std::optional(1.96 * std::sqrt(variance / dice()));
}

double DiceTally::chance_of_total() const {
  const int number = dice();
  const double above_least = std::round((mean() - 1) * number);
  const double from_end =
      std::min(above_least, (static_cast<double>(faces - 1) * number) - above_least);
  // The ways to stay within that of the end, less those in which a die would pass its last face.
  double ways = 0;
  for (int over = 0; static_cast<double>(over) * faces <= from_end; ++over) {
    ways += (over % 2 == 0 ? 1 : -1) * binomial(number, over) *
            binomial(from_end - (static_cast<double>(over) * faces) + number, number);
  }
  return ways / std::pow(faces, number);
}

double DiceTally::chance_of_run() const {
  const auto length = static_cast<std::size_t>(longest_run.length);
  const double run = std::pow(faces, -longest_run.length);
  // By the number of dice. A first run ends with a die, after another face and no run before that.
  std::vector<double> chances(static_cast<std::size_t>(dice()) + 1, 0);
  chances.at(length) = run;
  for (std::size_t number = length + 1; number < chances.size(); ++number) {
    chances[number] =
        chances[number - 1] + ((1 - chances[number - length - 1]) * (1 - (1.0 / faces)) * run);
  }
  return chances.back();
}

std::string DiceTally::verdict() const {
  std::string text =
      fmt::format("The mean is {:.2f}, against {:.2f} expected.", mean(), expected_mean());
  if (const auto spread = margin()) {
    text += fmt::format(" With fair dice it falls between {:.2f} and {:.2f}, 19 times in 20.",
                        expected_mean() - *spread, expected_mean() + *spread);
  } else {
    text += fmt::format(" Fair dice give so {} a mean {}.",
                        mean() < expected_mean() ? "low" : "high", how_often(chance_of_total()));
  }
  if (longest_run.length >= shortest_run_told && chance_of_run() < rare) {
    text += fmt::format(" {0} in a row showed {1}. As many fair dice have such a run of {1}s {2}.",
                        longest_run.length, longest_run.face, how_often(chance_of_run()));
  }
  return text;
}

Strings sides_of_dice(const Table& table, const Throw& thrown) {
  const Result& result = thrown.result.value();
  return result.sides.size() == result.dice.size() ? result.sides
                                                   : Strings{rolled_for(table, thrown)};
}

void DiceTallies::add(const Table& table, const Throw& thrown) {
  if (const std::vector<int>& dice = thrown.result.value().dice; !dice.empty()) {
    add(*table.ruleset, thrown.purpose.value().dice.value().faces, dice,
        sides_of_dice(table, thrown));
  }
}

void DiceTallies::add(const Ruleset& ruleset, int faces, const std::vector<int>& dice,
                      const Strings& sides) {
  if (faces == lottery_dice.faces && std::ranges::any_of(ruleset.steps, &Step::lottery)) {
    return;
  }
  for (std::size_t index = 0; index < dice.size(); ++index) {
    const std::string& side = sides.at(std::min(index, sides.size() - 1));
    DiceTally& tally = tallies_[{faces, ruleset.side_index(side)}];
    tally.side = side;
    tally.faces = faces;
    tally.count(dice[index]);
  }
}

std::vector<DiceTally> DiceTallies::all() const {
  std::vector<DiceTally> all;
  all.reserve(tallies_.size());
  for (const auto& [key, tally] : tallies_) {
    all.push_back(tally);
  }
  return all;
}

}  // namespace mwif
