#include "mwif_pbem/games/skirmish/drawing.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/html.h"

namespace mwif::skirmish {
namespace {

constexpr int square_size = 40;
constexpr int margin = 20;
constexpr int narrowest_picture = 300;

/// "B3i": its side's initial, its number, and its type's symbol.
std::string counter_of(const Unit& unit) {
  return fmt::format("{}{}{}",
                     unit.side.front() >= 'A' && unit.side.front() <= 'Z' ? unit.side.front() : '?',
                     unit.number, unit.type->symbol);
}

std::string column_name(int x) { return Square{x, 1}.text().substr(0, 1); }

std::vector<const Unit*> targets_of(const Field& field, const Unit& unit) {
  std::vector<const Unit*> targets;
  for (const Unit& other : field.units()) {
    if (unit.can_attack() && field.can_hit(unit, other)) {
      targets.push_back(&other);
    }
  }
  return targets;
}

void add_grid(const Field& field, const std::vector<Square>& marked, Strings& lines) {
  const Map& map = field.map();
  std::size_t width = 4;
  for (const Unit& unit : field.units()) {
    width = std::max(width, counter_of(unit).size() + 1);
  }
  lines.emplace_back("   ");
  for (int x = 1; x <= map.width(); ++x) {
    lines.back() += fmt::format("{:^{}}", column_name(x), width);
  }
  for (const Square square : map.squares()) {
    if (square.x == 1) {
      lines.push_back(fmt::format("{:2} ", square.y));
    }
    const Unit* unit = field.unit_at(square);
    const std::string& symbol = field.terrain_at(square).symbol;
    const std::string ground = contains(marked, square) ? "[" + symbol + "]" : symbol;
    lines.back() += fmt::format("{:^{}}", unit == nullptr ? ground : counter_of(*unit), width);
  }
  Strings legend;
  for (const Terrain& terrain : field.values().terrain) {
    if (has_text(join(map.terrain, ""), terrain.symbol)) {
      legend.push_back(
          fmt::format("{} {} ({})", terrain.symbol, terrain.name,
                      terrain.cost == 0 ? "impassable" : std::to_string(terrain.cost)));
    }
  }
  lines.push_back("   " + join(legend, "  "));
}

/// Their letters on a small map, with their names beside it.
void add_regions(const Field& field, const Table& table, Strings& lines) {
  const Map& map = field.map();
  for (std::size_t row = 0; row < std::max(map.letters.size(), map.regions.size()); ++row) {
    std::string line =
        row < map.letters.size() ? fmt::format("{:2}  {}", row + 1, lower(map.letters[row])) : "";
    if (row < map.regions.size()) {
      const Region& region = map.regions[row];
      const std::string owner = field.owner(region);
      line = fmt::format("{:{}}{} {}, yields {}{}", line, map.width() + 7, lower(region.letter),
                         region.name, region.yield,
                         owner.empty() ? "" : ": " + player_of(table, owner));
    }
    lines.push_back(line);
  }
}

std::string state_of(const Unit& unit) {
  if (unit.fresh) {
    return "  new";
  }
  if (unit.attacked) {
    return "  has attacked";
  }
  return unit.spent > 0 ? fmt::format("  has moved, for {}", unit.spent) : "";
}

void add_armies(const Field& field, const Table& table, Strings& lines) {
  for (const Seat seat : table.seats()) {
    const std::string& side = table.side_of(seat);
    lines.push_back(
        contains(table.removed, seat)
            ? fmt::format("{} ({}): removed from the game", table.names[seat.index()], side)
            : fmt::format("{} ({}): {}, and {} more each turn", table.names[seat.index()], side,
                          counted(static_cast<std::size_t>(field.resources(side)), "resource"),
                          field.income(side)));
    for (const Unit& unit : field.units()) {
      if (unit.side == side) {
        lines.push_back(
            fmt::format("  {:5} {:15} {:4} health {:3}  skill {}  move {}  sensor {}  range {}{}",
                        counter_of(unit), unit.name(), unit.at.text(), unit.health, unit.skill,
                        unit.type->movement, unit.type->sensor, unit.type->range, state_of(unit)));
      }
    }
  }
}

std::string prospect_of(const Field& field, const Unit& unit, const Unit& enemy) {
  const auto odds = [&](const Unit& shooter, const Unit& other) {
    return fmt::format("{}0% to do {} damage", field.needs(shooter, other),
                       shooter.type->damage.at(other.type->name));
  };
  return fmt::format("{}, and {}", odds(unit, enemy),
                     field.can_hit(enemy, unit) ? "back " + odds(enemy, unit) : "no fire back");
}

void add_prospects(const Field& field, const Unit& unit, Strings& lines) {
  lines.push_back(fmt::format(
      "The {} {}.", unit.name(),
      field.moves(unit).empty() ? "cannot move now" : "can move to the squares in brackets"));
  const std::vector<const Unit*> targets = targets_of(field, unit);
  for (const Unit* target : targets) {
    lines.push_back(fmt::format("It can attack the {} in {}: {}.", target->name(),
                                target->at.text(), prospect_of(field, unit, *target)));
  }
  if (targets.empty()) {
    lines.push_back("It has nothing to attack from " + unit.at.text() + ".");
  }
}

Json square_json(Square square) { return Json::object({{"X", square.x}, {"Y", square.y}}); }

int left_of(int x) { return margin + ((x - 1) * square_size); }

std::string colour_of(const Table& table, const std::string& side) {
  return fmt::format("var(--side{})", table.ruleset->side_index(side));
}

/// Its ground, its owner's mark, and its borders to the right and below.
std::string square_svg(const Field& field, const Table& table, Square square,
                       std::string& borders) {
  const Map& map = field.map();
  const int x = left_of(square.x);
  const int y = left_of(square.y);
  const Region* region = map.region_at(square);
  const Terrain& terrain = field.terrain_at(square);
  std::string svg =
      fmt::format(R"(<rect x="{}" y="{}" width="40" height="40" style="fill:{};stroke:#0002"/>)", x,
                  y, terrain.colour);
  if (const std::string owner = region == nullptr ? "" : field.owner(*region);
      !owner.empty() && terrain.cost > 0) {
    svg += fmt::format(R"(<path d="M{} {}h11l-11 11z" style="fill:{}"/>)", x, y,
                       colour_of(table, owner));
  }
  if (const Square right{square.x + 1, square.y};
      map.has(right) && map.region_at(right) != region) {
    borders += fmt::format("M{} {}v40", x + square_size, y);
  }
  if (const Square below{square.x, square.y + 1};
      map.has(below) && map.region_at(below) != region) {
    borders += fmt::format("M{} {}h40", x, y + square_size);
  }
  return svg;
}

std::string unit_svg(const Table& table, const Unit& unit) {
  constexpr int bar = 28;
  return fmt::format(
      R"svg(<g transform="translate({} {})"><title>{}</title><rect x="4" y="6" width="32" height="30" rx="5" style="fill:{}"/>)svg"
      R"(<text x="20" y="24" style="fill:var(--paper);font-size:15px;font-weight:700">{}{}</text>)"
      R"svg(<rect x="6" y="29" width="{}" height="3" style="fill:var(--paper)"/></g>)svg",
      left_of(unit.at.x), left_of(unit.at.y),
      html(
          fmt::format("{}'s {}, health {}", player_of(table, unit.side), unit.name(), unit.health)),
      colour_of(table, unit.side), unit.number, unit.type->symbol,
      std::max(1, bar * unit.health / unit.type->health));
}

/// Each item has a colour or none, and its words.
using KeyItems = std::vector<std::pair<std::string, std::string>>;

KeyItems key_of_map(const Field& field, const Table& table) {
  KeyItems items;
  for (const Seat seat : table.seats()) {
    items.emplace_back(colour_of(table, table.side_of(seat)), table.names[seat.index()]);
  }
  for (const Terrain& terrain : field.values().terrain) {
    if (has_text(join(field.map().terrain, ""), terrain.symbol)) {
      items.emplace_back(terrain.colour, terrain.name);
    }
  }
  for (const PieceType& type : field.values().pieces) {
    items.emplace_back("", type.symbol + " = " + type.name);
  }
  items.emplace_back("", "bar = health");
  items.emplace_back("", "corner = the region's owner");
  return items;
}

/// Lays them out in lines from `bottom` on, which it moves past them.
std::string key_svg(const KeyItems& items, int width, int& bottom) {
  constexpr int letter = 8;
  constexpr int line = 20;
  std::string svg;
  int x = width;
  for (const auto& [colour, words] : items) {
    const int swatch = colour.empty() ? 0 : line;
    const int length = swatch + (letter * static_cast<int>(words.size() + 2));
    if (x + length > width) {
      x = margin;
      bottom += line;
    }
    if (!colour.empty()) {
      svg += fmt::format(
          R"(<rect x="{}" y="{}" width="14" height="14" style="fill:{};stroke:#0004"/>)", x,
          bottom - 12, colour);
    }
    svg += fmt::format(R"(<text x="{}" y="{}" style="text-anchor:start;font-size:14px">{}</text>)",
                       x + swatch, bottom, html(words));
    x += length;
  }
  bottom += letter;
  return svg;
}

}  // namespace

Json unit_json(const Table& table, const Unit& unit) {
  return Json::object({{"unitId", unit.number},
                       {"type", unit.type->name},
                       {"name", unit.name()},
                       {"player", player_of(table, unit.side)},
                       {"health", unit.health},
                       {"skill", unit.skill},
                       {"X", unit.at.x},
                       {"Y", unit.at.y},
                       {"square", unit.at.text()},
                       {"movement", unit.type->movement - unit.spent},
                       {"sensor", unit.type->sensor},
                       {"range", unit.type->range},
                       {"canMove", unit.health > 0 && unit.can_move()},
                       {"canAttack", unit.health > 0 && unit.can_attack()}});
}

Strings map_lines(const Field& field, const Table& table, const Unit* focus) {
  Strings lines;
  add_grid(field, focus == nullptr ? std::vector<Square>() : field.moves(*focus), lines);
  lines.emplace_back();
  if (focus != nullptr) {
    add_prospects(field, *focus, lines);
  } else {
    add_regions(field, table, lines);
    lines.emplace_back();
    add_armies(field, table, lines);
  }
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

Json map_json(const Field& field, const Table& table) {
  const Map& map = field.map();
  Json units = Json::array();
  for (const Unit& unit : field.units()) {
    Json moves = Json::array();
    for (const Square square : field.moves(unit)) {
      moves.push(square_json(square));
    }
    Json targets = Json::array();
    Json prospects = Json::array();
    for (const Unit* target : targets_of(field, unit)) {
      targets.push(target->number);
      prospects.push(prospect_of(field, unit, *target));
    }
    Json& described = units.push(unit_json(table, unit));
    described.set("moves", std::move(moves));
    described.set("targets", std::move(targets));
    described.set("prospects", std::move(prospects));
  }
  Json regions = Json::array();
  for (const Region& region : map.regions) {
    const std::string owner = field.owner(region);
    regions.push(
        Json::object({{"letter", region.letter},
                      {"name", region.name},
                      {"yield", region.yield},
                      {"player", owner.empty() ? Json() : Json(player_of(table, owner))}}));
  }
  Json resources = Json::object();
  for (const Seat seat : table.seats()) {
    resources.set(table.names[seat.index()], field.resources(table.side_of(seat)));
  }
  return Json::object({{"map", Json::object({{"name", map.name},
                                             {"terrain", to_json(map.terrain)},
                                             {"regions", to_json(map.letters)}})},
                       {"units", std::move(units)},
                       {"regions", std::move(regions)},
                       {"resources", std::move(resources)},
                       {"key", to_json(field.values())}});
}

std::string map_svg(const Field& field, const Table& table) {
  const Map& map = field.map();
  const int width = std::max(left_of(map.width() + 1), narrowest_picture);
  int height = left_of(map.height() + 1);
  const std::string key = key_svg(key_of_map(field, table), width, height);
  std::string svg = fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="The map {}">)",
                                width, height, html(map.name));
  for (int x = 1; x <= map.width(); ++x) {
    svg += fmt::format(R"(<text x="{}" y="14">{}</text>)", left_of(x) + (square_size / 2),
                       column_name(x));
  }
  for (int y = 1; y <= map.height(); ++y) {
    svg += fmt::format(R"(<text x="9" y="{}">{}</text>)", left_of(y) + (square_size / 2) + 4, y);
  }
  std::string borders;
  for (const Square square : map.squares()) {
    svg += square_svg(field, table, square, borders);
  }
  svg += fmt::format(R"(<path d="{}" style="stroke:#333;stroke-width:1.5;fill:none"/>)", borders);
  for (const Unit& unit : field.units()) {
    svg += unit_svg(table, unit);
  }
  return svg + key + "</svg>";
}

}  // namespace mwif::skirmish
