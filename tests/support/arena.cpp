#include "tests/support/arena.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/games/skirmish/field.h"
#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

using skirmish::Field;
using skirmish::Square;
using skirmish::Unit;

Json command_of(const Unit& unit, const char* action, Square square) {
  return Json::object(
      {{"unitId", unit.number}, {"action", action}, {"X", square.x}, {"Y", square.y}});
}

/// The weakest that it can hit.
const Unit* prey_of(const Field& field, const Unit& unit) {
  const Unit* prey = nullptr;
  for (const Unit& other : field.units()) {
    prey = field.can_hit(unit, other) && (prey == nullptr || other.health < prey->health) ? &other
                                                                                          : prey;
  }
  return prey;
}

Square best_square(const Field& field, const Unit& unit, std::mt19937& random) {
  std::vector<Unit> enemies = field.units();
  std::erase_if(enemies, [&](const Unit& other) { return other.side == unit.side; });
  Unit ghost = unit;
  ghost.at = std::ranges::min(enemies, {}, [&](const Unit& other) {
               return distance(other.at, unit.at);
             }).at;
  std::map<Square, int> away = field.costs(ghost);
  std::vector<Square> squares = field.moves(unit);
  squares.push_back(unit.at);
  std::ranges::shuffle(squares, random);
  return std::ranges::min(squares, {}, [&](Square square) {
    ghost.at = square;
    return std::pair(prey_of(field, ghost) == nullptr, away.contains(square) ? away[square] : 1000);
  });
}

}  // namespace

void reach_annas_turn(const Game& game) {
  game["Anna"].does({"play"});
  game.deliver(game["Anna"]);
  for (const auto& player : game.players()) {
    if (player->name() != "Anna" && !player->json({"status"}).at("next").items().empty()) {
      player->does({"done"});
      game.deliver(*player);
    }
  }
  REQUIRE(game["Anna"].status("waiting_for") == R"(["Anna"])");
}

// It looks through the fog, so that the armies meet.
Json bots_batch(const Player& player, std::mt19937& random) {
  const Folder folder(player.folder(), identity_of(player), Use::read);
  const auto kit = decode<skirmish::Kit>(folder.terms().charter().referee.value().data);
  const std::string side = folder.now().table().side_of(folder.seat());
  Board board = history::present_board(folder);
  const Field start(kit, board);
  Json commands = Json::array();
  for (Unit unit : start.units()) {
    if (unit.side != side) {
      continue;
    }
    if (const Square square = best_square(Field(kit, board), unit, random);
        square != std::exchange(unit.at, square)) {
      commands.push(command_of(unit, "move", square));
      Changes ignored;
      board.put(unit.piece(), ignored);
    }
    const Field field(kit, board);
    if (const Unit* prey = prey_of(field, unit)) {
      commands.push(command_of(unit, "attack", prey->at));
    }
  }
  if (const skirmish::PieceType& type = kit.values.pieces[random() % kit.values.pieces.size()];
      type.price <= start.resources(side)) {
    commands.push(Json::object({{"action", "create"}, {"type", type.name}}));
  }
  return Json::object(
      {{"gameId", folder.terms().id().text()}, {"player", player.name()}, {"commands", commands}});
}

}  // namespace mwif::test
