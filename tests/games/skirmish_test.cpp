#include <csignal>
#include <set>

#include "tests/support/arena.h"
#include "tests/support/browser.h"

namespace mwif::test {
namespace {

Json batch(const Player& player, const std::string& commands, const Strings& flags = {}) {
  Strings command = {"play", "--file", player.machine().file("batch.json", commands)};
  command.insert(command.end(), flags.begin(), flags.end());
  return Json::parse(player.does(command));
}

/// Returns the winners, and how many pieces were reported destroyed.
std::pair<Json, int> play_with_bots(const Game& game, unsigned seed) {
  std::mt19937 random(seed);
  game["Boris"].does({"play"});
  game.deliver(game["Boris"]);
  int destroyed = 0;
  Json status = game["Anna"].json({"status"});
  for (; status.at("status").string() == "playing"; status = game["Anna"].json({"status"})) {
    Player& player = game[status.at("waiting_for").items().at(0).string()];
    const Json answer = batch(player, bots_batch(player, random).text(), {"--done"});
    for (const Json& unit : answer.at("units").items()) {
      destroyed += unit.at("health").integer() == 0 ? 1 : 0;
    }
    // An earlier attack can have destroyed a later one's target.
    CHECK(answer.at("done").boolean() == answer.at("errors").items().empty());
    if (!answer.at("done").boolean()) {
      player.does({"done"});
    }
    CHECK(game.deliver(player).size() == 1);
  }

  return {status.at("winners"), destroyed};
}

void check_bots_finish(std::size_t players, const std::string& settings) {
  const Daemon daemon;
  const Game game(daemon.url(), each_for_themselves(players), "rules = skirmish\n" + settings);
  const auto [winners, destroyed] = play_with_bots(game, static_cast<unsigned>(1939 + players));
  REQUIRE(winners.type() == Json::Type::array);
  CHECK(winners.items().size() <= 1);
  CHECK(destroyed >= 3 * static_cast<int>(players - 1));
  game.check_same_log();
  const Json board = game["Anna"].json({"board"});
  for (const Json& unit : board.at("units").items()) {
    CHECK(unit.at("player").text() == winners.items().at(0).text());
  }
  check_has(game["Boris"].does({"audit"}), "Nothing false was found");

  const std::string report =
      page_in_chromium("file://" + game["Anna"].json({"export"}).at("html").string());
  CHECK(split(replace_all(report, R"(<figure class="map">)", "\f"), "\f").size() ==
        static_cast<std::size_t>(parse_int(game["Anna"].status("turn")).value()) + 2);
  check_has(report, "has been eliminated");
  daemon.does({"check"});
}

TEST_CASE_FIXTURE(InProcess, "2 seeded bots finish a game of Skirmish") {
  check_bots_finish(2, "map = dice");
}

TEST_CASE_FIXTURE(InProcess, "4 seeded bots finish a game of Skirmish") {
  check_bots_finish(4, "map = lakes");
}

TEST_CASE("a batch is answered with its units, errors and notifications") {
  const Daemon daemon;
  const TempFolder folder;
  const Game game(daemon.url(), each_for_themselves(2), with_arena(folder));
  reach_annas_turn(game);
  const Player& anna = game["Anna"];
  const std::string before = anna.log();
  check_fails(
      anna.tries(
          {"play", "--file",
           folder.file(
               "other.json",
               R"({"player": "Boris", "commands": [{"unitId": 1, "action": "move", "X": 2, "Y": 2}]})")}),
      1, "the batch is for \"Boris\"");
  CHECK(anna.log() == before);

  const Json answer = batch(anna, R"({"player": "anna", "commands": [
      {"unitId": 1, "action": "move", "X": 7, "Y": 3}, {"unitId": 1, "action": "attack", "X": 8, "Y": 3},
      {"unitId": 2, "action": "attack", "X": 7, "Y": 1}, {"unitId": 2, "action": "move", "X": 6, "Y": 1},
      {"action": "create", "type": "armor"}, "charge"]})",
                            {"--done"});
  CHECK(answer.at("gameId").string() == anna.status("game"));
  CHECK(answer.at("player").string() == "Anna");
  CHECK(!answer.at("done").boolean());
  const std::vector<Json>& units = answer.at("units").items();
  // The dice are real, and a target that is missed is not affected.
  const bool hit = has_text(answer.at("notifications").text(), "4th Armor has 50");
  REQUIRE(units.size() == (hit ? 2 : 1));
  CHECK((units[0].at("unitId").integer() == 2 && units[0].at("X").integer() == 6 &&
         units[0].at("type").string() == "armor"));
  if (hit) {
    CHECK(units[1].at("player").string() == "Boris");
    CHECK(units[1].at("health").integer() == 50);
  }
  Strings errors;
  for (const Json& error : answer.at("errors").items()) {
    errors.push_back(error.at("index").text() + error.at("command").string());
  }
  CHECK(errors == Strings{"0move", "1attack", "4create", "5"});
  check_has(answer.at("errors").text(), "has not attacked, since its move was refused");

  CHECK(batch(anna, R"([{"unitId": 1, "action": "move", "X": 3, "Y": 3}])", {"--done"})
            .at("done")
            .boolean());
  game.deliver(game["Anna"]);
  game.check_same_log();
}

TEST_CASE("the tool makes nothing final that the other referees would reject") {
  const Daemon daemon;
  const TempFolder folder;
  const Game game(daemon.url(), each_for_themselves(2), with_arena(folder));
  reach_annas_turn(game);
  const Player& anna = game["Anna"];
  check_fails(anna.tries({"play", "move", "1", "H1"}), 1, "has 3 movement points");
  check_fails(anna.tries({"add", "Move, U1, H1"}), 1, "has 3 movement points");
  check_fails(anna.tries({"add", "ULMv, P1, U1, A2, H1"}), 1, "no such entry");
  check_fails(anna.tries({"roll", "combat", "--for", "U1"}), 1, "calls for no such roll");
  check_fails(anna.tries({"pool", "make", "chits", "--from", "a,b"}), 1, "calls for no such pool");
  check_fails(anna.tries({"done", "--eliminate", "Boris"}), 1, "the referee says who is out");
  check_fails(anna.tries({"propose", "amend", "Move, U1, B2"}), 1, "cannot be amended");

  anna.does({"add", "Move, U2, F1", "Atck, U2, U4"});
  check_fails(anna.tries({"done"}), 1, "has not been rolled");
  CHECK(anna.status("next") == R"([["roll","combat","--for","U2"]])");
  check_has(anna.on_terminal({"play"}, "move 1 C2\nundo\nmove 1 D2\nboard 1\ndone\n"),
            "That will not do: D2 is water");
  check_has(game["Boris"].does({"receive", game["Anna"].new_emails().at(0)}),
            "Anna's 2nd Armor attacks Boris's 4th Armor in G1");
}

TEST_CASE("the board and an email's summary show what a player's pieces sense") {
  const Daemon daemon;
  const TempFolder folder;
  const Game game(daemon.url(), each_for_themselves(2), with_arena(folder));
  reach_annas_turn(game);
  const Player& boris = game["Boris"];
  check_lacks(boris.does({"board"}), "B2t");
  game["Anna"].does({"play", "move 1 B2", "move 2 E1", "--done"});
  const std::string summary = boris.does({"receive", game["Anna"].new_emails().at(0)});
  check_has(summary, "2nd Armor comes into sight in E1");
  check_has(summary, "1 thing happens out of your sight");
  check_lacks(summary, "1st Infantry");
  check_has(boris.does({"board"}), " 1  .   .   .   .  B2t  .  G4t  .\n 2  .   .   .   ~   ~");
  check_has(boris.does({"board", "--unit", "3"}), " 3  .   f   .   .  [.] [.] [.] G3i");
  CHECK(boris.json({"board"}).at("units").items().size() == 3);
}

TEST_CASE("an email that overtakes another waits for the board that it was played on") {
  const Daemon daemon;
  const TempFolder folder;
  const Game game(daemon.url(), each_for_themselves(3), with_arena(folder));
  reach_annas_turn(game);
  const Player& chen = game["Chen"];
  game["Anna"].does({"play", "move 2 F1", "--done"});
  const Path first = game["Anna"].new_emails().at(0);
  game["Boris"].does({"receive", first});
  game["Boris"].does({"play", "attack 4 F1", "--done"});
  const Path second = game.deliver(game["Boris"]).at(0);
  CHECK(chen.json({"receive", second}).at("received").items().at(0).at("result").string() ==
        "early");
  chen.does({"receive", first});
  game.check_same_log();
}

TEST_CASE("play tells what the set-up's dice decided, until the game moves on") {
  const Daemon daemon;
  const Game game(daemon.url(), each_for_themselves(2), "rules = skirmish");
  Player& anna = game["Anna"];
  const std::string told = anna.json({"play"}).at("notifications").text();
  check_has(told, "The map is");
  check_has(told, "Boris takes");
  CHECK(anna.json({"play"}).at("notifications").text() == told);
  game.deliver(anna);
  Player& first = game[anna.json({"status"}).at("waiting_for").items().at(0).string()];
  check_has(anna.does({"play"}),
            first.name() == "Anna" ? "mwif-pbem play move" : "waiting for Boris");
  first.does({"done"});
  CHECK(!has_text(anna.tries({"play"}).out, "The map is"));
  game.deliver(first);
  CHECK(!has_text(anna.tries({"play"}).out, "The map is"));
}

TEST_CASE("a batch that the server cut short goes on where it stopped") {
  Daemon daemon;
  const TempFolder folder;
  const Game game(daemon.url(), each_for_themselves(2), with_arena(folder));
  reach_annas_turn(game);
  const Player& anna = game["Anna"];
  const Strings command = {"play", "move 2 F1", "attack 2 G1", "move 1 B2"};
  daemon.stop(SIGKILL);
  check_fails(anna.tries(command), 75, "no answer from the dice server");
  daemon.start();
  const Json answer = anna.json(command);
  CHECK(answer.at("errors").items().empty());
  std::multiset<std::string> affected;
  for (const Json& unit : answer.at("units").items()) {
    affected.insert(unit.at("square").string());
  }
  // The dice are real, and a target that is missed is not affected.
  const bool hit = has_text(answer.at("notifications").text(), "4th Armor has 50");
  CHECK(affected.erase("G1") == (hit ? 1 : 0));
  CHECK(affected == std::multiset<std::string>{"B2", "F1"});
  check_fails(anna.tries(command), 1, "has already moved");
}

TEST_CASE("a lost folder of a refereed game is rebuilt from its mail") {
  const Daemon daemon;
  const TempFolder folder;
  const Game game(daemon.url(), each_for_themselves(2), with_arena(folder));
  reach_annas_turn(game);
  for (const auto& [name, commands] : Cast{{"Anna", "move 2 F1 attack 2 G1"},
                                           {"Boris", "move 3 G2"},
                                           {"Anna", "create infantry"}}) {
    game[name].does({"play", commands, "--done"});
    game.deliver(game[name]);
  }
  const Player& boris = game["Boris"];
  const std::string board = boris.does({"board"});
  std::filesystem::remove_all(boris.folder());
  boris.does({"rebuild", boris.folder(), game["Anna"].folder() / "outbox"});
  CHECK(boris.does({"board"}) == board);
}

}  // namespace
}  // namespace mwif::test
