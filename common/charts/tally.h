#pragma once

// How the dice have fallen for each side.

#include "common/journal/throw_text.h"

namespace mwif {

/// All of one side's dice that have one number of faces.
struct DiceTally {
  std::string side;
  int faces = 0;
  std::map<int, int> counts;  ///< By face.
  /// Dice in a row that show one face.
  struct Run {
    int face = 0;
    int length = 0;
  };
  Run latest_run{};
  Run longest_run{};

  /// They are to come in the order in which they fell.
  void count(int die);

  [[nodiscard]] int dice() const;
  [[nodiscard]] double mean() const;
  [[nodiscard]] double expected_mean() const;
  /// How far from that the mean of as many fair dice stays, 19 times in 20. It is the normal
  /// approximation, and so nothing for fewer than ten dice.
  [[nodiscard]] std::optional<double> margin() const;
  /// The exact chance that as many fair dice have a total this far out, on the same side. It is for
  /// those too few for a margin.
  [[nodiscard]] double chance_of_total() const;
  /// The exact chance that as many fair dice have a run as long as the longest, of its face.
  [[nodiscard]] double chance_of_run() const;
  /// The mean against those, and a run that is rare, in sentences.
  [[nodiscard]] std::string verdict() const;
};

/// The side that each of an open roll's dice is for, or the one side that all are for.
[[nodiscard]] Strings sides_of_dice(const Table& table, const Throw& thrown);

class DiceTallies {
 public:
  /// Counts an open roll's dice for the side that they were rolled for. Draws and lotteries are
  /// passed over.
  void add(const Table& table, const Throw& thrown);

  /// The same for dice that are known by their sides.
  void add(const Ruleset& ruleset, int faces, const std::vector<int>& dice, const Strings& sides);

  /// Fewest faces first, and then by side.
  [[nodiscard]] std::vector<DiceTally> all() const;

 private:
  std::map<std::pair<int, std::size_t>, DiceTally> tallies_;
};

}  // namespace mwif
