#include "mwif_pbem/games/skirmish/skirmish.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/games/skirmish/commands.h"
#include "mwif_pbem/games/skirmish/drawing.h"
#include "mwif_pbem/games/skirmish/kit_files.h"
#include "mwif_pbem/games/skirmish/umpire.h"

namespace mwif::skirmish {
namespace {

/// A running game keeps the rules of the version that it began with.
constexpr int referee_version = 1;
constexpr std::array<const char*, 2> shipped_maps = {"lakes", "passes"};

class SkirmishReferee final : public Referee {
 public:
  explicit SkirmishReferee(Kit kit) : kit_(std::move(kit)) {}

  void take_entry(const Table& table, const std::string& side, const Entry& entry, Board& board,
                  Changes& changes) const override {
    Umpire(kit_, table, side, board, changes).take(entry);
  }

  void take_throw(const Table& table, const Throw& thrown, Board& board,
                  Changes& changes) const override {
    Umpire(kit_, table, table.side_of(thrown.seat), board, changes).take(thrown);
  }

  Seats finish(const Table& table, const std::string& side, Board& board,
               Changes& changes) const override {
    return Umpire(kit_, table, side, board, changes).finish();
  }

  [[nodiscard]] std::optional<Purpose> roll_due(const Board& board) const override {
    const Field field(kit_, board);
    return field.attacker() == nullptr ? std::nullopt
                                       : std::optional(combat_roll(*field.attacker()));
  }

  [[nodiscard]] Commands read_commands(const Json& given) const override {
    return skirmish::read_commands(given);
  }

  [[nodiscard]] Entry entry_for(const Table& /*table*/, const std::string& side,
                                const Command& command, const Board& board) const override {
    return skirmish::entry_for(Field(kit_, board), side, command);
  }

  [[nodiscard]] Strings help() const override { return command_help(kit_.values); }

  [[nodiscard]] Board seen_by(const std::string& side, const Board& board) const override {
    const Field field(kit_, board);
    Board seen = board;
    Changes ignored;
    for (const auto& [key, piece] : board.pieces()) {
      const Unit* unit = field.unit(piece_number(piece.id));
      if (piece.side != side && (unit == nullptr || !field.is_seen_by(side, *unit))) {
        seen.remove(piece.id, ignored);
      }
    }
    return seen;
  }

  [[nodiscard]] Json describe(const Table& table, const Piece& piece) const override {
    return unit_json(table, Unit::of(kit_.values, piece).value());
  }

  [[nodiscard]] BoardView view(const Table& table, const Board& board,
                               const std::string& focus) const override {
    const Field field(kit_, board);
    if (!field.is_set_up()) {
      return {{"The dice have yet to set the game up."}, Json::object({{"units", Json::array()}})};
    }
    const Unit* unit = focus.empty() ? nullptr : field.unit(piece_number(focus));
    if (!focus.empty() && unit == nullptr) {
      refuse("no-unit", "you see no piece " + in_quotes(focus),
             prose("{} lists those that you do.", Act::board));
    }
    return {map_lines(field, table, unit), map_json(field, table)};
  }

  [[nodiscard]] std::string picture(const Table& table, const Board& board) const override {
    const Field field(kit_, board);
    return field.is_set_up() ? map_svg(field, table) : "";
  }

  [[nodiscard]] Strings take_in_sight_of(const Table& table, const std::string& viewer,
                                         const std::string& side, const Entry& entry,
                                         const std::optional<Throw>& thrown,
                                         Board& board) const override {
    Changes changes;
    Umpire umpire(kit_, table, side, board, changes);
    umpire.speak_to(viewer);
    thrown ? umpire.take(*thrown) : umpire.take(entry);
    return changes.told;
  }

  [[nodiscard]] Strings sides_of_dice(const Board& board) const override {
    const Field field(kit_, board);
    const Unit* attacker = field.attacker();
    return attacker == nullptr ? Strings()
                               : Strings{attacker->side, field.unit(attacker->target)->side};
  }

  [[nodiscard]] std::string traits_in_words(const Piece& piece) const override {
    const Unit unit = Unit::of(kit_.values, piece).value();
    return unit.type->name +
           (unit.health > 0 ? fmt::format(" with health {} and skill {}", unit.health, unit.skill)
                            : "");
  }

 private:
  Kit kit_;
};

Values shipped_values() { return read_values(shipped_file("skirmish/pieces.yaml"), "pieces.yaml"); }

/// A file's text, and its name for errors.
struct Source {
  std::string text;
  std::string name;
};

Source source_at(const IniValue& value, const Path& file) {
  return {within(value.place, [&] { return read_text_file(file); }), file.string()};
}

Source shipped_source(const std::string& name) {
  return {std::string(shipped_file("skirmish/maps/" + name)), name};
}

Map map_of(const Values& values, const std::string& name, const Source& ground,
           const Source& armies) {
  Map map = read_map(values, name, ground.text, ground.name);
  read_armies(values, armies.text, armies.name, map);
  return map;
}

/// A map of one's own has its armies beside it, unless game.ini names others.
Map map_named(const Values& values, const IniValue& given, const std::optional<Source>& armies,
              const Path& ini) {
  if (const std::string name = fold(given.text); contains(shipped_maps, name)) {
    return map_of(values, name, shipped_source(name + ".map"),
                  armies ? *armies : shipped_source(name + ".armies"));
  }
  const Path file = path_from(ini, given.text);
  if (const Strings known(shipped_maps.begin(), shipped_maps.end()); !path_exists(file)) {
    refuse("bad-ini",
           fmt::format("{}: there is no map {}.{}", given.place, in_quotes(given.text),
                       did_you_mean(given.text, known)),
           "Write " + join(known) + ", a file's name, or dice.");
  }
  return map_of(values, squeeze(file.stem().string()), source_at(given, file),
                armies ? *armies : source_at(given, Path(file).replace_extension(".armies")));
}

void fit_to_maps(std::size_t maps, Ruleset& ruleset) {
  if (maps > 1) {
    std::ranges::find(ruleset.steps, map_step, &Step::id)->dice = Dice{1, static_cast<int>(maps)};
    return;
  }
  std::erase_if(ruleset.steps, [](const Step& step) { return step.id == map_step; });
  std::erase(ruleset.phases.front().steps, map_step);
  std::erase(ruleset.phases.front().rolls, map_step);
}

Kit kit_in(const Charter& charter) {
  const RefereeTerms& terms = charter.referee.value();
  if (terms.version > referee_version) {
    refuse_newer_format("this game's referee");
  }
  return within("the charter's Skirmish", [&] {
    Kit kit = decode<Kit>(terms.data);
    check_kit(kit, charter.seats.size());
    if (!charter.units.empty()) {
      refuse("bad-charter", "it has units that are in no army");
    }
    return kit;
  });
}

}  // namespace

const Rulebook& rulebook() {
  static const Rulebook book = [] {
    Rulebook read = read_rulebook(shipped_file("skirmish/rules.yaml"), "skirmish/rules.yaml");
    Catalog catalog = Catalog::from(read.catalog);
    std::erase_if(catalog.codes,
                  [](const auto& named) { return !named.second.derived && named.first != "Note"; });
    catalog.codes.merge(shipped_codes("skirmish/catalog.yaml").codes);
    read.catalog = to_json(catalog);
    read.referee = referee_name;
    return read;
  }();
  return book;
}

RefereeTerms prepare(const IniSection& game, const Path& ini, Ruleset& ruleset) {
  const auto named_file = [&](const char* key) {
    const IniValue* value = game.find(key);
    return value == nullptr ? std::nullopt
                            : std::optional(source_at(*value, path_from(ini, value->text)));
  };
  const std::optional<Source> pieces = named_file("pieces");
  Kit kit{{}, pieces ? read_values(pieces->text, pieces->name) : shipped_values(), {}};
  const IniValue* given = game.find("map");
  const bool any = given == nullptr || contains(Strings{"dice", "random"}, fold(given->text));
  const std::string& place = given == nullptr ? game.place : given->place;
  for (const std::string& name :
       any ? Strings(shipped_maps.begin(), shipped_maps.end()) : split_list(given->text)) {
    kit.maps.push_back(map_named(kit.values, {"map", name, place}, named_file("armies"), ini));
  }
  within(place, [&] { check_kit(kit, ruleset.sides.size()); });
  fit_to_maps(kit.maps.size(), ruleset);
  return {std::string(referee_name), referee_version, encode(kit)};
}

std::unique_ptr<const Referee> referee(const Charter& charter) {
  return std::make_unique<SkirmishReferee>(kit_in(charter));
}

Ruleset usual_ruleset(const Charter& charter) {
  Rulebook book = rulebook();
  book.seat(charter.seats.size());
  fit_to_maps(kit_in(charter).maps.size(), book.ruleset);
  return book.ruleset;
}

Strings own_parts(const Charter& charter) {
  const Kit kit = kit_in(charter);
  const Values values = shipped_values();
  Strings parts;
  if (std::ranges::any_of(kit.maps, [&](const Map& map) {
        return !contains(shipped_maps, map.name) ||
               encode(map) != encode(map_of(values, map.name, shipped_source(map.name + ".map"),
                                            shipped_source(map.name + ".armies")));
      })) {
    parts.emplace_back("maps or armies");
  }
  if (encode(kit.values) != encode(values)) {
    parts.emplace_back("values for pieces and terrain");
  }
  return parts;
}

}  // namespace mwif::skirmish
