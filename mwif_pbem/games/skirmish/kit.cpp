#include "mwif_pbem/games/skirmish/kit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "common/base/bytes.h"
#include "common/base/limits.h"
#include "common/base/unicode.h"

namespace mwif::skirmish {
namespace {

constexpr int largest_value = 1000;
constexpr int largest_skill = 9;
constexpr std::size_t most_kinds = 16;
constexpr int largest_army = 30;

void need(bool holds, const std::string& message, std::string hint = {}) {
  if (!holds) {
    refuse("bad-skirmish", message, std::move(hint));
  }
}

void check_range(std::string_view what, int value, int min, int max) {
  need(value >= min && value <= max,
       fmt::format("{} is from {} to {}, not {}", what, min, max, value));
}

void check_word(const std::string& name) {
  need(!name.empty() && name == slug(name) && name.size() <= limits::name_bytes && !is_digits(name),
       in_quotes(name) + " is not a name of small letters, digits and dashes");
}

bool is_letter(const std::string& text, char first, char last) {
  return text.size() == 1 && text.front() >= first && text.front() <= last;
}

template <class Item>
void check_once(const std::vector<Item>& items, const Item& item, std::string Item::* key) {
  need(std::ranges::count(items, item.*key, key) == 1, in_quotes(item.*key) + " stands twice");
}

void check_width(const Map& map, const std::string& row) {
  need(std::ssize(row) == map.width(), fmt::format("this row has {}, and the first has {}",
                                                   counted(row.size(), "square"), map.width()));
}

char cell_at(const Strings& rows, Square square) {
  return rows[static_cast<std::size_t>(square.y - 1)][static_cast<std::size_t>(square.x - 1)];
}

}  // namespace

std::optional<Square> Square::read(std::string_view text) {
  const std::string word = lower(text);
  const auto row =
      word.size() > 1 && is_digits(word.substr(1)) ? parse_int(word.substr(1)) : std::nullopt;
  if (!row || word.front() < 'a' || word.front() >= 'a' + widest_map) {
    return std::nullopt;
  }
  return Square{word.front() - 'a' + 1, *row};
}

Square Square::parse(std::string_view text) {
  const auto square = read(text);
  need(square.has_value(), in_quotes(text) + " is not a square such as C4");
  return *square;
}

std::string Square::text() const {
  return x >= 1 && x <= widest_map && y >= 0
             ? fmt::format("{}{}", static_cast<char>('A' + x - 1), y)
             : fmt::format("X {}, Y {}", x, y);
}

int distance(Square a, Square b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

const Terrain* Values::terrain_of(char symbol) const {
  const auto found = std::ranges::find(terrain, std::string(1, symbol), &Terrain::symbol);
  return found == terrain.end() ? nullptr : &*found;
}

const PieceType* Values::find_type(std::string_view name) const {
  const auto found = std::ranges::find(pieces, name, &PieceType::name);
  return found == pieces.end() ? nullptr : &*found;
}

const PieceType& Values::type_named(const std::string& typed) const {
  if (const PieceType* type = find_type(slug(typed))) {
    return *type;
  }
  Strings known;
  std::ranges::transform(pieces, std::back_inserter(known), &PieceType::name);
  refuse("bad-skirmish", fmt::format("{} is not {}.{}", in_quotes(typed), in_words(known, "or"),
                                     did_you_mean(typed, known)));
}

bool Map::has(Square square) const {
  return square.x >= 1 && square.x <= width() && square.y >= 1 && square.y <= height();
}

std::vector<Square> Map::squares() const {
  std::vector<Square> all;
  for (int y = 1; y <= height(); ++y) {
    for (int x = 1; x <= width(); ++x) {
      all.push_back({x, y});
    }
  }
  return all;
}

char Map::symbol_at(Square square) const { return cell_at(terrain, square); }

const Region* Map::region_at(Square square) const {
  const auto found =
      std::ranges::find(regions, std::string(1, cell_at(letters, square)), &Region::letter);
  return found == regions.end() ? nullptr : &*found;
}

void check_terrain(const Terrain& terrain) {
  check_word(terrain.name);
  need(is_letter(terrain.symbol, '!', '~') && !has_text("#[,;\"", terrain.symbol),
       "a terrain's symbol is one ASCII character, and none of # [ , ; or a quote");
  check_range("cost", terrain.cost, 0, largest_value);
  check_range("cover", terrain.cover, 0, largest_skill);
  need(terrain.colour.size() == 7 && terrain.colour.starts_with('#') &&
           from_hex(lower(terrain.colour.substr(1))),
       "a terrain needs a colour such as \"#a5c08c\", in quotes");
}

void check_type(const Values& values, const PieceType& type) {
  check_word(type.name);
  need(is_letter(type.symbol, 'a', 'z'), "a piece's symbol is one small letter");
  check_range("price", type.price, 1, largest_value);
  check_range("health", type.health, 1, largest_value);
  check_range("skill", type.skill, 0, largest_skill);
  check_range("movement", type.movement, 1, tallest_map);
  check_range("sensor", type.sensor, 1, tallest_map);
  check_range("range", type.range, 1, tallest_map);
  for (const auto& [target, damage] : type.damage) {
    need(values.type_named(target).name == target,
         "write " + in_quotes(target) + " as its name is written");
    check_range("damage", damage, 0, largest_value);
  }
  for (const PieceType& target : values.pieces) {
    need(type.damage.contains(target.name),
         fmt::format("{} has no damage for {}", type.name, in_quotes(target.name)),
         "Write 0 where it can do none.");
  }
}

void check_values(const Values& values) {
  need(!values.terrain.empty() && !values.pieces.empty() &&
           std::max(values.terrain.size(), values.pieces.size()) <= most_kinds,
       fmt::format("there must be 1 to {} kinds of terrain, and of pieces", most_kinds));
  check_range("resources", values.resources, 0, largest_value);
  check_range("most_pieces", values.most_pieces, 1, largest_army);
  for (const Terrain& terrain : values.terrain) {
    check_terrain(terrain);
    check_once(values.terrain, terrain, &Terrain::name);
    check_once(values.terrain, terrain, &Terrain::symbol);
  }
  for (const PieceType& type : values.pieces) {
    check_type(values, type);
    check_once(values.pieces, type, &PieceType::name);
    check_once(values.pieces, type, &PieceType::symbol);
  }
}

void check_terrain_row(const Values& values, const Map& map, const std::string& row) {
  Strings known;
  for (const Terrain& terrain : values.terrain) {
    known.push_back(terrain.symbol + " for " + terrain.name);
  }
  for (const char symbol : row) {
    need(values.terrain_of(symbol) != nullptr,
         fmt::format("{} holds {}, which is no terrain", in_quotes(row),
                     in_quotes(valid_utf8({&symbol, 1}))),
         "Write " + in_words(known, "or") + ".");
  }
  check_range("a map's width", map.width(), 2, widest_map);
  check_width(map, row);
}

void check_region(const Map& map, const Region& region) {
  need(is_letter(region.letter, 'A', 'Z'),
       in_quotes(region.letter) + " is not a region's letter, from A to Z");
  check_label("a region's name", region.name, limits::name_bytes);
  check_range("a region's yield", region.yield, 0, largest_value);
  check_once(map.regions, region, &Region::letter);
  check_once(map.regions, region, &Region::name);
  need(has_text(join(map.letters, ""), region.letter),
       "no square is in the region " + region.letter);
}

void check_letters_row(const Map& map, const std::string& row) {
  for (const char letter : row) {
    need(
        letter == '.' ||
            std::ranges::count(map.regions, std::string(1, letter), &Region::letter) > 0,
        fmt::format("the region {} has no line under [names]", in_quotes(valid_utf8({&letter, 1}))),
        "A square that is in no region is a dot.");
  }
  check_width(map, row);
}

void check_ground(const Values& values, const Map& map) {
  check_label("a map's name", map.name, limits::name_bytes);
  check_range("the number of rows under [terrain]", map.height(), 2, tallest_map);
  need(map.letters.size() == map.terrain.size(),
       fmt::format("[regions] has {}, and [terrain] has {}", counted(map.letters.size(), "row"),
                   map.height()));
  for (std::size_t row = 0; row < map.terrain.size(); ++row) {
    check_terrain_row(values, map, map.terrain[row]);
    check_letters_row(map, map.letters[row]);
  }
  for (const Region& region : map.regions) {
    check_region(map, region);
  }
}

void check_starting_piece(const Values& values, const Map& map, const StartingPiece& piece) {
  check_range("an army's number", piece.army, 1, static_cast<int>(most_armies));
  need(values.find_type(piece.type) != nullptr, in_quotes(piece.type) + " is no type of piece");
  check_range("skill", piece.skill, 0, largest_skill);
  need(map.has(piece.square),
       fmt::format("{} is off the map, which ends at {}", piece.square.text(),
                   Square{map.width(), map.height()}.text()));
  const Terrain& terrain = *values.terrain_of(map.symbol_at(piece.square));
  need(terrain.cost > 0,
       fmt::format("{} is {}, where nothing can stand", piece.square.text(), terrain.name));
  need(std::ranges::count(map.armies, piece.square, &StartingPiece::square) == 1,
       "two pieces start in " + piece.square.text());
  need(std::ranges::count(map.armies, piece.army, &StartingPiece::army) <= values.most_pieces,
       fmt::format("an army has at most {} pieces", values.most_pieces));
}

void check_armies(const Values& values, const Map& map, std::size_t players) {
  for (const StartingPiece& piece : map.armies) {
    check_starting_piece(values, map, piece);
  }
  need(players <= most_armies,
       fmt::format("Skirmish is for 2 to {} players, not {}", most_armies, players));
  for (int army = 1; army <= static_cast<int>(players); ++army) {
    need(std::ranges::count(map.armies, army, &StartingPiece::army) > 0,
         fmt::format("the map {} has no army {}, and the game is for {} players", map.name, army,
                     players));
  }
}

void check_kit(const Kit& kit, std::size_t players) {
  check_values(kit.values);
  need(!kit.maps.empty() && kit.maps.size() <= most_maps,
       fmt::format("a game has 1 to {} maps to pick from", most_maps));
  for (const Map& map : kit.maps) {
    check_ground(kit.values, map);
    check_armies(kit.values, map, players);
    check_once(kit.maps, map, &Map::name);
  }
}

}  // namespace mwif::skirmish
