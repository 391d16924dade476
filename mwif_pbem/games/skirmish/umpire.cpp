#include "mwif_pbem/games/skirmish/umpire.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/unicode.h"
#include "common/journal/ledger.h"
#include "mwif_pbem/record_log/referee.h"

namespace mwif::skirmish {
namespace {

constexpr Dice combat_dice{2, 10};

void forbid(bool holds, const std::string& message, Prose hint = {}) {
  if (holds) {
    refuse(illegal, message, std::move(hint));
  }
}

int number_of(const std::string& id) {
  return id.starts_with('U') ? parse_int(id.substr(1)).value_or(0) : 0;
}

std::string out_fact(const std::string& side) { return "Fate of the " + side; }

void check_standing_room(const Field& field, Square square) {
  const Map& map = field.map();
  forbid(!map.has(square), fmt::format("{} is off the map, which runs from A1 to {}", square.text(),
                                       Square{map.width(), map.height()}.text()));
  forbid(
      field.terrain_at(square).cost == 0,
      fmt::format("{} is {}, which is impassable", square.text(), field.terrain_at(square).name));
}

void check_ready(const Unit& unit) {
  forbid(unit.fresh, "the " + unit.name() + " is new, and can be used from the next turn");
}

/// Those that have a player, in order.
Strings sides_at(const Table& table) {
  Strings sides;
  for (const Seat seat : table.seats()) {
    if (!contains(sides, table.side_of(seat))) {
      sides.push_back(table.side_of(seat));
    }
  }
  return sides;
}

}  // namespace

Purpose combat_roll(const Unit& attacker) {
  return {.step = combat_step, .subject = attacker.id(), .round = 1, .dice = combat_dice};
}

const Unit& own_unit(const Field& field, const std::string& side, int number) {
  const Unit* unit = field.unit(number);
  if (unit == nullptr || unit->side != side) {
    refuse(illegal, fmt::format("the {} have no piece {}", side, number),
           prose("{} lists your pieces.", Act::board));
  }
  return *unit;
}

void check_muster(const Field& field, const std::string& side, Square square) {
  check_standing_room(field, square);
  const Region* region = field.map().region_at(square);
  if (region == nullptr || field.owner(*region) != side) {
    refuse(illegal, fmt::format("{} is not in a region of the {}", square.text(), side));
  }
  forbid(field.has_enemy(*region, side), "an enemy piece stands in " + region->name);
  forbid(field.unit_at(square) != nullptr, "a piece already stands in " + square.text());
}

void check_purchase(const Field& field, const std::string& side, const PieceType& type) {
  forbid(field.count(side) == 0, "a player with no pieces is out");
  forbid(field.count(side) >= field.values().most_pieces,
         fmt::format("a player has at most {} pieces", field.values().most_pieces));
  forbid(field.resources(side) < type.price,
         fmt::format("{} costs {} resources, and the {} have {}", type.name, type.price, side,
                     field.resources(side)));
}

void check_set_up(const Field& field) {
  forbid(!field.is_set_up(), "the dice have yet to set the game up");
}

bool Umpire::is_shown(const Unit& unit) const {
  return viewer_.empty() || field_.is_seen_by(viewer_, unit);
}

std::string Umpire::title(const Unit& unit) const {
  return player_of(*table_, unit.side) + "'s " + (is_shown(unit) ? unit.name() : "unseen piece");
}

void Umpire::put(const Unit& unit) {
  board_->put(unit.piece(), *changes_);
  field_ = Field(*kit_, *board_);
}

void Umpire::check_no_attack_waits() const {
  if (const Unit* attacker = field_.attacker()) {
    refuse(illegal, "the attack of the " + attacker->name() + " has not been rolled",
           prose("{} rolls it, and {} takes it back.", Act::play, Act::undo));
  }
}

void Umpire::take(const Entry& entry) {
  forbid(side_.empty(), "a refereed game's moves cannot be amended",
         prose("{} has them played again.", Act::propose_rewind));
  forbid(!contains(Strings{"Move", "Atck", "Make"}, entry.code) || entry.fields.size() != 2,
         "Skirmish has no such entry as " + in_quotes(entry.text()),
         prose("{} takes your commands.", Act::play));
  check_set_up(field_);
  check_no_attack_waits();
  const std::string& what = entry.fields.front();
  const std::string& where = entry.fields.back();
  if (entry.code == "Make") {
    buy(field_.values().type_named(what), Square::parse(where));
  } else if (entry.code == "Move") {
    move(own_unit(field_, side_, number_of(what)), Square::parse(where));
  } else {
    attack(own_unit(field_, side_, number_of(what)), number_of(where));
  }
}

void Umpire::take(const Throw& thrown) {
  const Purpose& purpose = thrown.purpose.value();
  forbid(thrown.kind != Kind::roll || purpose.secret, "Skirmish has only open rolls");
  const std::vector<int>& dice = thrown.result.value().dice;
  if (field_.is_set_up()) {
    const Unit* attacker = field_.attacker();
    if (attacker == nullptr || !same_throw(purpose, combat_roll(*attacker)) ||
        purpose.dice != combat_dice) {
      refuse(illegal, "no attack calls for this roll");
    }
    fight(*attacker, dice);
  } else if (purpose.step == map_step) {
    const Map& map = kit_->maps[static_cast<std::size_t>(dice.front() - 1) % kit_->maps.size()];
    board_->set_fact(map_fact, map.name, *changes_);
    tell("The map is " + map.name);
  } else {
    forbid(purpose.step != first_step ||
               (kit_->maps.size() > 1 && !board_->facts().contains(map_fact)),
           "the map is not yet picked");
    deploy();
  }
}

void Umpire::deploy() {
  if (kit_->maps.size() == 1) {
    board_->set_fact(map_fact, kit_->maps.front().name, *changes_);
    field_ = Field(*kit_, *board_);
  }
  int army = 0;
  for (const std::string& side : sides_at(*table_)) {
    ++army;
    board_->set_fact(resources_fact(side), std::to_string(field_.values().resources), *changes_);
    for (const StartingPiece& piece : field_.map().armies) {
      if (const PieceType* type = field_.values().find_type(piece.type); piece.army == army) {
        put({field_.next_number(), side, type, piece.square, type->health, piece.skill});
      }
    }
  }
  for (const Unit& unit : field_.units()) {
    occupy(unit);
  }
}

void Umpire::occupy(const Unit& unit) {
  const Region* region = field_.map().region_at(unit.at);
  if (region == nullptr || unit.type->flies || field_.owner(*region) == unit.side ||
      field_.has_enemy(*region, unit.side)) {
    return;
  }
  const std::string former = field_.owner(*region);
  tell(fmt::format("{} takes {}{}", player_of(*table_, unit.side), region->name,
                   former.empty() ? "" : " from " + player_of(*table_, former)));
  board_->set_fact(owner_fact(*region), unit.side, *changes_);
}

void Umpire::move(Unit unit, Square to) {
  const std::string name = "the " + unit.name();
  check_ready(unit);
  forbid(unit.spent > 0, name + " has already moved in this turn");
  forbid(unit.attacked, name + " has attacked, and a piece moves before it attacks");
  check_standing_room(field_, to);
  forbid(to == unit.at, name + " is already in " + to.text());
  const std::map<Square, int> costs = field_.costs(unit);
  const auto cost = costs.find(to);
  const bool in_reach = distance(unit.at, to) <= unit.type->movement;
  forbid(in_reach && field_.unit_at(to) != nullptr, "a piece already stands in " + to.text());
  const Prose hint =
      prose("{} shows where it can go.", Action{Act::board_unit, {std::to_string(unit.number)}});
  forbid(cost == costs.end(),
         fmt::format("{} cannot get from {} to {}", name, unit.at.text(), to.text()), hint);
  forbid(cost->second > unit.type->movement,
         fmt::format("{} has {} movement points, and {} to {} takes {}", name, unit.type->movement,
                     unit.at.text(), to.text(), cost->second),
         hint);
  const Unit before = unit;
  const bool was_shown = is_shown(before);
  const std::string known_as = title(before);
  unit.at = to;
  unit.spent = cost->second;
  put(unit);
  if (was_shown) {
    tell(fmt::format("{} moves from {} {}", known_as, before.at.text(),
                     is_shown(unit) ? "to " + to.text() : "out of your sight"));
  } else if (is_shown(unit)) {
    tell(fmt::format("{} comes into sight in {}", title(unit), to.text()));
  }
  occupy(unit);
}

void Umpire::attack(Unit unit, int target_number) {
  const std::string name = "the " + unit.name();
  check_ready(unit);
  forbid(unit.attacked, name + " has already attacked in this turn");
  const Unit* target = field_.unit(target_number);
  if (target == nullptr || !field_.is_seen_by(side_, *target)) {
    refuse(illegal, fmt::format("the {} see no piece {}", side_, target_number));
  }
  forbid(target->side == side_, "a piece does not attack its own side");
  const int away = distance(unit.at, target->at);
  forbid(away > unit.type->range,
         fmt::format("{} has a weapon range of {}, and {} is {} squares away", name,
                     unit.type->range, target->at.text(), away));
  forbid(!field_.senses(unit, *target),
         fmt::format("{} has a sensor range of {}, and with its cover {} counts as {} squares away",
                     name, unit.type->sensor, target->at.text(), away + field_.cover(*target)));
  if (is_shown(unit) || is_shown(*target)) {
    tell(fmt::format("{} attacks {}{}", title(unit), title(*target),
                     is_shown(*target) ? " in " + target->at.text() : ""));
  }
  unit.target = target_number;
  put(unit);
}

void Umpire::buy(const PieceType& type, Square square) {
  check_purchase(field_, side_, type);
  check_muster(field_, side_, square);
  const Unit unit{.number = field_.next_number(),
                  .side = side_,
                  .type = &type,
                  .at = square,
                  .health = type.health,
                  .skill = type.skill,
                  .fresh = true};
  board_->set_fact(resources_fact(side_), std::to_string(field_.resources(side_) - type.price),
                   *changes_);
  put(unit);
  if (is_shown(unit)) {
    tell(fmt::format("{} raises the {} in {}, for {} resources", player(), unit.name(),
                     square.text(), type.price));
  }
}

int Umpire::shoot(const Unit& shooter, const Unit& target, int die, const char* verb) {
  const int needs = field_.needs(shooter, target);
  const int damage =
      die <= needs ? std::min(shooter.type->damage.at(target.type->name), target.health) : 0;
  if (!is_shown(shooter) && !is_shown(target)) {
    return damage;
  }
  tell(fmt::format(
      "{} {} ({}, needing {} or less){}", title(shooter), die <= needs ? verb : "misses", die,
      needs,
      damage == 0 || !is_shown(target)
          ? ""
          : fmt::format(", and the {} {}", target.name(),
                        damage == target.health
                            ? "is destroyed"
                            : fmt::format("has {} health left", target.health - damage))));
  return damage;
}

// Both fire at once, so a defender that is destroyed still hits back.
void Umpire::fight(Unit attacker, const std::vector<int>& dice) {
  Unit defender = *field_.unit(attacker.target);
  const int dealt = shoot(attacker, defender, dice[0], "hits");
  attacker.health -=
      field_.can_hit(defender, attacker) ? shoot(defender, attacker, dice[1], "hits back") : 0;
  defender.health -= dealt;
  attacker.attacked = true;
  attacker.target = 0;
  put(attacker);
  put(defender);
  for (const Unit* unit : {&defender, &attacker}) {
    if (field_.count(unit->side) == 0) {
      tell(player_of(*table_, unit->side) + " has been eliminated");
    }
  }
}

Seats Umpire::finish() {
  check_set_up(field_);
  check_no_attack_waits();
  for (Unit unit : std::vector(field_.units())) {
    if (unit.side == side_) {
      occupy(unit);
      unit.spent = 0;
      unit.attacked = unit.fresh = false;
      put(unit);
    }
  }
  if (const int income = field_.income(side_); income > 0 && field_.count(side_) > 0) {
    board_->set_fact(resources_fact(side_), std::to_string(field_.resources(side_) + income),
                     *changes_);
    tell(fmt::format("{} collects {}, and has {}", player(),
                     counted(static_cast<std::size_t>(income), "resource"),
                     field_.resources(side_)));
  }
  Seats out = table_->seats();
  std::erase_if(out, [&](Seat seat) {
    return field_.count(table_->side_of(seat)) > 0 ||
           board_->facts().contains(out_fact(table_->side_of(seat)));
  });
  for (const Seat seat : out) {
    board_->set_fact(out_fact(table_->side_of(seat)), "eliminated", *changes_);
  }
  return out;
}

}  // namespace mwif::skirmish
