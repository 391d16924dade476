// A game goes to another dice server.

#include <csignal>

#include "tests/support/world.h"

namespace mwif::test {
namespace {

Strings chits_drawn(const Player& player, const std::string& step, const std::string& subject,
                    int count) {
  return from_json<Strings>(player
                                .json({"draw", step, "--for", subject, "--pool", "entry", "--count",
                                       std::to_string(count)})
                                .at("drawn"));
}

TEST_CASE("a game leaves a dead server with its pools, its orders and a phase half played") {
  Daemon old;
  const Daemon fresh;
  const Game game(old.url(), cast_of(3), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Player& dana = game["Dana"];
  dana.orders("choosing-tables: blitz\n");
  anna.does({"pool", "make", "entry", "--from", "a,b,c,d"});
  Strings chits = chits_drawn(anna, "free", "first", 2);
  game.begin_impulse();
  const Json roll = anna.json({"roll", "free", "--for", "luck"});
  old.stop(SIGKILL);
  check_fails(anna.tries({"roll", "land-combat"}), 75, "propose move");

  // Boris has seen none of that. He and Dana vote at the same time as Anna.
  check_fails(boris.tries({"propose", "move", fresh.url(), "--server-key", old.key()}), 3,
              "not the one that you gave");
  boris.does({"propose", "move", fresh.url(), "-m", "It is dead"});
  game.deliver(boris);
  check_has(anna.does({"status"}), "move to the dice server " + fresh.url());
  anna.does({"consent"});
  dana.does({"consent"});
  CHECK(anna.status("next") == "[]");
  game.deliver(anna);
  game.deliver(dana);
  CHECK(boris.status("next") == R"([["fetch"]])");
  check_has(boris.does({"fetch"}), "Anna, Boris and Dana have agreed to move");
  anna.does({"fetch"});
  game.deliver(boris);
  dana.does({"fetch"});
  CHECK(dana.status("server") == fresh.url());

  CHECK(anna.json({"roll", "free", "--for", "luck"}).at("dice").text() == roll.at("dice").text());
  std::ranges::copy(chits_drawn(anna, "free", "second", 2), std::back_inserter(chits));
  std::ranges::sort(chits);
  CHECK(chits == Strings{"a", "b", "c", "d"});
  CHECK(anna.json({"ask", "choosing-tables", "--for", "Lodz", "--power", "CW"})
            .at("answer")
            .string() == "blitz");
  const Json combat = anna.json({"roll", "land-combat"});
  const Path dice = fresh.dice_email(combat.at("serial").integer(), 2);
  check_has(boris.does({"verify", dice}), "a genuine dice email");
  check_fails(boris.tries({"verify", "--server-key", old.key(), dice}), 3, "forged");
  anna.does({"done"});
  anna.does({"roll", "12", "--set", "needs=0"});
  const Path across = game.deliver(anna).at(0);
  check_has(boris.does({"verify", across}), "the game changed servers");

  game.play_to_end();
  game.check_same_log();
  // The first server took its salts with it, so only the second's draw can be checked.
  CHECK(boris.json({"audit"}).at("counts").at("draws").text() == R"({"all":2,"checked":1})");
}

TEST_CASE("mail from after a move waits for the news of it in the same pile") {
  Daemon old;
  const Daemon fresh;
  const Game game(old.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  boris.back_up();
  old.stop(SIGKILL);
  boris.does({"propose", "move", fresh.url()});
  game.deliver(boris);
  anna.does({"consent"});
  const Path news = anna.new_emails().back();
  const Path dice = fresh.dice_email(anna.json({"roll", "weather"}).at("serial").integer(), 2);
  boris.restore();

  // By itself it cannot be told from a forgery, and is not kept.
  const Run alone = boris.tries({"--json", "receive", dice});
  check_fails(alone, 3, "forged");
  CHECK(alone.json().at("received").text() == "[]");
  check_lacks(boris.does({"status"}), "is held");

  const Json pile = boris.json({"receive", dice, news}).at("received");
  CHECK(pile.items().at(0).at("result").string() == "checked");
  CHECK(pile.items().at(1).at("result").string() == "applied");
  CHECK(boris.status("serial") == anna.status("serial"));
}

TEST_CASE("a folder that has missed the move finds the new server") {
  Daemon old;
  const Daemon fresh;
  const Game game(old.url(), cast_of(2), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  boris.back_up();
  game.agree("Anna", {"move", fresh.url()});
  game.begin_impulse();
  boris.does({"receive", game.end_impulse("Anna")});
  game.begin_reply();
  anna.does({"receive", game.end_impulse("Boris")});
  anna.does({"roll", "weather"});
  anna.does({"done", "--choose", "reserves"});
  const Path late = anna.new_emails().at(0);

  // While the old one lives, it shows the way.
  boris.restore();
  boris.does({"fetch"});
  CHECK(boris.status("serial") == anna.status("serial"));

  old.stop(SIGKILL);
  boris.restore();
  check_fails(boris.tries({"verify", late}), 1, "another dice server than this folder knows of");
  check_has(boris.does({"receive", late}), "mwif-pbem fetch --server " + fresh.url());
  boris.does({"fetch", "--server", fresh.url()});
  CHECK(boris.status("serial") == anna.status("serial"));

  std::filesystem::remove_all(boris.folder());
  boris.does({"rebuild", boris.folder(), anna.folder() / "outbox"});
  game.play_to_end();
  game.check_same_log();
  CHECK(boris.json({"audit"}).at("server_key").string() == fresh.key());
  check_has(fresh.does({"check"}), "All is well");
  check_has(old.does({"check"}), "All is well");
}

TEST_CASE("a move can be declined or withdrawn") {
  const Daemon old;
  const Daemon fresh;
  const Game game(old.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  check_fails(anna.tries({"propose", "move", old.url()}), 1, "already on that dice server");
  anna.does({"propose", "move", fresh.url()});
  check_fails(anna.tries({"roll", "weather"}), 75, "you have consented to move");
  const Path first = game.deliver(anna).at(0);
  boris.does({"consent", "--decline"});
  game.deliver(boris);
  boris.does({"receive", first});
  CHECK(boris.status("proposals") == "[]");
  anna.does({"roll", "weather"});

  anna.does({"propose", "move", fresh.url()});
  anna.does({"propose", "--withdraw"});
  game.deliver(anna);
  check_fails(boris.tries({"consent"}), 1, "no proposal is open");
  anna.does({"done"});
  check_has(fresh.does({"games"}), "There are no games");
}

TEST_CASE("a move that was withdrawn by playing on is not made") {
  const Daemon old;
  Daemon fresh;
  const Game game(old.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  anna.does({"propose", "move", fresh.url()});
  game.deliver(anna);
  fresh.stop(SIGTERM);
  check_fails(boris.tries({"consent"}), 75, "no answer");
  anna.does({"propose", "--withdraw"});
  anna.does({"roll", "weather"});
  fresh.start();
  boris.does({"fetch"});
  CHECK(boris.status("server") == old.url());

  // Nor does a motion that is closed stand in the way of one from a folder that never saw it.
  std::filesystem::remove_all(boris.folder());
  boris.does({"join", game.invitation("Boris"), boris.folder()});
  game.agree("Boris", {"move", fresh.url()});
  CHECK(anna.status("server") == fresh.url());
}

TEST_CASE("a move in a sealed phase leaves true emails, and late secrets arrive") {
  Daemon old;
  const Daemon fresh;
  const Game game(old.url(), cast_of(3));
  const Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const Player& dana = game["Dana"];
  game.end_first_turn();
  boris.does({"draw", "entry-markers", "--from", "0,1,2"});
  boris.does({"draw", "free", "--for", "plan", "--from", "Overlord", "--secret=side"});
  old.stop(SIGKILL);
  game.agree("Boris", {"move", fresh.url()});
  anna.does({"fetch"});
  anna.does({"draw", "entry-markers", "--from", "3,4,5"});
  for (const auto& player : game.players()) {
    player->does({"fetch"});
    player->does({"done"});
    game.deliver(*player);
  }
  anna.does({"verify", fresh.dice_email(dana.json({"status"}).at("serial").integer(), 1)});
  check_has(dana.does({"secrets"}), "Overlord");
}

TEST_CASE("a game leaves a dead server without a player who is gone") {
  Daemon old;
  const Daemon fresh;
  const Game game(old.url(), cast_of(3), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Player& dana = game["Dana"];
  dana.orders("choosing-tables: blitz\n");
  anna.does({"pool", "make", "entry", "--from", "a,b,c,d"});
  game.end_first_turn();
  chits_drawn(dana, "entry-markers", "held", 1);
  for (Player* player : {&dana, &boris, &anna}) {
    player->does({"done"});
    game.deliver(*player);
  }
  for (Player* player : {&anna, &boris}) {
    player->does({"done", "--for-side"});
    game.deliver(*player);
  }
  chits_drawn(dana, "free", "sealed", 1);
  dana.does({"done"});
  game.deliver(dana);
  old.stop(SIGKILL);

  anna.does({"propose", "move", fresh.url(), "--missing", "Dana"});
  boris.does({"receive", anna.new_emails().at(0)});
  const std::string said = boris.does({"consent"});
  check_has(said, "Dana is owed 1 chit from the pool entry");
  check_has(said, "Dana's standing orders are lost");
  check_has(said, "Dana plays this sealed phase again");
  game.deliver(boris);

  // She comes back, and gives the new server nothing until she has accepted it.
  check_fails(dana.tries({"done"}), 1, "without your consent");
  check_has(dana.does({"consent"}), "You now play on the dice server " + fresh.url());
  auto chits = from_json<Strings>(dana.json({"draw", "owed", "--pool", "entry"}).at("drawn"));
  std::ranges::copy(chits_drawn(anna, "free", "rest", 3), std::back_inserter(chits));
  std::ranges::sort(chits);
  CHECK(chits == Strings{"a", "b", "c", "d"});
  game.play_to_end();
  game.check_same_log();
  check_has(anna.does({"audit"}), "Nothing false was found");
}

}  // namespace
}  // namespace mwif::test
