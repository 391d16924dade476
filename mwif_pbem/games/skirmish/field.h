#pragma once

// A board, read in Skirmish's terms.

#include <map>
#include <vector>

#include "common/rules/machine.h"
#include "mwif_pbem/games/skirmish/kit.h"
#include "mwif_pbem/record_log/board.h"

namespace mwif::skirmish {

/// The board's facts.
inline constexpr const char* map_fact = "Map";
[[nodiscard]] inline std::string owner_fact(const Region& region) {
  return "Owner of " + region.name;
}
[[nodiscard]] inline std::string resources_fact(const std::string& side) {
  return "Resources of the " + side;
}

struct Unit {
  int number = 0;
  std::string side{};
  const PieceType* type = nullptr;
  Square at{};
  int health = 0;
  int skill = 0;
  int spent = 0;  ///< The movement points of this turn's move.
  bool attacked = false;
  bool fresh = false;  ///< It was bought in this turn.
  int target = 0;      ///< The piece that it attacks, until the dice are in.

  /// Nothing for a piece that is not the referee's.
  [[nodiscard]] static std::optional<Unit> of(const Values& values, const Piece& piece);
  [[nodiscard]] Piece piece() const;
  [[nodiscard]] std::string id() const { return "U" + std::to_string(number); }
  /// "2nd Armor".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool can_move() const { return !fresh && !attacked && spent == 0; }
  [[nodiscard]] bool can_attack() const { return !fresh && !attacked; }
};

/// Who plays that side.
[[nodiscard]] std::string player_of(const Table& table, const std::string& side);

/// It refers to the kit and the board, and has the pieces as they were when it was made.
class Field {
 public:
  Field(const Kit& kit, const Board& board);

  /// All else needs this.
  [[nodiscard]] bool is_set_up() const { return map_ != nullptr && next_number_ > 1; }
  [[nodiscard]] const Values& values() const { return kit_->values; }
  [[nodiscard]] const Map& map() const { return *map_; }
  /// Those that are not destroyed, by number.
  [[nodiscard]] const std::vector<Unit>& units() const { return units_; }
  [[nodiscard]] int next_number() const { return next_number_; }

  /// Each is null where there is none.
  [[nodiscard]] const Unit* unit(int number) const;
  [[nodiscard]] const Unit* unit_at(Square square) const;
  [[nodiscard]] const Unit* attacker() const;

  [[nodiscard]] int count(const std::string& side) const;
  [[nodiscard]] const Terrain& terrain_at(Square square) const;
  /// "" for nobody's.
  [[nodiscard]] std::string owner(const Region& region) const;
  [[nodiscard]] bool has_enemy(const Region& region, const std::string& side) const;
  [[nodiscard]] int resources(const std::string& side) const;
  [[nodiscard]] int income(const std::string& side) const;

  /// The least that it costs to get to each square that the piece could get to, however far.
  [[nodiscard]] std::map<Square, int> costs(const Unit& unit) const;
  /// Where it can end a move now.
  [[nodiscard]] std::vector<Square> moves(const Unit& unit) const;
  /// What its ground adds to a piece's distance for sensors, and takes from the chance to hit it.
  [[nodiscard]] int cover(const Unit& unit) const;
  [[nodiscard]] bool senses(const Unit& watcher, const Unit& other) const;
  /// Whether any piece of that side's does.
  [[nodiscard]] bool is_seen_by(const std::string& side, const Unit& other) const;
  [[nodiscard]] bool can_hit(const Unit& shooter, const Unit& target) const;
  /// The highest d10 with which it hits.
  [[nodiscard]] int needs(const Unit& shooter, const Unit& target) const;

 private:
  [[nodiscard]] std::string fact(const std::string& subject) const;

  const Kit* kit_;
  const Board* board_;
  const Map* map_ = nullptr;
  std::vector<Unit> units_;
  int next_number_ = 1;
};

}  // namespace mwif::skirmish
