#include "common/charts/tally.h"

#include <fmt/core.h>

#include <cmath>

namespace mwif {
namespace {

constexpr int fewest_for_a_margin = 10;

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

std::string DiceTally::verdict() const {
  const std::string start =
      fmt::format("The mean is {:.2f}, against {:.2f} expected.", mean(), expected_mean());
  const auto spread = margin();
  if (!spread) {
    return start + " These are too few dice to judge by.";
  }
  return fmt::format("{} With fair dice it falls between {:.2f} and {:.2f}, 19 times in 20.", start,
                     expected_mean() - *spread, expected_mean() + *spread);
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
  for (std::size_t index = 0; index < dice.size(); ++index) {
    const std::string& side = sides.at(std::min(index, sides.size() - 1));
    DiceTally& tally = tallies_[{faces, ruleset.side_index(side)}];
    tally.side = side;
    tally.faces = faces;
    ++tally.counts[dice[index]];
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
