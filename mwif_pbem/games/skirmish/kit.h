#pragma once

// All of a game of Skirmish that is data. Its charter holds a copy.

#include <map>
#include <optional>
#include <vector>

#include "common/base/codec.h"

namespace mwif::skirmish {

inline constexpr int widest_map = 20;
inline constexpr int tallest_map = 30;
inline constexpr std::size_t most_maps = 8;
inline constexpr std::size_t most_armies = 6;

/// "C4" is the third column and the fourth row.
struct Square {
  int x = 0;
  int y = 0;

  /// Nothing unless it is a letter up to T and a number.
  [[nodiscard]] static std::optional<Square> read(std::string_view text);
  [[nodiscard]] static Square parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  auto operator<=>(const Square&) const = default;
};

/// A diagonal step counts as one.
[[nodiscard]] int distance(Square a, Square b);

struct Terrain {
  std::string name;
  std::string symbol;
  int cost = 0;  ///< The movement points to enter it. With none it is impassable.
  int cover = 0;
  std::string colour;
  MWIF_FIELDS(name, symbol, cost, cover, colour)
};

struct PieceType {
  std::string name;
  std::string symbol;
  int price = 0;
  int health = 0;
  int skill = 0;
  int movement = 0;
  int sensor = 0;
  int range = 0;
  bool flies = false;
  std::map<std::string, int> damage;  ///< By the type of the piece that is hit.
  MWIF_FIELDS(name, symbol, price, health, skill, movement, sensor, range, flies, damage)
};

/// pieces.yaml.
struct Values {
  int resources = 0;
  int most_pieces = 0;
  std::vector<Terrain> terrain;
  std::vector<PieceType> pieces;

  /// Each is null where there is none.
  [[nodiscard]] const Terrain* terrain_of(char symbol) const;
  [[nodiscard]] const PieceType* find_type(std::string_view name) const;
  /// By a name as it is typed. Refuses one that is no type's.
  [[nodiscard]] const PieceType& type_named(const std::string& typed) const;
  MWIF_FIELDS(resources, most_pieces, terrain, pieces)
};

struct Region {
  std::string letter;
  std::string name;
  int yield = 0;
  MWIF_FIELDS(letter, name, yield)
};

struct StartingPiece {
  int army = 0;  ///< From 1.
  std::string type;
  Square square;
  int skill = 0;
  MWIF_FIELDS(army, type, square, skill)
};

struct Map {
  std::string name;
  Strings terrain;  ///< A symbol for each square, row by row.
  Strings letters;  ///< The same for regions. A dot is in none.
  std::vector<Region> regions;
  std::vector<StartingPiece> armies;

  [[nodiscard]] int width() const { return static_cast<int>(terrain.front().size()); }
  [[nodiscard]] int height() const { return static_cast<int>(terrain.size()); }
  [[nodiscard]] bool has(Square square) const;
  /// Row by row.
  [[nodiscard]] std::vector<Square> squares() const;
  /// These two need a square that it has.
  [[nodiscard]] char symbol_at(Square square) const;
  [[nodiscard]] const Region* region_at(Square square) const;
  MWIF_FIELDS(name, terrain, letters, regions, armies)
};

struct Kit {
  Format format;
  Values values;
  std::vector<Map> maps;  ///< Where there are several, the dice pick one.
  MWIF_FIELDS(format, values, maps)
};

// A kit can come from a stranger. Each of these refuses what the referee could not work with.
void check_terrain(const Terrain& terrain);
void check_type(const Values& values, const PieceType& type);
void check_values(const Values& values);
void check_terrain_row(const Values& values, const Map& map, const std::string& row);
void check_region(const Map& map, const Region& region);
void check_letters_row(const Map& map, const std::string& row);
/// All of a map but its armies.
void check_ground(const Values& values, const Map& map);
/// For one of the map's own.
void check_starting_piece(const Values& values, const Map& map, const StartingPiece& piece);
void check_armies(const Values& values, const Map& map, std::size_t players);
void check_kit(const Kit& kit, std::size_t players);

}  // namespace mwif::skirmish
