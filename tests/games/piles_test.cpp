#include "tests/support/world.h"

namespace mwif::test {
namespace {

Strings drawn(const Player& player, Strings words) {
  words.insert(words.begin(), "draw");
  return from_json<Strings>(player.json(words).at("drawn"));
}

Strings faces_seen(const Player& player) {
  Strings faces;
  const Json pools = player.json({"pool"});
  for (const Json& chit : pools.at("pools").items().at(0).at("held").items()) {
    faces.push_back(chit.at("chit").text());
  }
  return faces;
}

TEST_CASE_FIXTURE(InProcess,
                  "cards are shown, discarded, taken and shuffled back, and the audit follows") {
  const Daemon daemon;
  const Game game(daemon.url(), each_for_themselves(2),
                  with_rules("ini_examples/cards.yaml") + "turns = 4\ncodes = " +
                      (source_folder() / "ini_examples/cards-codes.yaml").string());
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const auto finish = [&](Player& player) {
    player.does({"done"});
    game.deliver(player);
  };
  anna.does({"pool", "make", "deck", "--from", "Ambush,Bribe,Forced march,Siege,Spy"});
  const Strings hers = drawn(anna, {"deal", "--pool", "deck", "--count", "4"});
  finish(anna);
  const Strings his = drawn(boris, {"deal", "--pool", "deck"});
  finish(boris);

  check_fails(anna.tries({"add", "Play, P1, " + hers[0] + ", Rome"}), 1,
              "has laid no such card down");
  check_fails(anna.tries({"pool", "discard", "deck", his[0]}), 1, "you hold no chit");
  check_fails(anna.tries({"pool", "shuffle", "deck"}), 1, "has no discards");
  check_fails(anna.tries({"disclose", "6.1"}), 1, "you hold no chit 6.1");
  anna.does({"pool", "discard", "deck", lower(hers[0])});
  check_fails(anna.tries({"add", "--secret=me", "Play, P1, " + hers[0] + ", Rome"}), 1,
              "cannot be secret");
  anna.does({"add", "Play, P1, " + hers[0] + ", Rome"});
  anna.does({"pool", "remove", "deck", "4.2"});
  check_has(anna.does({"disclose", "4.3"}), "discloses chit #4.3: " + hers[2]);
  check_fails(anna.tries({"disclose", "4.3"}), 1, "already shown");
  check_has(anna.tries({"disclose", "4"}).err, "that shows every chit of the draw #4");
  anna.does({"undo"});
  check_fails(anna.tries({"draw", "spy", "--pool", "deck", "--held-by", "Boris", "--count", "2"}),
              1, "cannot draw 2 from a hand of 1");
  CHECK(drawn(anna, {"spy", "--pool", "deck", "--held-by", "Boris"}) == his);
  anna.does({"roll", "battle", "--for", "Rome"});
  finish(anna);

  CHECK(faces_seen(boris) == Strings{encode(hers[2]), "null", "null"});
  check_has(boris.does({"pool"}), "  Discards: " + hers[0] + "\n  Out of play: " + hers[1]);
  check_has(boris.does({"log"}), "Anna plays " + hers[0] + " on Rome");
  check_fails(boris.tries({"draw", "spy", "--pool", "deck", "--held-by", "me"}), 1,
              "Boris holds no chit");
  boris.does({"pool", "shuffle", "deck"});
  CHECK(drawn(boris, {"refill", "--pool", "deck"}) == Strings{hers[0]});
  finish(boris);
  CHECK(boris.json({"log", "--flagged"}).at("lines").items().empty());

  // After a rewind the server works the pool out again, from the draws alone.
  anna.does({"pool", "return", "deck", his[0]});
  finish(anna);
  boris.does({"propose", "rewind", "--event", "7"});
  anna.does({"fetch"});
  anna.does({"consent"});
  boris.does({"fetch"});
  game.play_to_end();
  game.check_same_log();
  const std::string audit = boris.does({"audit"});
  check_has(audit, "Nothing false was found");
  CHECK(!has_text(audit, "covered"));
}

TEST_CASE_FIXTURE(InProcess, "entry chits lie in named piles, with totals for their holder") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  anna.does({"pool", "make", "entry", "--from", "3,3,3,3,3"});
  anna.does(
      {"draw", "free", "--for", "Japan", "--pool", "entry", "--count", "3", "--to", "Japan entry"});
  anna.does({"draw", "free", "--for", "Europe", "--pool", "entry", "--to", "europe-entry"});
  check_fails(anna.tries({"pool", "move", "entry", "3", "--to", "tension"}), 1,
              "could be 4.1 in japan-entry");
  check_fails(anna.tries({"draw", "free", "--for", "x", "--from", "a", "--to", "b"}), 2,
              "go with --pool");
  anna.does({"pool", "move", "entry", "5.1", "--to", "japan-tension"});
  anna.does({"draw", "free", "--for", "embargo", "--pool", "entry", "--held-by", "me", "--held-in",
             "japan-entry", "--to", "japan-tension"});
  check_has(anna.does({"pool"}), "Anna holds 2 in japan-tension: 3 (#5.1), 3 (#7.1). Total: 6");
  game.end_first_turn();
  const std::string seen = game["Boris"].does({"pool"});
  check_has(seen, "Anna holds 2 in japan-tension: ? (#5.1), ? (#7.1)\n");
  check_has(seen, "Anna holds 2 in japan-entry: ");
  check_fails(anna.tries({"draw", "entry-markers", "--pool", "entry", "--held-by", "me"}), 1,
              "in a simultaneous phase");
  anna.does({"draw", "entry-markers", "--pool", "entry", "--to", "europe-entry"});
  game.play_to_end();
  check_has(game["Boris"].does({"pool"}), "Anna holds 1 in europe-entry");
  check_has(game["Boris"].does({"audit"}), "Nothing false was found");
}

TEST_CASE_FIXTURE(InProcess, "a force pool is remembered, also through sealed production") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), with_example_units() + "\nturns = 2");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  check_has(boris.does({"pool"}), "germany-arm, a force pool: U250 5th Panzer");
  anna.does({"pool", "make", "German INF", "--open", "--from", "1st,2nd,2nd,3rd"});
  check_fails(anna.tries({"pool", "make", "german-inf", "--from", "a"}), 1,
              "there is already a pool");
  check_fails(anna.tries({"pool", "remove", "german-inf", "4th"}), 1, "has no \"4th\"");
  check_fails(anna.tries({"pool", "show", "german-inf", "1st"}), 1, "it lies open");
  anna.does({"pool", "remove", "germany-arm", "5th panzer"});
  check_has(anna.does({"pool"}), "germany-arm, a force pool: empty");
  anna.does({"undo"});
  anna.does({"pool", "remove", "german-inf", "3rd"});
  game.reach_production();

  const Strings build = {"building-units", "--pool", "german-inf", "--count", "2"};
  check_fails(anna.tries({"draw", "building-units", "--pool", "german-inf", "--secret=me"}), 1,
              "drawn from openly");
  Strings all = drawn(anna, build);
  CHECK(drawn(anna, build) == all);
  check_fails(anna.tries({"draw", "building-units", "--pool", "german-inf", "--count", "2",
                          "--round", "2"}),
              1, "cannot draw 2 from the force pool german-inf, which has 1");
  all.push_back(drawn(anna, {"building-units", "--pool", "german-inf", "--round", "2"}).at(0));
  std::ranges::sort(all);
  CHECK(all == Strings{"1st", "2nd", "2nd"});
  CHECK(drawn(anna, {"building-units", "--pool", "germany-arm"}) == Strings{"U250 5th Panzer"});
  anna.does({"pool", "add", "german-inf", "--from", "4th"});
  for (Player* player : {&anna, &boris}) {
    player->does({"done"});
    game.deliver(*player);
  }
  check_has(boris.does({"pool"}),
            "german-inf, a force pool: 4th\ngermany-arm, a force pool: empty");
  CHECK(boris.json({"log", "--flagged"}).at("lines").items().empty());
  game.check_same_log();
}

TEST_CASE_FIXTURE(InProcess, "the units grow during play, and asks take their traits") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), with_example_units());
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.begin_impulse();
  const Path grown = anna.machine().file("more.csv",
                                         "Strength;Notes;Name;Unit;Cost;Type;Hex;Owner;Side\n"
                                         "8;promoted;Guderian;U199;8;HQ-A;Berlin;Germany\n"
                                         "1;;Lodz Army;U301;3;INF;Lodz;Poland\n"
                                         "2;;Rydz;U303;5;HQ I;Krakow;Poland;Allies\n"
                                         "6-4;;6th Panzer;U251;6;ARM;Force pool;Germany\n"
                                         "H2212;Krakow\n");
  const Run added = anna.tries({"units", grown});
  check_has(added.err,
            "U301 has the strength \"4\", which only the Allies can change. The row is left out.");
  check_has(added.err, "the strength \"6-4\" is not used");
  anna.does({"undo"});
  check_fails(anna.tries({"add", "Move, Germany, 6th Panzer, Force pool, Berlin"}), 1,
              "is not a unit");
  CHECK(anna.json({"units", grown}).at("entries").items().size() == 4);
  check_has(anna.does({"units", grown}), "adds nothing");
  check_has(anna.does({"add", "Move, Germany, Guderian, H2010, Krakow"}), "U199, H2010, H2212");
  anna.does({"ask", "choosing-losses", "--for", "Krakow", "--set", "count=1", "--options",
             "Rydz, Lodz Army strength=2"});
  boris.does({"receive", game.end_impulse("Anna")});

  check_has(boris.log(), "U303 type=HQ-I cost=5 strength=2; U301 strength=2 type=INF cost=3");
  check_has(boris.does({"board", "--place", "Krakow"}),
            "U199 (Guderian)  H2212 (Krakow), type=HQ-A, cost=8, strength=8");
  CHECK(boris.json({"board", "--unit", "rydz"}).at("units").items().at(0).at("cost").string() ==
        "5");
  check_has(boris.does({"pool"}), "germany-arm, a force pool: U250 5th Panzer; U251 6th Panzer");
  CHECK(boris.json({"log", "--flagged"}).at("lines").items().empty());
  game.check_same_log();
}

}  // namespace
}  // namespace mwif::test
