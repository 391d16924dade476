// A dice server that is put back to an old copy.

#include "common/journal/wire.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

Strings draw_from_pool(const Player& player, const std::string& step, int count,
                       const char* subject = "chits") {
  return from_json<Strings>(player
                                .json({"draw", step, "--for", subject, "--pool", "entry", "--count",
                                       std::to_string(count)})
                                .at("drawn"));
}

TEST_CASE("after a restore a game waits for each side, and is healed with its pools and orders") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(3), "setup = none\nturns = 1");
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  const Player& dana = game["Dana"];
  const Path backup = daemon.machine() / "backup";
  daemon.does({"backup", backup});
  dana.orders("choosing-tables: blitz\n");
  anna.does({"pool", "make", "entry", "--from", "a,b,c,d"});
  Strings chits = draw_from_pool(anna, "free", 2);
  game.begin_impulse();
  anna.does({"add", "Note, lodged before the crash"});
  const Json roll = anna.json({"roll", "free", "--for", "luck"});

  daemon.restore(backup);
  const Strings ask = {"ask", "choosing-tables", "--for", "Lodz", "--power", "CW"};
  const Run early = anna.tries(ask);
  check_fails(early, 75, "waits until a player of the Allies has run `mwif-pbem fetch`");
  check_has(early.err, "is now healed from your folder");
  check_has(daemon.log(), "It is an old copy");
  boris.does({"fetch"});
  CHECK(anna.json({"roll", "free", "--for", "luck"}).at("dice").text() == roll.at("dice").text());
  std::ranges::copy(draw_from_pool(anna, "free", 2, "more"), std::back_inserter(chits));
  std::ranges::sort(chits);
  CHECK(chits == Strings{"a", "b", "c", "d"});

  // Only Dana has her orders.
  check_fails(anna.tries(ask), 75, "once Dana has run `mwif-pbem fetch`");
  dana.does({"fetch"});
  CHECK(anna.json(ask).at("answer").string() == "blitz");

  // The server has Anna's lodged moves again.
  std::filesystem::remove_all(anna.folder());
  anna.does({"rebuild", anna.folder(), game.invitation("Boris")});
  check_has(anna.log(), "lodged before the crash");
  game.play_to_end();
  game.check_same_log();
  CHECK(boris.json({"audit"}).at("unchecked").text() == "[]");
  check_has(daemon.does({"check"}), "All is well");
}

TEST_CASE("a player who is behind cannot fork a restored game") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  const Path backup = daemon.machine() / "backup";
  daemon.does({"backup", backup});
  anna.back_up();
  const Json weather = anna.json({"roll", "weather"});
  boris.does({"fetch"});
  daemon.restore(backup);
  anna.restore();
  check_fails(anna.tries({"roll", "weather", "--dice", "2d10"}), 75, "a player of the Allies");
  check_fails(anna.tries({"dispute", "-m", "x"}), 75, "a player of the Allies");
  boris.does({"fetch"});

  // The entries that she had lodged with that roll are now nowhere.
  check_has(anna.does({"fetch"}), "propose rewind");
  CHECK(anna.json({"roll", "weather"}).at("dice").text() == weather.at("dice").text());
  check_fails(anna.tries({"done"}), 1, "are lost, here and on the dice server");
  game.agree("Anna", {"rewind", "W1"});
  game.end_first_turn();
  game.check_same_log();
}

TEST_CASE("a game waits no longer than its notice for a side that is gone") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nnotice_days = 5");
  daemon.does({"backup", daemon.machine() / "backup"});
  daemon.restore(daemon.machine() / "backup");
  daemon.restart_after(4);
  check_fails(game["Anna"].tries({"roll", "weather"}), 75, "a player of the Allies");
  daemon.restart_after(6);
  game["Anna"].does({"roll", "weather"});
}

TEST_CASE("a game that is younger than the backup comes back in the middle of a sealed phase") {
  Daemon daemon;
  const Path backup = daemon.machine() / "backup";
  daemon.does({"backup", backup});
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  anna.does({"pool", "make", "entry", "--from", "a,b,c"});
  game.end_first_turn();
  Strings chits = draw_from_pool(anna, "entry-markers", 2);
  anna.does({"add", "Note, under seal"});
  anna.does({"done"});
  game.deliver(anna);

  daemon.restore(backup);
  check_has(boris.tries({"fetch"}).err, "lacks this game");
  anna.does({"fetch"});
  chits.push_back(draw_from_pool(boris, "entry-markers", 1).at(0));
  std::ranges::sort(chits);
  CHECK(chits == Strings{"a", "b", "c"});
  boris.does({"done"});
  game.deliver(boris);
  check_has(boris.log(), "under seal");
  game.check_same_log();
  check_has(daemon.does({"check"}), "All is well");
}

TEST_CASE("a long journal is handed back in batches") {
  Daemon daemon;
  const Path backup = daemon.machine() / "backup";
  const Game game(daemon.url(), cast_of(2));
  daemon.does({"backup", backup});
  const Player& anna = game["Anna"];
  for (const char* phase : {"W1", "W3", "L1"}) {
    REQUIRE(anna.status("phase") == phase);
    for (std::size_t count = 0; count < (wire::most_handed_back / 3) + 1; ++count) {
      anna.orders(count % 2 == 0 ? "choosing-tables: blitz\n" : "choosing-tables: assault\n");
    }
    anna.does({"orders", "clear"});
    anna.does({"add", "Note, made final"});
    anna.does({"roll", phase == std::string("W1") ? "weather" : "free", "--for",
               phase == std::string("W1") ? "" : "luck"});
    anna.does(phase == std::string("W3") ? Strings{"done", "--choose", "land"} : Strings{"done"});
  }
  daemon.restore(backup);
  anna.does({"fetch"});
  game["Boris"].does({"fetch"});
  CHECK(game["Boris"].status("serial") == anna.status("serial"));
  const std::string draft = anna.log();
  std::filesystem::remove_all(anna.folder());
  anna.does({"rebuild", anna.folder(), game.invitation("Boris")});
  CHECK(anna.log() == draft);
}

}  // namespace
}  // namespace mwif::test
