#include "mwif_pbem/games/skirmish/field.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace mwif::skirmish {
namespace {

/// Between equals in the open, this or less on a d10 hits.
constexpr int even_chance = 7;
constexpr int best_chance = 9;

const Unit* first_with(const std::vector<Unit>& units, const auto& wanted) {
  const auto found = std::ranges::find_if(units, wanted);
  return found == units.end() ? nullptr : &*found;
}

std::vector<Square> neighbours(const Map& map, Square square) {
  std::vector<Square> around;
  for (int y = square.y - 1; y <= square.y + 1; ++y) {
    for (int x = square.x - 1; x <= square.x + 1; ++x) {
      if (map.has({x, y})) {
        around.push_back({x, y});
      }
    }
  }
  return around;
}

}  // namespace

std::optional<Unit> Unit::of(const Values& values, const Piece& piece) {
  Stated traits;
  for (const std::string& trait : split_list(piece.traits)) {
    const Strings halves = split(trait, "=");
    traits[halves.front()] = halves.back();
  }
  const PieceType* type = values.find_type(traits["type"]);
  if (type == nullptr) {
    return std::nullopt;
  }
  return Unit{parse_int(piece.id.substr(1)).value(),
              piece.side,
              type,
              Square::parse(piece.place),
              stated_number(traits, "health"),
              stated_number(traits, "skill"),
              stated_number(traits, "spent"),
              traits.contains("attacked"),
              traits.contains("new"),
              stated_number(traits, "target")};
}

Piece Unit::piece() const {
  Stated traits = {
      {"type", type->name}, {"health", std::to_string(health)}, {"skill", std::to_string(skill)}};
  for (const auto& [trait, value] :
       {std::pair("spent", spent), std::pair("attacked", attacked ? 1 : 0),
        std::pair("new", fresh ? 1 : 0), std::pair("target", target)}) {
    if (value != 0) {
      traits[trait] = std::to_string(value);
    }
  }
  return {.id = id(),
          .owner = side,
          .side = side,
          .place = at.text(),
          .state = health > 0 ? UnitState::ready : UnitState::destroyed,
          .traits = stated_text(traits)};
}

std::string Unit::name() const {
  constexpr std::array<const char*, 4> endings = {"th", "st", "nd", "rd"};
  const auto last = static_cast<std::size_t>(number % 100 / 10 == 1 ? 0 : number % 10);
  std::string kind = type->name;
  kind.front() = kind.front() >= 'a' ? static_cast<char>(kind.front() - 'a' + 'A') : kind.front();
  return fmt::format("{}{} {}", number, endings.at(last < endings.size() ? last : 0), kind);
}

std::string player_of(const Table& table, const std::string& side) {
  return in_words(table.names_of(table.team(side)));
}

Field::Field(const Kit& kit, const Board& board) : kit_(&kit), board_(&board) {
  const auto named = std::ranges::find(kit.maps, fact(map_fact), &Map::name);
  map_ = named == kit.maps.end() ? nullptr : &*named;
  for (const auto& [key, piece] : board.pieces()) {
    if (auto each = Unit::of(kit.values, piece)) {
      next_number_ = std::max(next_number_, each->number + 1);
      if (each->health > 0) {
        units_.push_back(std::move(*each));
      }
    }
  }
  std::ranges::sort(units_, {}, &Unit::number);
}

std::string Field::fact(const std::string& subject) const {
  const auto found = board_->facts().find(subject);
  return found == board_->facts().end() ? "" : found->second;
}

const Unit* Field::unit(int number) const {
  return first_with(units_, [&](const Unit& each) { return each.number == number; });
}

const Unit* Field::unit_at(Square square) const {
  return first_with(units_, [&](const Unit& each) { return each.at == square; });
}

const Unit* Field::attacker() const {
  return first_with(units_, [](const Unit& each) { return each.target != 0; });
}

int Field::count(const std::string& side) const {
  return static_cast<int>(std::ranges::count(units_, side, &Unit::side));
}

const Terrain& Field::terrain_at(Square square) const {
  return *values().terrain_of(map_->symbol_at(square));
}

std::string Field::owner(const Region& region) const { return fact(owner_fact(region)); }

bool Field::has_enemy(const Region& region, const std::string& side) const {
  return std::ranges::any_of(units_, [&](const Unit& each) {
    return each.side != side && map_->region_at(each.at) == &region;
  });
}

int Field::resources(const std::string& side) const {
  return parse_int(fact(resources_fact(side))).value_or(0);
}

int Field::income(const std::string& side) const {
  int sum = 0;
  for (const Region& region : map_->regions) {
    sum += owner(region) == side ? region.yield : 0;
  }
  return sum;
}

std::map<Square, int> Field::costs(const Unit& unit) const {
  std::map<Square, int> least;
  for (std::set<std::pair<int, Square>> open = {{0, unit.at}}; !open.empty();) {
    const auto [cost, square] = open.extract(open.begin()).value();
    if (!least.emplace(square, cost).second) {
      continue;
    }
    for (const Square next : neighbours(*map_, square)) {
      const Unit* there = unit_at(next);
      const bool blocked = !unit.type->flies && there != nullptr && there->side != unit.side;
      if (const int step = unit.type->flies ? 1 : terrain_at(next).cost;
          step > 0 && !blocked && !least.contains(next)) {
        open.emplace(cost + step, next);
      }
    }
  }
  return least;
}

std::vector<Square> Field::moves(const Unit& unit) const {
  std::vector<Square> squares;
  for (const auto& [square, cost] : unit.can_move() ? costs(unit) : std::map<Square, int>()) {
    if (cost <= unit.type->movement && terrain_at(square).cost > 0 && unit_at(square) == nullptr) {
      squares.push_back(square);
    }
  }
  return squares;
}

int Field::cover(const Unit& unit) const {
  return unit.type->flies ? 0 : terrain_at(unit.at).cover;
}

bool Field::senses(const Unit& watcher, const Unit& other) const {
  const int away = distance(watcher.at, other.at);
  return away <= 1 || away + cover(other) <= watcher.type->sensor;
}

bool Field::is_seen_by(const std::string& side, const Unit& other) const {
  return std::ranges::any_of(
      units_, [&](const Unit& own) { return own.side == side && senses(own, other); });
}

bool Field::can_hit(const Unit& shooter, const Unit& target) const {
  return shooter.side != target.side && senses(shooter, target) &&
         distance(shooter.at, target.at) <= shooter.type->range;
}

int Field::needs(const Unit& shooter, const Unit& target) const {
  return std::clamp(even_chance + shooter.skill - target.skill - cover(target), 1, best_chance);
}

}  // namespace mwif::skirmish
