// Disputes, and the proposals that leave the players and the server as they are.

#include "tests/support/world.h"

namespace mwif::test {
namespace {

std::string place_of(const Player& player, const std::string& unit) {
  return player.json({"board", "--unit", unit}).text();
}

TEST_CASE("a dispute pauses the game until it is withdrawn or all resume") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const Player& dana = game["Dana"];
  anna.does({"roll", "weather"});
  check_fails(boris.tries({"propose", "resume"}), 1, "nothing to resume");
  const Json disputed = boris.json({"dispute", "-m", "Roll #4: needs the +1"});
  CHECK(boris.json({"dispute", "-m", "Roll #4: needs the +1"}).at("dispute").text() ==
        disputed.at("dispute").text());
  check_fails(anna.tries({"done"}), 75, "the game is paused by Boris's dispute #5");
  check_fails(anna.tries({"add", "Note, x"}), 1, "paused");
  check_has(contents(daemon.dice_email(5, 3)), "Boris disputes the game");
  check_has(dana.does({"receive", boris.new_emails().at(0)}), "Roll #4: needs the +1");
  CHECK(dana.status("paused") == "true");
  CHECK(anna.status("next") == "[]");

  check_fails(anna.tries({"dispute", "--withdraw"}), 1, "you have no open dispute");
  boris.does({"dispute", "--withdraw"});
  anna.does({"fetch"});
  anna.does({"done"});

  dana.does({"dispute", "-m", "again"});
  game.agree("Anna", {"resume"});
  CHECK(dana.status("paused") == "false");
  game.check_same_log();
}

TEST_CASE("a proposal can be declined or withdrawn and is never consented to unseen") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3));
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  const Player& dana = game["Dana"];
  check_fails(boris.tries({"consent"}), 1, "no proposal is open");
  anna.does({"propose", "end"});
  check_fails(dana.tries({"propose", "concede"}), 1, "Anna's proposal #4 is open");
  check_fails(boris.tries({"consent"}), 75, "proposal #4 is new to you");
  boris.does({"consent"});
  check_has(boris.does({"consent"}), "You have already consented");
  check_fails(anna.tries({"consent", "--decline"}), 1, "withdrawn by its proposer");
  check_fails(dana.tries({"propose", "--withdraw"}), 1, "only its proposer");
  check_has(dana.does({"consent", "--decline"}), "Dana declines proposal #4");

  anna.does({"propose", "rewind", "W1"});
  dana.does({"fetch"});
  anna.does({"propose", "--withdraw"});
  anna.does({"propose", "end"});
  check_fails(dana.tries({"consent"}), 75, "proposal #9 is new to you");
  anna.does({"propose", "--withdraw"});
  anna.does({"roll", "weather"});
}

TEST_CASE("an amendment corrects the board and keeps the position and the dice") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), with_example_units());
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.begin_impulse();
  anna.does({"add", "ULMv, P1, U199, H2010, H2011"});
  boris.does({"receive", game.end_impulse("Anna")});
  game.begin_reply();
  boris.does({"add", "ULMv, P2, U500, H2020, H2021"});
  const Json roll = boris.json({"roll", "land-combat", "--for", "H2011"});

  check_fails(boris.tries({"propose", "amend", "ULMv, P1, U199, H2099, H2010"}), 1, "U199");
  const Strings amend = {"propose",
                         "amend",
                         "ULMv, P1, U199, H2011, H2010",
                         "-m",
                         "It had no oil",
                         "--attach",
                         boris.machine().file("fixed.sav", "fixed")};
  boris.does(amend);
  check_has(boris.tries(amend).err, "You have already made this proposal");
  anna.does({"fetch"});
  check_fails(anna.tries({"consent"}), 75,
              "you have not received Boris's email with the amendment");
  game.deliver(boris);
  const std::string shown = anna.does({"status"});
  check_has(shown, "Guderian");
  CHECK(contents(files_in(anna.folder() / "proposed").at(0)) == "fixed");
  check_has(place_of(anna, "U199"), "H2011");

  check_has(anna.does({"consent"}), "It is agreed to amend the log");
  game.deliver(anna);
  check_has(place_of(anna, "U199"), "H2010");
  CHECK(contents(anna.status("save")) == "fixed");
  CHECK(boris.json({"roll", "land-combat", "--for", "H2011"}).at("dice").text() ==
        roll.at("dice").text());
  boris.does({"roll", "land-combat", "--for", "H2012"});
  anna.does({"receive", game.end_impulse("Boris")});
  check_has(place_of(anna, "U500"), "H2021");
  check_has(anna.log(), "It had no oil");
  game.check_same_log();
  check_has(anna.does({"audit"}), "Nothing false was found");
}

TEST_CASE("a rewind puts back the position, the board and the pools, and stays in the audit") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), with_example_units() + "\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  anna.does({"pool", "make", "entry", "--from", "a,b,c"});
  const std::string kept = anna.json({"draw", "free", "--for", "kept", "--pool", "entry"})
                               .at("drawn")
                               .items()
                               .at(0)
                               .string();
  game.begin_impulse();
  const std::string before = anna.log();
  anna.does({"add", "ULMv, P1, U199, H2010, H2011"});
  anna.does({"attach", anna.machine().file("wrong.sav", "wrong")});
  anna.does({"pool", "add", "entry", "--from", "z"});
  anna.does({"draw", "free", "--for", "undone", "--pool", "entry", "--count", "2"});
  const Json first = anna.json({"roll", "land-combat", "--for", "H2012"});
  boris.does({"receive", game.end_impulse("Anna")});
  boris.does({"save", "late"});
  boris.does({"add", "Note, never sent"});

  check_has(boris.does({"propose", "rewind"}), "impulse 1, L1 Land action");
  check_fails(boris.tries({"propose", "rewind", "N1"}), 1, "there is no phase \"N1\" to rewind to");
  game.agree("Boris", {"rewind", "l1", "-m", "wrong weather zone"});
  CHECK(boris.log() == before);
  CHECK(boris.status("phase") == "L1");
  CHECK(boris.status("save") == "null");
  check_has(place_of(boris, "U199"), "H2010");
  check_lacks(boris.does({"save"}), "late");
  check_has(boris.does({"log", "--set-aside"}), "never sent");
  check_has(anna.does({"log", "--rewound"}), "\nULMv, P1, U199, H2010, H2011\n");

  const Json second = anna.json({"roll", "land-combat", "--for", "H2012"});
  CHECK(!second.at("repeat").boolean());
  auto chits = from_json<Strings>(
      anna.json({"draw", "free", "--for", "rest", "--pool", "entry", "--count", "2"}).at("drawn"));
  chits.push_back(kept);
  std::ranges::sort(chits);
  CHECK(chits == Strings{"a", "b", "c"});

  game.play_to_end();
  game.check_same_log();
  const Json audit = boris.json({"audit"});
  CHECK(audit.at("unchecked").text() == "[]");
  check_has(audit.at("changes").text(), "Roll #" + first.at("serial").text() + ": Anna");
  check_has(audit.at("changes").text(), "wrong weather zone");
  const Path evidence = boris.machine() / "evidence";
  boris.does({"export", "--evidence", evidence});
  CHECK(anna.json({"audit", evidence}).at("changes").text() == audit.at("changes").text());
  check_has(daemon.does({"check"}), "All is well");
}

TEST_CASE("a sealed phase can be rewound while it is half done") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.end_first_turn();
  anna.does({"add", "Note, first thoughts"});
  anna.does({"done"});
  const Path sealed = game.deliver(anna).at(0);
  game.agree("Anna", {"rewind", anna.status("phase")});
  check_has(boris.does({"receive", sealed}), "holds nothing new");
  anna.does({"add", "Note, second thoughts"});
  for (Player* player : {&anna, &boris}) {
    player->does({"done"});
    game.deliver(*player);
  }
  check_has(boris.log(), "second thoughts");
  check_lacks(boris.log() + boris.does({"log", "--rewound"}), "first thoughts");
  game.check_same_log();
}

TEST_CASE("a rewind gets round a save that is lost for good") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  anna.does({"add", "Note, this stands"});
  game.begin_impulse();
  anna.back_up();
  anna.does({"attach", anna.machine().file("gone.sav", "gone")});
  anna.does({"done"});
  anna.restore();
  check_has(anna.does({"fetch"}), "gone.sav");
  game.agree("Anna", {"rewind", "L1"});
  check_lacks(anna.does({"fetch"}), "gone.sav");
  game.play_to_end();
  check_has(game["Boris"].log(), "this stands");
  game.check_same_log();
}

TEST_CASE("a conceded game is over and gives up its secrets") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  anna.does({"add", "Note, Sealion", "--secret=me"});
  game.begin_impulse();
  anna.does({"roll", "land-combat"});
  game.agree("Anna", {"concede"});
  CHECK(boris.status("status") == "finished");
  CHECK(anna.status("conceded") == "Axis");
  game.deliver(game["Anna"]);
  check_has(boris.does({"secrets"}), "Sealion");
  check_fails(anna.tries({"done"}), 1, "the game is over");
  check_fails(anna.tries({"propose", "rewind", "L1"}), 1, "the game is over");
  game.check_same_log();
  check_has(boris.does({"audit"}), "Nothing false was found");
}

TEST_CASE("a player changes their own address") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& boris = game["Boris"];
  check_fails(boris.tries({"address", "not an address"}), 1, "is not an email address");
  check_has(boris.tries({"address", "boris@new.example"}).err,
            "Your settings are still for boris@example.org");
  check_has(boris.does({"address", "boris@new.example"}), "already has that address");
  game.deliver(boris);
  game.begin_impulse();
  check_has(contents(game.end_impulse("Anna")), "To: Boris <boris@new.example>");
  check_has(contents(daemon.dice_email(4, 2)), "To: Boris <boris@new.example>");
}

}  // namespace
}  // namespace mwif::test
