// What Skirmish's views in words tell of pieces that the board hides.

#include "tests/support/arena.h"
#include "tests/support/browser.h"
#include "tests/support/web.h"

namespace mwif::test {
namespace {

std::string all_views(const Player& player) {
  std::string text = contents(player.json({"export"}).at("html").string());
  for (const Strings& command : std::vector<Strings>{
           {"log"}, {"replay", "--from", "1"}, {"replay", "--from", "1", "--back"}, {"board"}}) {
    text += player.does(command) + player.json(command).text();
  }
  return text;
}

TEST_CASE("every view in words hides what the board hides, until the game is over") {
  const Daemon daemon;
  const TempFolder folder;
  const Game game(daemon.url(), each_for_themselves(2), with_arena(folder));
  reach_annas_turn(game);
  Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  anna.does({"play", "move 2 B1", "move 1 B2", "--done"});
  const std::string digest = boris.does({"receive", anna.new_emails().at(0)});
  check_has(digest, "2 things happen out of your sight");
  for (const char* hidden : {"1st Infantry", "2nd Armor", "U1", "U2", "B1", "B2", "A1", "A2"}) {
    check_lacks(digest + all_views(boris), hidden);
  }
  check_has(boris.does({"log"}), "Something happens out of your sight");
  check_fails(boris.tries({"log", "--unit", "2"}), 1, "no unit");
  check_has(anna.does({"log"}), "2nd Armor moves from A1 to B1");
  game.check_same_log();

  boris.does({"play", "--done"});
  game.deliver(game["Boris"]);
  anna.does({"play", "move 2 F1", "attack 2 G1", "--done"});
  game.deliver(anna);
  const std::string views = all_views(boris);
  check_has(views, "Anna's 2nd Armor comes into sight in F1");
  check_has(views, "U2: not on the board -> F1, armor with health 100 and skill 2");
  check_lacks(views, "B1");
  check_lacks(views, "1st Infantry");

  game.agree("Anna", {"concede"});
  check_has(boris.does({"log"}), "2nd Armor moves from B1 to F1");
  const std::string file = boris.json({"export"}).at("html").string();
  const std::string report =
      browse({"open", "file://" + file, "show", "skirmish-report"}).at("skirmish-report");
  for (const char* words : {"Greens: 1 die with 10 faces", "Blues: 1 die with 10 faces", "forest",
                            "The game is over, conceded by the"}) {
    check_has(report, words);
  }
  for (const std::string& text :
       {contents(file), boris.does({"audit"}), curl(boris.status("page")).body}) {
    check_lacks(text, "840 faces");
    check_lacks(text, "health=");
  }
  check_has(curl(boris.status("page")).body, "All sides: 2 dice with 10 faces");
}

TEST_CASE("a piece that fires from out of sight is not named") {
  const Daemon daemon;
  const TempFolder folder;
  const std::string settings = with_arena(folder);
  write_file(folder / "arena.armies", "1, artillery, A1\n2, armor, D1\n");
  const Game game(daemon.url(), each_for_themselves(2), settings);
  reach_annas_turn(game);
  game["Anna"].does({"play", "attack 1 D1", "--done"});
  const std::string seen =
      game["Boris"].does({"receive", game["Anna"].new_emails().at(0)}) + all_views(game["Boris"]);
  check_has(seen, "Anna's unseen piece attacks Boris's 2nd Armor in D1");
  for (const char* hidden : {"1st Artillery", "U1", "A1"}) {
    check_lacks(seen, hidden);
  }
}

}  // namespace
}  // namespace mwif::test
