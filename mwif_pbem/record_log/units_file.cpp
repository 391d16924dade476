#include "mwif_pbem/record_log/units_file.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/rules/quantity.h"
#include "mwif_pbem/record_log/csv.h"
#include "mwif_pbem/record_log/rows.h"

namespace mwif {
namespace {

constexpr std::size_t most_titles = 2;
constexpr std::size_t most_columns = 100;
constexpr std::size_t most_header_rows = 200;
/// As a charter holds it.
constexpr std::size_t shortest_row = std::string_view(", , H1, a, , \n").size();
constexpr const char* row_example =
    "A row is a unit, its owner, its place and its name, as in: U199, Germany, H2010, Guderian. "
    "A hex and its name is a row too: H2012, Lodz.";

/// The columns, in the order that they have without a header row.
enum Column : std::uint8_t {
  unit_cell,
  owner_cell,
  place_cell,
  name_cell,
  state_cell,
  side_cell,
  type_cell,
  cost_cell,
  strength_cell
};
constexpr std::array<std::string_view, 9> column_names = {
    "unit", "owner", "place", "name", "state", "side", "type", "cost", "strength"};

/// A row's cells by Column. A hex's has no unit.
using Cells = std::array<std::string, column_names.size()>;

std::optional<Column> column_named(const std::string& cell) {
  static const std::map<std::string, Column> columns = {
      {"unit", unit_cell},      {"id", unit_cell},           {"unitid", unit_cell},
      {"number", unit_cell},    {"owner", owner_cell},       {"country", owner_cell},
      {"power", owner_cell},    {"nation", owner_cell},      {"place", place_cell},
      {"location", place_cell}, {"hex", place_cell},         {"name", name_cell},
      {"state", state_cell},    {"status", state_cell},      {"side", side_cell},
      {"type", type_cell},      {"unittype", type_cell},     {"cost", cost_cell},
      {"buildcost", cost_cell}, {"strength", strength_cell}, {"str", strength_cell}};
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
  // A slip in one of these would lose what the file is for. "Coast" is one slip from "cost".
  const Strings vital(column_names.begin(), column_names.begin() + type_cell);
  Layout layout;
  for (const std::string& cell : cells) {
    auto column = column_named(cell);
    if (column && contains(layout, column)) {
      if (*column < type_cell) {
        refuse("bad-units", fmt::format("two columns give the {}", vital[*column]), row_example);
      }
      column.reset();
    }
    if (!column && !cell.empty()) {
      const std::string meant =
          column_named(cell) ? " An earlier one gives the same."
                             : did_you_mean(cell, {column_names.begin(), column_names.end()});
      if (std::ranges::any_of(
              vital, [&](const std::string& each) { return slips_between(cell, each) == 1; })) {
        refuse("bad-units", fmt::format("{} is not a column.{}", in_quotes(cell), meant),
               row_example);
      }
      notices.push_back(
          fmt::format("{}: the column {} is not used.{}", row.place, in_quotes(cell), meant));
    }
    layout.push_back(column);
  }
  return layout;
}

bool is_hex(const std::string& cell) { return !is_digits(cell) && numbered("H", cell); }

Cells arranged(const Strings& cells, const Layout& layout) {
  Cells row;
  if (cells.size() == 2 && is_hex(cells[0])) {
    row[place_cell] = cells[0];
    row[name_cell] = cells[1];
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
  if (is_hex(row[unit_cell]) && row[owner_cell].empty() && row[place_cell].empty()) {
    std::swap(row[unit_cell], row[place_cell]);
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
  std::string owners = words.side_of(row[owner_cell]);
  if (row[side_cell].empty()) {
    return owners;
  }
  Strings sides;
  std::ranges::transform(words.table.ruleset->sides, std::back_inserter(sides), &Side::name);
  const auto& aliases = words.catalog->aliases;
  const auto alias = std::ranges::find(aliases, fold(row[side_cell]),
                                       [](const auto& each) { return fold(each.first); });
  std::string given = one_of(alias == aliases.end() ? row[side_cell] : alias->second, sides);
  if (!owners.empty() && owners != given) {
    refuse("bad-units",
           fmt::format("{} belongs to the {}, not the {}", row[owner_cell], owners, given));
  }
  return given;
}

/// "type=INF, cost=3". Each value is one word, as an ask's options have it. What cannot be one
/// is left out, and noted in `unused`.
std::string traits_in(const Cells& row, Strings& unused) {
  constexpr std::size_t longest = 20;
  Strings traits;
  for (const Column column : {type_cell, cost_cell, strength_cell}) {
    std::string value = squeeze(row.at(column));
    if (column == type_cell) {
      std::ranges::replace_if(
          value, [](char c) { return contains(std::string_view(" ,;="), c); }, '-');
    } else if (value.size() > 2 && value[value.size() - 2] == ',') {
      value[value.size() - 2] = '.';
    }
    if (value.empty() || value == "-") {
      continue;
    }
    if (value.size() > longest || printable(value) != value ||
        (column != type_cell && lower(value) != "none" && !Quantity::parse(value))) {
      unused.push_back(fmt::format("the {} {} is not used, since it is not {}.",
                                   column_names.at(column), in_quotes(row.at(column)),
                                   column == type_cell ? "a short word" : "one number"));
    } else {
      traits.push_back(fmt::format("{}={}", column_names.at(column), value));
    }
  }
  return join(traits);
}

Cells tidied(const Vocabulary& words, Cells row) {
  check_cells({row.begin(), row.begin() + type_cell});
  if (row[unit_cell].empty()) {
    if (!numbered("H", row[place_cell]) || row[name_cell].empty() || !row[owner_cell].empty()) {
      refuse("bad-units", "the row names no unit, and is not a hex with its name", row_example);
    }
    return {"", "", numbered("H", row[place_cell]).value(), row[name_cell]};
  }
  if (!numbered("U", row[unit_cell])) {
    refuse("bad-units", in_quotes(row[unit_cell]) + " is not a unit such as U199", row_example);
  }
  if (is_hex(row[owner_cell])) {
    refuse("bad-units", in_quotes(row[owner_cell]) + " is a hex, not an owner", row_example);
  }
  if (is_hex(row[name_cell]) ||
      (!row[owner_cell].empty() &&
       words.side_of(tidy_value(words, FieldType::country, row[owner_cell])).empty() &&
       !words.side_of(row[place_cell]).empty())) {
    refuse("bad-units", "the cells seem to be in another order than unit, owner, place, name",
           "Put them in that order, or add a header row that names the columns.");
  }
  const auto states = names(UnitState{});
  row[unit_cell] = numbered("U", row[unit_cell]).value();
  row[owner_cell] =
      row[owner_cell].empty() ? "" : typed_value(words, FieldType::country, row[owner_cell]);
  row[state_cell] =
      one_of(row[state_cell].empty() ? "ready" : row[state_cell], {states.begin(), states.end()});
  row[side_cell] = side_in(words, row);
  return row;
}

void check_room(std::size_t stored_bytes, const std::string& file) {
  if (stored_bytes > limits::units_bytes) {
    refuse("too-large", fmt::format("{} is too large: a game's units take at most {} KiB", file,
                                    limits::units_bytes / limits::kib));
  }
}

struct PlacedRow {
  Cells cells;
  std::string place;
};

std::vector<PlacedRow> read_rows(const Vocabulary& words, std::string_view text,
                                 const std::string& file, Strings& notices) {
  Layout layout = {unit_cell, owner_cell, place_cell, name_cell,    state_cell,
                   side_cell, type_cell,  cost_cell,  strength_cell};
  std::vector<PlacedRow> read;
  std::map<std::string, std::string> seen;
  std::size_t titles = 0;
  std::size_t header_rows = 0;
  std::optional<char> separator;  // The header row's, since a row can then start with any text.
  each_row(text, file, [&](const Row& row) {
    within(row.place, [&] {
      const Strings cells = cells_of(row.text, separator);
      if (cells.size() > most_columns || header_rows > most_header_rows) {
        refuse("too-large", fmt::format("a set-up file has at most {} columns and {} header rows",
                                        most_columns, most_header_rows));
      }
      if (auto header = header_in(cells, row, notices)) {
        ++header_rows;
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
      const std::string& id = tidy[tidy[unit_cell].empty() ? place_cell : unit_cell];
      if (const auto [first, fresh] = seen.emplace(key_of(id), row.place); !fresh) {
        refuse("bad-units", fmt::format("{} already stands at {}", id, first->second));
      }
      read.push_back({tidy, row.place});
    });
    check_room(read.size() * shortest_row, file);
  });
  return read;
}

}  // namespace

std::vector<SetUpRow> read_set_up(const Vocabulary& words, std::string_view text,
                                  const std::string& file, Strings& notices) {
  constexpr std::size_t most_unused_named = 5;
  const std::vector<PlacedRow> rows = read_rows(words, text, file, notices);
  if (rows.empty()) {
    refuse("bad-units", file + " names no unit or hex", row_example);
  }
  Names hexes = *words.names;
  for (const PlacedRow& row : rows) {
    if (row.cells[unit_cell].empty()) {
      hexes.add(row.cells[place_cell], row.cells[name_cell]);
    }
  }
  std::vector<SetUpRow> read;
  std::size_t all_unused = 0;
  for (const auto& [cells, place] : rows) {
    const std::string where =
        within(place, [&, &typed = cells[place_cell]] { return hexes.id_named('H', typed); });
    Strings unused;
    read.push_back(
        {{cells[unit_cell], cells[owner_cell], numbered("H", where).value_or(where),
          cells[name_cell], cells[state_cell], cells[side_cell], traits_in(cells, unused)},
         place});
    for (const std::string& sentence : unused) {
      if (++all_unused <= most_unused_named) {
        notices.push_back(fmt::format("{}: {}", place, sentence));
      }
    }
  }
  if (all_unused > most_unused_named) {
    notices.push_back(fmt::format("{}: the same goes for {}.", file,
                                  counted(all_unused - most_unused_named, "more cell")));
  }
  return read;
}

std::string read_units_file(const Vocabulary& words, std::string_view text, const std::string& file,
                            Strings& notices) {
  std::string stored;
  for (const SetUpRow& row : read_set_up(words, text, file, notices)) {
    stored += row.unit.line();
  }
  check_room(stored.size(), file);
  within(file, [&] { static_cast<void>(Units::parse(stored)); });
  return stored;
}

}  // namespace mwif
