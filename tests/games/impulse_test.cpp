#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// `side` plays one impulse, and its last player rolls the last impulse test.
void check_one_email_each(const Game& game, const Strings& side, const std::string& action,
                          bool weather) {
  if (weather) {
    game[side.front()].does({"roll", "6"});
  }
  game[side.front()].does({"done"});
  game[side.front()].does({"done", "--choose", action});
  for (const std::string& name : side) {
    Player& player = game[name];
    player.does({"add", join({"Note,", action, "by", name}, " ")});
    if (action != "pass") {
      player.does({"roll", "9.6/X.4", "--for", "H2012"});
    }
    player.does({"done"});
    if (name == side.back()) {
      player.does({"roll", "12", "--set", "needs=0"});
    }
    CHECK_MESSAGE(game.deliver(player).size() == 1, name, " in a ", action, " impulse");
  }
  for (const auto& player : game.players()) {
    CHECK(player->new_emails().empty());
    CHECK(player->status("phase") == "W1");
  }
}

void check_quiet_impulses(int players, const Strings& axis, const Strings& allies) {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(players));
  for (const char* action : {"pass", "air", "land"}) {
    check_one_email_each(game, axis, action, true);
    check_one_email_each(game, allies, action, false);
  }
  CHECK(game["Anna"].status("impulse") == "7");
  game.check_same_log();
}

TEST_CASE("a quiet impulse costs one email with two players") {
  check_quiet_impulses(2, {"Anna"}, {"Boris"});
}

TEST_CASE("a quiet impulse costs one email each with four players") {
  check_quiet_impulses(4, {"Chen", "Anna"}, {"Boris", "Dana"});
}

TEST_CASE("an impulse carries its moves and dice and save and note") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  game.begin_impulse();
  check_has(anna.does({"status"}),
            "Winter War · Sep/Oct 1939 · impulse 1 · Axis phasing\nL1 Land action: your move");
  check_has(anna.does({"steps"}), "roll land-combat (1d10)");

  anna.does({"add", "ULMv, P1, U199, H2010, H2011", "ULMv, T5, P1, U7, H1, H2",
             "ULMv, T5, P1, U8, H1, H2"});
  CHECK(anna.json({"undo"}).at("entries").items().size() == 2);
  const Bytes save = std::string("\0\r\n\xff", 4) + "panzers";
  const Json roll = anna.json({"roll", "11.7.9.2", "--for", "H2012", "--dice", "2d10", "--set",
                               "odds=3:1", "--attach", anna.machine().file("war.vlog", save)});
  const auto dice = from_json<std::vector<int>>(roll.at("dice"));
  CHECK(roll.at("total").integer() == dice.at(0) + dice.at(1));
  check_fails(anna.tries({"undo"}), 1, "cannot undo past roll 6 (Land combat, H2012)");
  check_fails(anna.tries({"roll", "9.6/X.4"}), 1, "comes before step 11.7.9.2");
  check_has(anna.tries({"roll", "land-combat", "--for", "H2013"}).err, "makes no new move final");
  anna.does({"add", "LCRo, MWIF, Assault, 0, 0, 3:1, " + roll.at("total").text() + ", 0"});
  anna.does({"done", "-m", "Lodz falls."});
  const Json last = anna.json({"roll", "12", "--set", "needs=0"});
  const Path email = last.at("emails").items().at(0).string();
  check_has(
      squeeze(contents(email)),
      "Subject: [Winter War] Sep/Oct 1939 impulse 1: L1 Land action from Anna, Boris to move");

  CHECK(boris.status("next") == "[]");
  const std::string digest = boris.does({"receive", Path(email).replace_extension(".mwif")});
  check_has(digest, "H2012, stating odds=3:1: 2d10 gave");
  check_has(digest, "E18 Anna moves U199 from H2010 to H2011\n");
  check_has(digest, " on the Assault table rolls " + roll.at("total").text() + " (roll #6)\n");
  check_has(digest, "Flagged: no entry reports this roll, as they do others of its step (minor)");
  check_has(digest, "Note: Lodz falls.");
  CHECK(contents(boris.status("save")) == save);
  check_has(boris.log(), ", ULMv, T6, P1, U199, H2010, H2011\n");
  check_lacks(boris.log(), "U7");
  game.check_same_log();

  // Neither a disk, an email nor the server holds a move in clear.
  for (const Path& folder : {anna.folder(), boris.folder(), daemon.data()}) {
    for (const Path& file : files_in(folder)) {
      check_lacks(contents(file), "U199, H2010");
      check_lacks(contents(file), "Lodz falls");
    }
  }
}

TEST_CASE("partisans and the winner are announced with who stated so") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2),
                  "setup = none\nturns = 1\noptions = 46\nfree_rolls = no");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  check_fails(anna.tries({"roll", "free", "--for", "luck"}), 1, "no free rolls");
  game.end_first_turn();
  check_fails(anna.tries({"done"}), 1, "needs its roll first");
  anna.does({"roll", "partisans"});
  anna.does({"done", "--choose", "partisans"});
  check_has(
      contents(game.deliver(anna).at(1)),
      "E1: Sep/Oct 1939 has ended after impulse 1. Anna states that partisans have appeared.");
  for (int phase = 0; phase < 4; ++phase) {
    for (Player* player : {&anna, &boris}) {
      player->does({"done"});
      game.deliver(*player);
    }
  }
  check_fails(boris.tries({"done"}), 1, "needs a choice");
  boris.does({"done", "--choose", "allies", "-m", "Good game!"});
  const std::string news = anna.does({"receive", boris.new_emails().at(0)});
  check_has(news,
            "E8: The game has ended after Sep/Oct 1939. Boris states that the Allies have won.");
  check_has(news, "Note: Good game!");
  check_fails(anna.tries({"done"}), 1, "the game is over");
}

}  // namespace
}  // namespace mwif::test
