#include "mwif_pbem/games/skirmish/kit_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "common/base/unicode.h"
#include "mwif_pbem/record_log/csv.h"
#include "mwif_pbem/record_log/rows.h"
#include "mwif_pbem/rulebook/yaml_codec.h"

namespace mwif::skirmish {
namespace {

constexpr const char* map_shape = "A map has three parts: [terrain], [regions] and [names].";
constexpr const char* army_shape =
    "A line is an army's number, a type and a square, as in: 1, infantry, B1";
constexpr std::size_t most_lines = 200;

int number_in(const std::string& cell) {
  const auto number = parse_int(cell);
  if (!number) {
    refuse("bad-skirmish", in_quotes(cell) + " is not a whole number");
  }
  return *number;
}

/// Without a comment at its end.
std::string content_of(const Row& row) {
  return std::string(trim(row.text.substr(0, std::min(row.text.find(" #"), row.text.find("\t#")))));
}

/// Squares can be set apart, as a spreadsheet saves them.
std::string squares_in(const Row& row) { return join(split_list(content_of(row), " \t,;\""), ""); }

std::vector<Row> rows_in(std::string_view text, const std::string& file) {
  std::vector<Row> rows;
  each_row(text, file, [&](const Row& row) {
    if (rows.size() == most_lines) {
      refuse("too-large", fmt::format("{} has more than {} lines", file, most_lines));
    }
    rows.push_back(row);
  });
  return rows;
}

/// The rows under each heading. A first line before any heading is a title.
std::map<std::string, std::vector<Row>> parts_of(std::string_view text, const std::string& file) {
  const Strings known = {"terrain", "regions", "names"};
  std::map<std::string, std::vector<Row>> parts;
  std::string part;
  bool first = true;
  for (const Row& row : rows_in(text, file)) {
    const std::string content = squares_in(row);
    if (content.starts_with('[')) {
      part = fold(content);
      if (!contains(known, part) || !parts.emplace(part, std::vector<Row>()).second) {
        refuse(
            "bad-skirmish",
            fmt::format("{}: {} {}", row.place, in_quotes(content),
                        contains(known, part) ? "stands twice"
                                              : "is no part of a map." + did_you_mean(part, known)),
            map_shape);
      }
    } else if (!part.empty()) {
      parts[part].push_back(row);
    } else if (!first) {
      refuse("bad-skirmish", row.place + ": this line stands before any heading", map_shape);
    }
    first = false;
  }
  for (const std::string& wanted : known) {
    if (parts[wanted].empty()) {
      refuse("bad-skirmish", fmt::format("{} has nothing under [{}]", file, wanted), map_shape);
    }
  }
  return parts;
}

std::string capitals(std::string text) {
  std::ranges::transform(text, text.begin(), [](char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  });
  return text;
}

Region region_in(const Row& row) {
  const Strings cells = cells_of(content_of(row));
  if (cells.size() != 3) {
    refuse("bad-skirmish",
           "a region is its letter, its name and what it yields, as in: A, Northwood, 1");
  }
  return {capitals(cells[0]), cells[1], number_in(cells[2])};
}

template <class Item>
void check_each(const Yaml& file, const std::string& key, const std::vector<Item>& items,
                const std::function<void(const Item&)>& check) {
  for (const Yaml& member : file.as_map()) {
    const std::vector<Yaml> given =
        fold(member.key) == key ? member.as_list() : std::vector<Yaml>();
    for (std::size_t index = 0; index < given.size(); ++index) {
      within(given[index].place, [&] { check(items[index]); });
    }
  }
}

}  // namespace

Values read_values(std::string_view text, const std::string& file) {
  const Yaml yaml = Yaml::parse(text, file);
  auto values = from_yaml<Values>(yaml);
  check_each<Terrain>(yaml, "terrain", values.terrain, check_terrain);
  check_each<PieceType>(yaml, "pieces", values.pieces,
                        [&](const PieceType& type) { check_type(values, type); });
  within(file, [&] { check_values(values); });
  return values;
}

Map read_map(const Values& values, std::string name, std::string_view text,
             const std::string& file) {
  auto parts = parts_of(text, file);
  Map map{std::move(name), {}, {}, {}, {}};
  for (const Row& row : parts["terrain"]) {
    map.terrain.push_back(squares_in(row));
    within(row.place, [&] { check_terrain_row(values, map, map.terrain.back()); });
  }
  for (const Row& row : parts["regions"]) {
    map.letters.push_back(capitals(squares_in(row)));
  }
  for (const Row& row : parts["names"]) {
    within(row.place, [&] { check_region(map, map.regions.emplace_back(region_in(row))); });
  }
  for (std::size_t index = 0; index < map.letters.size(); ++index) {
    within(parts["regions"][index].place, [&] { check_letters_row(map, map.letters[index]); });
  }
  within(file, [&] { check_ground(values, map); });
  return map;
}

void read_armies(const Values& values, std::string_view text, const std::string& file, Map& map) {
  for (const Row& row : rows_in(text, file)) {
    const Strings cells = split_list(content_of(row), " \t,;\"");
    // A title or a header row names no square.
    if (map.armies.empty() && (cells.empty() || !is_digits(cells.front())) &&
        std::ranges::none_of(
            cells, [](const std::string& cell) { return Square::read(cell).has_value(); })) {
      continue;
    }
    within(row.place, [&] {
      if (cells.size() != 3 && cells.size() != 4) {
        refuse("bad-skirmish", in_quotes(squeeze(row.text)) + " is not a starting piece",
               army_shape);
      }
      const PieceType& type = values.type_named(cells[1]);
      map.armies.push_back({number_in(cells[0]), type.name, Square::parse(cells[2]),
                            cells.size() == 4 ? number_in(cells[3]) : type.skill});
      check_starting_piece(values, map, map.armies.back());
    });
  }
}

}  // namespace mwif::skirmish
