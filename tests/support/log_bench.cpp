#include "tests/support/log_bench.h"

#include <fmt/core.h>

#include "mwif_pbem/record_log/wording.h"
#include "mwif_pbem/rulebook/rulebook.h"

namespace mwif::test {

const Ruleset& wif() { return world_in_flames().ruleset; }

const Catalog& wif_catalog() {
  static const Catalog catalog = Catalog::from(world_in_flames().catalog);
  return catalog;
}

LogBench::LogBench(std::string_view units, std::vector<int> options) {
  setup_.options = std::move(options);
  setup_.start = (1939 * 6) + 4;
  setup_.turns = 36;
  const Vocabulary words{
      &wif_catalog(),
      {&world_in_flames().ruleset, &setup_, {"Anna", "Boris"}, {{"Germany", "Italy"}, {"USSR"}}},
      &units_.names};
  if (Strings notices; !units.empty()) {
    units_ = Units::parse(read_units_file(words, units, "units.csv", notices));
  }
  processor_.emplace(words, units_.board);
}

Item LogBench::roll(const std::string& step, const std::string& subject, int total, int round) {
  throws_.push_back(
      {std::ssize(throws_) + 1, Seat(), "Anna", Kind::roll,
       Purpose{.step = step, .subject = subject, .round = round, .dice = Dice{1, 1000}},
       Result{{}, "Test", {total}, {}}});
  return item_of(throws_.back());
}

Item LogBench::typed(std::string_view line) const {
  const bool joins = line.starts_with('+');
  return {.entry = read_typed(words(), line.substr(joins ? 1 : 0)).entry.text(), .joins = joins};
}

Transactions LogBench::play(const Items& items, Seat author, const std::string& phase) {
  const ThrowFinder find = [&](Serial serial) {
    return throws_.at(static_cast<std::size_t>(serial - 1));
  };
  check_entries(words(), author, items, "Axis", find);
  return processor_->packet({author, phase, "Axis"}, items, find);
}

Transactions LogBench::play_lines(const Strings& lines, Seat author) {
  Items items;
  for (const std::string& line : lines) {
    items.push_back(typed(line));
  }
  return play(items, author);
}

std::string LogBench::where(std::string_view id) const {
  const Piece* piece = board().find(id);
  return piece == nullptr ? "absent" : piece->owner + ": " + whereabouts(words(), board(), *piece);
}

Strings flags_in(const Transactions& transactions) {
  Strings flags;
  for (const Transaction& transaction : transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      for (const Flag& flag : line.flags) {
        flags.push_back(
            fmt::format("E{} {}: {}", line.numbered.number, name_of(flag.kind), flag.message));
      }
    }
  }
  return flags;
}

}  // namespace mwif::test
