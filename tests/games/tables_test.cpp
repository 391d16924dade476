// Open seats, spectators, and players who are eliminated or removed.

#include "tests/support/arena.h"
#include "tests/support/web.h"

namespace mwif::test {
namespace {

std::string take_turns(const std::string& settings = "") {
  return with_rules("ini_examples/take-turns.yaml") + settings;
}

void take_turn(const Game& game, std::string_view name, const Strings& command = {"done"}) {
  game[name].does(command);
  game.deliver(game[name]);
}

Json own_game(const Daemon& daemon, const Player& player) {
  return player.json({"games", daemon.url(), "--mine"}).at("games").items().at(0);
}

TEST_CASE("strangers find an open table, and the last seat starts it") {
  const Daemon daemon;
  const Game unlisted(daemon.url(), cast_of(2));
  Game game(daemon.url(), each_for_themselves(1), take_turns("max_players = 3"));
  const Player twin("Anna");
  const std::string list = twin.does({"games", daemon.url()});
  check_has(list, "2 seats are open");
  CHECK(twin.json({"games", daemon.url()}).at("games").items().size() == 1);
  check_lacks(curl(daemon.url() + "/v1/games").body, "@");
  check_has(curl(game["Anna"].status("page")).body, "mwif-pbem join " + daemon.url());

  check_fails(twin.tries({"join", daemon.url(), twin.folder()}), 1,
              "already has someone named Anna");
  check_fails(twin.tries({"join", daemon.url(), twin.folder(), "--watch", "--name", "Ann"}), 1,
              "once it has started");
  check_fails(
      game["Anna"].tries({"join", daemon.url(), game["Anna"].machine() / "again", "--name", "Ann"}),
      1, "already holds Anna's seat");
  CHECK(game.admit(daemon.url(), "Chen", {"--seat", "oranges"}).status("seat") == "P3");
  check_fails(game["Anna"].tries({"start"}), 1, "P2 is empty and a later seat is taken");
  CHECK(game.admit(daemon.url(), "Boris", {"--game", "winter war"}).status("status") == "playing");
  check_fails(twin.tries({"join", daemon.url(), twin.folder(), "--name", "Ann"}), 1,
              "has no open seat");
  check_has(contents(daemon.dice_email(3, 3)), "To: Chen <chen@example.org>");

  CHECK(own_game(daemon, game["Anna"]).at("due").boolean());
  CHECK(!own_game(daemon, game["Boris"]).at("due").boolean());
  CHECK(own_game(daemon, unlisted["Boris"]).at("game").string() ==
        unlisted["Boris"].status("game"));
  CHECK(twin.json({"games", daemon.url(), "--mine"}).at("games").items().empty());
  game["Chen"].does({"fetch"});
  take_turn(game, "Anna");
  check_has(game["Boris"].does({"games", daemon.url(), "--mine"}), "YOUR MOVE");
  game.check_same_log();
}

TEST_CASE("the founder starts a game without its empty seats") {
  const Daemon daemon;
  Game game(daemon.url(), each_for_themselves(1), "rules = skirmish\nmax_players = 6");
  check_fails(game["Anna"].tries({"start"}), 1, "before you have an opponent");
  check_fails(game.admit(daemon.url(), "Boris").tries({"start"}), 1, "only the founder");
  check_has(game["Anna"].does({"start"}), "has started, with Anna and Boris");
  check_has(game["Anna"].does({"start"}), "already started");
  reach_annas_turn(game);
  const Player& watcher = game.admit(daemon.url(), "Wanda", {"--watch"});
  CHECK(watcher.status("seat") == "P3");
  take_turn(game, "Anna");
  CHECK(game["Boris"].status("waiting_for") == R"(["Boris"])");
  CHECK(watcher.json({"board"}).at("units").items().size() == 6);
  game.check_same_log();
}

TEST_CASE("a spectator gets the game so far and every later email, and no secret") {
  const Daemon daemon;
  Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1\nspectators = 1");
  Player& anna = game["Anna"];
  game["Boris"].orders("choosing-tables: {name: Overlord, answer: blitz}\n");
  anna.does({"add", "Note, in the open"});
  anna.does({"add", "Note, Barbarossa", "--secret=side"});
  anna.does({"draw", "free", "--for", "spies", "--from", "Cicero,Garbo", "--secret=me"});
  game.end_first_turn();

  const Player& wanda = game.admit(daemon.url(), "Wanda", {"--watch"});
  check_has(wanda.does({"status"}), "not received: the game so far");
  const Player late("Xavier");
  check_fails(late.tries({"join", daemon.url(), late.folder(), "--watch"}), 1,
              "no room for a spectator");
  check_has(anna.does({"fetch"}), "Wanda (wanda@example.org) now watches");
  for (const Strings& command : {Strings{"done"},
                                 {"dispute", "-m", "boo"},
                                 {"propose", "end"},
                                 {"address", "w@example.org"}}) {
    check_fails(wanda.tries(command), 1, "only watches");
  }
  game.play_to_end();
  game.check_same_log();
  check_has(anna.does({"secrets"}), "Barbarossa");
  wanda.does({"fetch"});
  const std::string seen = wanda.does({"log"}) + wanda.does({"secrets"}) + wanda.does({"audit"}) +
                           contents(wanda.json({"export"}).at("html").string());
  check_has(seen, "in the open");
  for (const char* secret : {"Barbarossa", "Overlord", "in secret"}) {
    check_lacks(seen, secret);
  }
  check_fails(wanda.tries({"orders", "show", "--player", "Boris"}), 75, "lacks the orders");
}

TEST_CASE("a spectator who leaves or is removed gets no more mail") {
  const Daemon daemon;
  Game game(daemon.url(), each_for_themselves(2), take_turns("public = yes"));
  game.admit(daemon.url(), "Wanda", {"--watch"});
  game.admit(daemon.url(), "Xavier", {"--watch"});
  take_turn(game, "Anna");
  check_fails(game["Boris"].tries({"leave"}), 1, "still playing");
  const auto wanda = game.dismiss("Wanda");
  const auto xavier = game.dismiss("Xavier");
  wanda->does({"leave"});
  game.agree("Anna", {"remove", "Xavier"});
  game["Boris"].does({"done"});
  const Path email = game.deliver(game["Boris"]).at(0);
  for (const Player* gone : {wanda.get(), xavier.get()}) {
    check_lacks(contents(email), slug(gone->name()) + "@");
    check_fails(gone->tries({"receive", email}), 3, "not encrypted to your key");
    gone->does({"fetch"});
    CHECK(gone->status("role") == "removed");
    CHECK(gone->status("serial") != game["Anna"].status("serial"));
  }
}

TEST_CASE("an eliminated player watches, can object, and comes back with a rewind") {
  const Daemon daemon;
  const Game game(daemon.url(), each_for_themselves(3), take_turns());
  Player& boris = game["Boris"];
  take_turn(game, "Anna", {"done", "--eliminate", "Boris"});
  check_has(boris.does({"status"}), "You are eliminated");
  check_fails(boris.tries({"done"}), 1, "has been eliminated");
  take_turn(game, "Chen");
  game.check_same_log();

  take_turn(game, "Anna", {"propose", "end"});
  check_fails(boris.tries({"consent", "--decline"}), 1, "has no say");
  take_turn(game, "Anna", {"propose", "--withdraw"});
  game.agree("Boris", {"rewind", "--event", "3"});
  CHECK(boris.status("role") == "active");
  take_turn(game, "Anna");
  take_turn(game, "Boris", {"done", "--eliminate", "Anna, Chen"});
  check_has(game["Anna"].does({"status"}), "The game is over: won by Boris.");
  check_has(game["Chen"].does({"audit"}), "Nothing false was found");
}

/// The last consent is not mailed to them: the dice server tells them the outcome.
std::unique_ptr<Player> resign(Game& game, const std::string& name) {
  take_turn(game, name, {"propose", "remove", name});
  auto gone = game.dismiss(name);
  for (const auto& player : game.players()) {
    take_turn(game, player->name(), {"consent"});
  }
  return gone;
}

TEST_CASE("a game goes on without a removed player, also after a rewind") {
  const Daemon daemon;
  Game game(daemon.url(), each_for_themselves(3), take_turns());
  take_turn(game, "Anna");
  game["Boris"].does({"roll", "dice"});
  const auto boris = resign(game, "Boris");
  CHECK(game["Anna"].status("waiting_for") == R"(["Chen"])");
  boris->does({"fetch"});
  check_fails(boris->tries({"dispute", "-m", "wait"}), 1, "out of this game");
  take_turn(game, "Chen");
  game.agree("Anna", {"rewind", "--event", "4"});
  CHECK(game["Anna"].status("waiting_for") == R"(["Chen"])");
  game.check_same_log();
  resign(game, "Chen");
  check_has(game["Anna"].does({"status"}), "won by Anna");
  check_has(game["Anna"].does({"audit"}), "Nothing false was found");
  daemon.does({"check"});
}

TEST_CASE("a teammate who has vanished in a sealed phase is removed") {
  const Daemon daemon;
  Game game(daemon.url(), cast_of(3), "setup = none\nturns = 1");
  game.end_first_turn();
  take_turn(game, "Anna");
  take_turn(game, "Boris");
  game.dismiss("Dana");
  check_has(game["Anna"].does({"propose", "remove", "Dana", "--missing", "Dana"}),
            "rewind to the start of");
  game.deliver(game["Anna"]);
  take_turn(game, "Boris", {"consent"});
  game.play_to_end();
  game.check_same_log();
}

TEST_CASE("a spectator has no part in the bidding, and cannot pass for a seat") {
  const Daemon daemon;
  Game game(daemon.url(), cast_of(2), "bidding = yes\nspectators = 2");
  const Player eve("Eve");
  for (const char* name : {"P2", "Germany"}) {
    check_fails(eve.tries({"join", daemon.url(), eve.folder(), "--watch", "--name", name}), 1,
                "is the name of a seat or a power");
  }
  const Player& wanda = game.admit(daemon.url(), "Wanda", {"--watch"});
  take_turn(game, "Anna");
  take_turn(game, "Boris");
  CHECK(wanda.status("role") == "spectator");
  CHECK(wanda.status("phase") == "S1");
}

TEST_CASE("a move leaves a removed player out of the sealed phase that they had finished") {
  const Daemon old_server;
  const Daemon new_server;
  Game game(old_server.url(), cast_of(3), "setup = none\nturns = 1");
  game.end_first_turn();
  take_turn(game, "Dana");
  resign(game, "Dana");
  game.agree("Anna", {"move", new_server.url()});
  CHECK(game["Anna"].status("waiting_for") == R"(["Anna","Boris"])");
  game.play_to_end();
}

TEST_CASE("a restored server does not wait for a player who has since been removed") {
  Daemon daemon;
  Game game(daemon.url(), each_for_themselves(3), take_turns());
  daemon.does({"backup", daemon.machine() / "old.backup"});
  resign(game, "Chen");
  daemon.restore(daemon.machine() / "old.backup");
  for (const char* name : {"Anna", "Boris", "Anna"}) {
    game[name].does({"fetch"});
  }
  take_turn(game, "Anna");
  CHECK(game["Boris"].status("waiting_for") == R"(["Boris"])");
}

TEST_CASE("an eliminated player's consent does not count for a teammate") {
  const Daemon daemon;
  const TempFolder folder;
  const Path rules =
      folder.file("teams.yaml", contents(source_folder() / "ini_examples/take-turns.yaml") +
                                    "sides: [{name: North, powers: [A, B]}, South]\n");
  const Game game(daemon.url(), {{"Anna", "A"}, {"Boris", "B"}, {"Chen", "South"}},
                  "rules = " + rules.string());
  take_turn(game, "Anna", {"done", "--eliminate", "Boris"});
  take_turn(game, "Boris", {"propose", "remove", "Anna", "--missing", "Anna"});
  take_turn(game, "Chen", {"consent"});
  CHECK(game["Anna"].status("role") == "active");
}

TEST_CASE("a spectator's coming does not restart the notice of a move") {
  Daemon old_server;
  Daemon new_server;
  const Game game(old_server.url(), cast_of(2), "setup = none\nspectators = 2");
  Player& anna = game["Anna"];
  anna.does({"propose", "move", new_server.url()});
  Player wanda("Wanda");
  old_server.restart_after(20);
  wanda.wait_days(20);
  anna.wait_days(20);
  wanda.does({"join", old_server.url(), wanda.folder(), "--watch"});
  check_lacks(anna.does({"fetch"}), "let the notice pass");
  CHECK(anna.status("spectators") == R"(["Wanda"])");
  old_server.restart_after(31);
  new_server.restart_after(31);
  anna.wait_days(31);
  check_has(anna.does({"fetch"}), "Boris let the notice pass");
}

TEST_CASE("a spectator follows a game to another server, and rebuilds their folder") {
  const Daemon old_server;
  const Daemon new_server;
  Game game(old_server.url(), each_for_themselves(1), take_turns("max_players = 2"));
  game.admit(old_server.url(), "Boris");
  const Player& wanda = game.admit(old_server.url(), "Wanda", {"--watch"});
  game["Anna"].does({"fetch"});
  take_turn(game, "Anna");
  take_turn(game, "Anna", {"propose", "move", new_server.url()});
  check_fails(wanda.tries({"consent"}), 1, "only an active player");
  take_turn(game, "Boris", {"consent"});
  game.admit(new_server.url(), "Xavier", {"--watch"});
  take_turn(game, "Boris");
  std::filesystem::remove_all(wanda.folder());
  wanda.does({"rebuild", wanda.folder(), game["Anna"].folder() / "outbox",
              game["Boris"].folder() / "outbox"});
  CHECK(own_game(new_server, wanda).at("role").string() == "spectator");
  game.check_same_log();
}

}  // namespace
}  // namespace mwif::test
