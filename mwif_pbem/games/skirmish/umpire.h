#pragma once

// Skirmish's rules: what may be done on a board, and what follows.

#include "common/journal/throw_text.h"
#include "mwif_pbem/games/skirmish/field.h"
#include "mwif_pbem/record_log/entry.h"

namespace mwif::skirmish {

/// The ids of the ruleset's steps.
inline constexpr const char* map_step = "map";
inline constexpr const char* first_step = "first";
inline constexpr const char* combat_step = "combat";

/// One for each attack: the attacker's die, and then the defender's.
[[nodiscard]] Purpose combat_roll(const Unit& attacker);

/// The piece of that number, which must be `side`'s and not destroyed.
[[nodiscard]] const Unit& own_unit(const Field& field, const std::string& side, int number);
/// Refuses a square in which `side` cannot put a piece that it buys.
void check_muster(const Field& field, const std::string& side, Square square);
/// Refuses unless `side` can buy such a piece.
void check_purchase(const Field& field, const std::string& side, const PieceType& type);
void check_set_up(const Field& field);

/// Does one thing for one side, or refuses it and changes nothing. It refers to all that it is
/// given.
class Umpire {
 public:
  Umpire(const Kit& kit, const Table& table, std::string side, Board& board, Changes& changes)
      : kit_(&kit),
        table_(&table),
        side_(std::move(side)),
        board_(&board),
        changes_(&changes),
        field_(kit, board) {}

  /// From now on it tells only what that side's pieces sense.
  void speak_to(std::string viewer) { viewer_ = std::move(viewer); }

  void take(const Entry& entry);
  void take(const Throw& thrown);
  /// Returns the seats that are now out.
  [[nodiscard]] Seats finish();

 private:
  void deploy();
  void move(Unit unit, Square to);
  void attack(Unit unit, int target_number);
  void buy(const PieceType& type, Square square);
  void fight(Unit attacker, const std::vector<int>& dice);
  /// Returns the damage.
  int shoot(const Unit& shooter, const Unit& target, int die, const char* verb);
  void occupy(const Unit& unit);
  void check_no_attack_waits() const;
  void put(const Unit& unit);
  void tell(std::string sentence) { changes_->told.push_back(std::move(sentence)); }
  [[nodiscard]] std::string player() const { return player_of(*table_, side_); }
  [[nodiscard]] bool is_shown(const Unit& unit) const;
  [[nodiscard]] std::string title(const Unit& unit) const;

  const Kit* kit_;
  const Table* table_;
  std::string side_;
  Board* board_;
  Changes* changes_;
  Field field_;  ///< It follows each `put`.
  std::string viewer_;
};

}  // namespace mwif::skirmish
