#include "mwif_pbem/record_log/units.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/record_log/csv.h"
#include "mwif_pbem/record_log/effect.h"
#include "mwif_pbem/record_log/force_pools.h"

namespace mwif {
namespace {

constexpr std::size_t cells_without_traits = 6;
constexpr std::array<std::string_view, 3> trait_keys = {"type", "cost", "strength"};

UnitRow row_of(Strings cells) {
  check_cells(cells);
  cells.resize(cells_without_traits + 1);
  return {cells[0], cells[1], cells[2], cells[3], cells[4], cells[5], cells[6]};
}

Strings cells_in(const UnitRow& row) {
  return {row.id, row.owner, row.place, row.name, row.state, row.side, row.traits};
}

/// A unit with a type that starts in the place "Force pool" is in the pool of its owner and type.
void put_new(const UnitRow& row, Board& board, Changes& changes) {
  const Piece unit{.id = row.id,
                   .owner = row.owner,
                   .side = row.side,
                   .place = row.place,
                   .state = from_json<UnitState>(row.state),
                   .traits = row.traits};
  const std::string type = trait_of(unit, "type");
  if (const std::string pool = slug(row.owner + " " + type);
      !type.empty() && !pool.empty() && fold(row.place) == "forcepool") {
    const std::string item = squeeze(row.id + " " + replace_all(row.name, ";", ","));
    force_pools::put_in(pool, {item.size() > limits::label_bytes ? row.id : item}, board, changes);
  }
  board.put(unit, changes);
}

void check_no_change(const std::string& what, const std::string& was, const std::string& is,
                     const Piece& unit) {
  if (!was.empty() && !is.empty() && was != is) {
    refuse(wrong_side, fmt::format("{} has the {} {}, which only the {} can change", unit.id, what,
                                   in_quotes(was), unit.side));
  }
}

}  // namespace

std::string UnitRow::line() const {
  Strings cells = cells_in(*this);
  cells.resize(cells_without_traits + (traits.empty() ? 0 : 1));
  return join_fields(cells) + "\n";
}

Entry UnitRow::entry() const {
  return id.empty() ? Entry{"HDef", {place, name}} : Entry{"UDef", cells_in(*this)};
}

Units Units::parse(std::string_view text) {
  Units units;
  for (const std::string& line : split_list(text, "\n")) {
    within("the charter's units", [&] {
      const Strings cells = split_fields(line);
      if (cells.size() < cells_without_traits || cells.size() > cells_without_traits + 1 ||
          (!cells.front().empty() && numbered("U", cells.front()) != cells.front())) {
        refuse("bad-charter", in_quotes(line) + " is neither a unit nor a hex");
      }
      const UnitRow row = row_of(cells);
      if (!row.name.empty()) {
        units.names.add(row.id.empty() ? row.place : row.id, row.name);
      }
      if (Changes ignored; !row.id.empty()) {
        put_new(row, units.board, ignored);
      }
    });
  }
  return units;
}

std::string Units::without_traits(std::string_view text) {
  std::string bare;
  for (const std::string& line : split_list(text, "\n")) {
    UnitRow row = row_of(split_fields(line));
    row.traits.clear();
    bare += row.line();
  }
  return bare;
}

void check_cells(const Strings& cells) {
  for (const std::string& cell : cells) {
    if (!cell.empty()) {
      check_label("a cell", cell, limits::label_bytes);
    }
  }
}

std::string trait_of(const Piece& unit, std::string_view key) {
  for (const std::string& trait : split_list(unit.traits)) {
    if (trait.starts_with(std::string(key) + "=")) {
      return trait.substr(key.size() + 1);
    }
  }
  return "";
}

void list_unit(const Vocabulary& words, const Strings& fields, const std::string& side,
               Board& board, Changes& changes) {
  UnitRow row = row_of(fields);
  const Piece* known = board.find(row.id);
  if (known == nullptr) {
    row.state = row.state.empty() ? name_of(UnitState::ready) : row.state;
    row.side = words.side_of(words.side_of(row.owner).empty() ? row.side : row.owner);
    put_new(row, board, changes);
  } else {
    const bool foreign = !side.empty() && !known->side.empty() && known->side != side;
    Piece unit = *known;
    Strings traits;
    for (const std::string_view key : trait_keys) {
      const std::string was = trait_of(unit, key);
      const std::string is = trait_of({.traits = row.traits}, key);
      check_no_change(std::string(key), foreign ? was : "", is, unit);
      if (!was.empty() || !is.empty()) {
        traits.push_back(fmt::format("{}={}", key, is.empty() ? was : is));
      }
    }
    check_no_change("name", foreign ? words.names->name_of(row.id) : "", row.name, unit);
    unit.traits = join(traits);
    row.id = unit.id;
    board.put(std::move(unit), changes);
  }
  if (!row.name.empty() && row.name != words.names->name_of(row.id)) {
    board.set_name(row.id, row.name, changes);
  }
}

void name_hex(const Vocabulary& words, const std::string& hex, const std::string& name,
              Board& board, Changes& changes) {
  check_label("a hex's name", name, limits::label_bytes);
  if (numbered("H", hex) != hex) {
    refuse(inconsistent, in_quotes(hex) + " is not a hex such as H2012");
  }
  const std::string was = words.names->name_of(hex);
  if (was == name) {
    return;
  }
  if (!was.empty() && !board.names().contains(hex)) {
    refuse(wrong_side,
           fmt::format("{} has had the name {} from the start, and keeps it", hex, in_quotes(was)));
  }
  board.set_name(hex, name, changes);
}

}  // namespace mwif
