#include "mwif_pbem/record_log/units.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/record_log/csv.h"
#include "mwif_pbem/record_log/rows.h"

namespace mwif {
namespace {

constexpr std::size_t most_titles = 2;
constexpr const char* example =
    "A row is a unit, its owner, its place and its name, as in: U199, Germany, H2010, Guderian. "
    "A hex and its name is a row too: H2012, Lodz.";

/// The columns, in the order that they have without a header row, and in a charter.
enum Column : std::uint8_t { unit, owner, place, name, state, side };

/// A row's cells by Column. A hex's has no unit.
using Cells = std::array<std::string, 6>;

std::optional<Column> column_named(const std::string& cell) {
  static const std::map<std::string, Column> columns = {
      {"unit", unit},   {"id", unit},        {"unitid", unit}, {"number", unit},
      {"owner", owner}, {"country", owner},  {"power", owner}, {"nation", owner},
      {"place", place}, {"location", place}, {"hex", place},   {"name", name},
      {"state", state}, {"status", state},   {"side", side}};
  const auto found = columns.find(fold(cell));
  return found == columns.end() ? std::nullopt : std::optional(found->second);
}

/// Which column each cell of a row is.
using Layout = std::vector<std::optional<Column>>;

std::optional<Layout> header_in(const Strings& cells, const Row& row, Strings& notices) {
  if (std::ranges::count_if(
          cells, [](const std::string& cell) { return column_named(cell).has_value(); }) < 2 ||
      std::ranges::any_of(
          cells, [](const std::string& cell) { return numbered("U", cell).has_value(); })) {
    return std::nullopt;
  }
  const Strings known = {"unit", "owner", "place", "name", "state", "side"};
  Layout layout;
  for (const std::string& cell : cells) {
    const auto column = column_named(cell);
    if (column && contains(layout, column)) {
      refuse("bad-units", fmt::format("two columns give the {}", known[*column]), example);
    }
    if (const std::string meant = did_you_mean(cell, known); !column && !cell.empty()) {
      if (std::ranges::any_of(
              known, [&](const std::string& each) { return slips_between(cell, each) == 1; })) {
        refuse("bad-units", fmt::format("{} is not a column.{}", in_quotes(cell), meant), example);
      }
      notices.push_back(fmt::format("{}: the column {} is not used.", row.place, in_quotes(cell)));
    }
    layout.push_back(column);
  }
  return layout;
}

bool is_hex(const std::string& cell) { return !is_digits(cell) && numbered("H", cell); }

Cells arranged(const Strings& cells, const Layout& layout) {
  Cells row;
  if (cells.size() == 2 && is_hex(cells[0])) {
    row[place] = cells[0];
    row[name] = cells[1];
    return row;
  }
  if (cells.size() > layout.size()) {
    refuse(
        "bad-units",
        fmt::format("the row has {} cells, and there are {} columns", cells.size(), layout.size()),
        "Put a name that has a comma in quotes.");
  }
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (layout[index]) {
      row.at(*layout[index]) = cells[index];
    }
  }
  if (is_hex(row[unit]) && row[owner].empty() && row[place].empty()) {
    std::swap(row[unit], row[place]);
  }
  return row;
}

std::string one_of(const std::string& typed, const Strings& words) {
  const auto found = std::ranges::find(words, fold(typed), fold);
  if (found == words.end()) {
    refuse("bad-units", fmt::format("{} is not {}.{}", in_quotes(typed), in_words(words, "or"),
                                    did_you_mean(typed, words)));
  }
  return *found;
}

std::string side_in(const Vocabulary& words, const Cells& row) {
  std::string owners = words.side_of(row[owner]);
  if (row[side].empty()) {
    return owners;
  }
  Strings sides;
  std::ranges::transform(words.table.ruleset->sides, std::back_inserter(sides), &Side::name);
  const auto& aliases = words.catalog->aliases;
  const auto alias = std::ranges::find(aliases, fold(row[side]),
                                       [](const auto& each) { return fold(each.first); });
  std::string given = one_of(alias == aliases.end() ? row[side] : alias->second, sides);
  if (!owners.empty() && owners != given) {
    refuse("bad-units", fmt::format("{} belongs to the {}, not the {}", row[owner], owners, given));
  }
  return given;
}

void check_cells(const Cells& row) {
  for (const std::string& cell : row) {
    if (!cell.empty()) {
      check_label("a cell", cell, limits::label_bytes);
    }
  }
}

Cells tidied(const Vocabulary& words, Cells row) {
  check_cells(row);
  if (row[unit].empty()) {
    if (!numbered("H", row[place]) || row[name].empty() || !row[owner].empty()) {
      refuse("bad-units", "the row names no unit, and is not a hex with its name", example);
    }
    return {"", "", numbered("H", row[place]).value(), row[name]};
  }
  if (!numbered("U", row[unit])) {
    refuse("bad-units", in_quotes(row[unit]) + " is not a unit such as U199", example);
  }
  if (is_hex(row[owner])) {
    refuse("bad-units", in_quotes(row[owner]) + " is a hex, not an owner", example);
  }
  if (is_hex(row[name]) ||
      (!row[owner].empty() &&
       words.side_of(tidy_value(words, FieldType::country, row[owner])).empty() &&
       !words.side_of(row[place]).empty())) {
    refuse("bad-units", "the cells seem to be in another order than unit, owner, place, name",
           "Put them in that order, or add a header row that names the columns.");
  }
  const auto states = names(UnitState{});
  row[unit] = numbered("U", row[unit]).value();
  row[owner] = row[owner].empty() ? "" : typed_value(words, FieldType::country, row[owner]);
  row[state] = one_of(row[state].empty() ? "ready" : row[state], {states.begin(), states.end()});
  row[side] = side_in(words, row);
  return row;
}

struct PlacedRow {
  Cells cells;
  std::string place;
};

std::vector<PlacedRow> read_rows(const Vocabulary& words, const Rows& rows, Strings& notices) {
  Layout layout = {unit, owner, place, name, state, side};
  std::vector<PlacedRow> read;
  std::map<std::string, std::string> seen;
  std::size_t titles = 0;
  std::optional<char> separator;  // The header row's, since a row can then start with any text.
  for (const Row& row : rows) {
    within(row.place, [&] {
      const Strings cells = cells_of(row.text, separator);
      if (auto header = header_in(cells, row, notices)) {
        layout = std::move(*header);
        separator = separator_of(row.text);
        return;
      }
      const auto is_id = [](const std::string& cell) {
        return numbered("U", cell) || is_hex(cell);
      };
      if (read.empty() && !separator && titles < most_titles && cells.size() <= 2 &&
          !is_id(cells.front()) && !is_hex(cells.back()) && words.side_of(cells.back()).empty()) {
        ++titles;
        notices.push_back(heading_skipped(row));
        return;
      }
      const Cells tidy = tidied(words, arranged(cells, layout));
      const std::string& id = tidy[tidy[unit].empty() ? place : unit];
      if (const auto [first, fresh] = seen.emplace(key_of(id), row.place); !fresh) {
        refuse("bad-units", fmt::format("{} already stands at {}", id, first->second));
      }
      read.push_back({tidy, row.place});
    });
  }
  return read;
}

}  // namespace

Units Units::parse(std::string_view text) {
  Units units;
  Changes ignored;
  for (const std::string& line : split_list(text, "\n")) {
    within("the charter's units", [&] {
      const Strings cells = split_fields(line);
      Cells row;
      if (cells.size() != row.size() ||
          (!cells[unit].empty() && numbered("U", cells[unit]) != cells[unit])) {
        refuse("bad-charter", in_quotes(line) + " is neither a unit nor a hex");
      }
      std::ranges::copy(cells, row.begin());
      check_cells(row);
      if (!row[name].empty()) {
        units.names.add(row[row[unit].empty() ? place : unit], row[name]);
      }
      if (!row[unit].empty()) {
        units.board.put({.id = row[unit],
                         .owner = row[owner],
                         .side = row[side],
                         .place = row[place],
                         .state = from_json<UnitState>(row[state])},
                        ignored);
      }
    });
  }
  return units;
}

std::string read_units_file(const Vocabulary& words, std::string_view text, const std::string& file,
                            Strings& notices) {
  std::vector<PlacedRow> rows = read_rows(words, rows_of(text, file), notices);
  if (rows.empty()) {
    refuse("bad-units", file + " names no unit or hex", example);
  }
  Names hexes;
  for (const PlacedRow& row : rows) {
    if (row.cells[unit].empty()) {
      hexes.add(row.cells[place], row.cells[name]);
    }
  }
  std::string stored;
  for (PlacedRow& row : rows) {
    std::string& where = row.cells[place];
    where = within(row.place, [&] { return hexes.id_named('H', where); });
    where = numbered("H", where).value_or(where);
    stored += join_fields({row.cells.begin(), row.cells.end()}) + "\n";
  }
  if (stored.size() > limits::units_bytes) {
    refuse("too-large", fmt::format("{} is too large: a game's units take at most {} KiB", file,
                                    limits::units_bytes / limits::kib));
  }
  return stored;
}

}  // namespace mwif
