#include "tests/support/world.h"

namespace mwif::test {
namespace {

std::string answer_to(const Player& asker, Strings arguments) {
  arguments.insert(arguments.begin(), "ask");
  return asker.json(arguments).at("answer").string();
}

struct Defence {
  Defence() { boris.does({"orders", "set", source_folder() / "ini_examples/orders-allies.yaml"}); }

  Daemon daemon;
  Game game{daemon.url(), cast_of(2), with_example_units()};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(Defence,
                  "a land impulse with air combat and a table choice and losses is one email") {
  game.begin_impulse();
  anna.does({"add", "ULMv, P1, Guderian, H2010, H2011", "LAtA, Germany, Lodz, 3, 2"});
  CHECK(answer_to(anna, {"ground-support", "--for", "Lodz", "--set", "odds=4:1", "--set",
                         "terrain=clear", "--options",
                         "U310 type=LND strength=2 cost=2, U311 FTR strength=4 cost=3"}) == "U310");
  check_fails(anna.tries({"undo"}), 1, "cannot undo past ask 8 (Ground support, H2012)");
  anna.does({"add", "UAup, Poland, U310, Warsaw, Lodz, No, 4, 3"});
  anna.does({"roll", "11.7.7/X.2.3", "--for", "Lodz"});
  anna.does({"roll", "11.7.7/X.2.5", "--for", "Lodz"});
  CHECK(answer_to(anna, {"11.7.7/X.2.6", "--for", "Lodz", "--set", "result=DX", "--options",
                         "U310=2"}) == "U310");
  CHECK(answer_to(anna, {"11.7.7/X.2.8", "--for", "Lodz", "--set", "air-odds=-5"}) == "abort");
  CHECK(answer_to(anna, {"choosing-tables", "--for", "Lodz", "--set", "odds=4:1"}) == "blitz");
  // An ask is one-shot, however it is spelt and whatever is stated the second time.
  check_has(anna.does({"ask", "11.7.9.1", "--for", "h2012", "--set", "odds=1:1"}),
            "blitz (ask 13, by Boris's orders). This ask was already made");
  anna.does({"roll", "land-combat", "--for", "Lodz"});
  CHECK(answer_to(anna, {"choosing-losses", "--for", "Lodz", "--options",
                         "Lodz Army=3 type=INF strength=4, Modlin Army hq cost=2 strength=1"}) ==
        "U301");
  anna.does({"add", "LCUX, Poland, U301, Lodz, Force pool"});
  anna.does({"done"});
  anna.does({"roll", "12", "--set", "needs=0"});

  const std::vector<Path> emails = anna.new_emails();
  REQUIRE(emails.size() == 1);
  const std::string digest = boris.does({"receive", emails.front()});
  check_has(digest,
            "Ask #13: Anna, step 11.7.9.1 Choosing tables, H2012, stating odds=4:1: Boris's orders "
            "answer blitz.\n"
            "    For you: your rule 2 (line 12, \"save the army\") answered, if odds is at least "
            "4:1: blitz\n"
            "    For you: your rules test what was not stated: terrain\n");
  check_has(digest, "only if it did not arise: Ignore notional unit\n");
  check_lacks(digest, "it belongs to step");
  check_lacks(anna.does({"log"}), "save the army");
  check_has(boris.log(), ", P1, 13, 11.7.9.1, H2012, 1, odds=4:1, , blitz, Allies\n");
  check_has(anna.does({"verify", daemon.dice_email(13, 1)}), "Signed: Ask #13");
  game.check_same_log();
}

TEST_CASE_FIXTURE(Defence, "fishing shows and a bad ask is refused before it is sent") {
  game.begin_impulse();
  const std::string serial = anna.status("serial");
  check_fails(anna.tries({"ask", "choosing-tables", "--set", "ods=3"}), 1, "Did you mean odds?");
  check_fails(anna.tries({"ask", "choosing-tables", "--set", "odds=good"}), 1,
              "odds must be a number");
  check_fails(anna.tries({"ask", "choosing-tables", "--set", "turn=9"}), 1,
              "there is no fact \"turn\"");
  check_fails(anna.tries({"ask", "choosing-tables", "--power", "Italy"}), 1,
              "on the asker's own side");
  check_fails(anna.tries({"ask", "choosing-losses"}), 1, "needs its options");
  check_fails(anna.tries({"ask", "choosing-losses", "--options", "U1, u01"}), 1, "stands twice");
  check_fails(anna.tries({"ask", "land-combat"}), 1, "has no question");
  check_fails(anna.tries({"ask", "forced-air-rebase", "--options", "H1"}), 1,
              "could be step 11.2.2 or 11.7.9.6");
  check_fails(anna.tries({"ask", "10.3.3"}), 1, "is not due");
  check_fails(boris.tries({"ask", "choosing-tables"}), 1, "Anna is due");
  CHECK(anna.status("serial") == serial);

  anna.does({"ask", "choosing-tables", "--for", "H1", "--set", "odds=3:1"});
  anna.does({"ask", "choosing-tables", "--for", "H1", "--round", "2", "--set", "odds=4:1"});
  check_has(boris.does({"receive", game.end_impulse("Anna")}),
            "Flagged: ask #8 (Choosing tables, H1) was for the same step and a like subject, and "
            "gave assault");
}

TEST_CASE_FIXTURE(Defence,
                  "the owner sees an ask after the dice or with less than the whole truth") {
  game.begin_impulse();
  for (const auto& [unit, base] : {std::pair("unit=U1", "H1"), std::pair("unit=U2", "H2")}) {
    CHECK(answer_to(anna, {"11.2.2", "--for", "H9", "--set", unit, "--options", base}) == base);
  }
  check_fails(anna.tries({"roll", "land-combat", "--secret=me"}), 1, "cannot be secret");
  check_fails(anna.tries({"ask", "choosing-losses", "--options", "U1 cots=1"}), 1,
              "Did you mean cost?");
  anna.does({"roll", "land-combat", "--for", "H40"});
  anna.does({"ask", "choosing-tables", "--for", "H40", "--options", "Blitz"});
  CHECK(answer_to(anna, {"choosing-losses", "--for", "H40", "--set", "hex=Paris", "--options",
                         "U1 HQ cost=1 strength=2, U2 type=none cost=3 strength=none"}) == "U2");
  const std::string digest = boris.does({"receive", game.end_impulse("Anna")});
  check_lacks(digest, "for the same step");
  check_has(
      digest,
      "Flagged: it belongs before roll #10 (Land combat, H40), but was made after that was seen");
  check_has(digest, "For you: you were offered only blitz");
  check_has(digest, "For you: that rule goes by what some options lack: strength, type");
}

TEST_CASE_FIXTURE(Defence,
                  "orders count from the next phase that has no event and survive a lost folder") {
  boris.back_up();
  game.begin_impulse();
  boris.orders("Choosing tables: assault");
  CHECK(answer_to(anna, {"choosing-tables", "--for", "H1", "--set", "odds=9"}) == "assault");
  boris.orders("Choosing tables: blitz");
  check_has(boris.does({"orders"}), "count from the next phase");
  CHECK(answer_to(anna, {"choosing-tables", "--for", "H2"}) == "assault");
  const Path email = game.end_impulse("Anna");

  boris.restore();
  boris.does({"receive", email});
  check_fails(boris.tries({"orders", "show"}), 75, "Run `mwif-pbem fetch`");
  boris.does({"fetch"});
  check_has(boris.does({"log", "--code", "Ask"}), "answered, always: assault");
  const Json shown = boris.json({"orders", "show"});
  CHECK(shown.at("in_force").boolean());
  CHECK(shown.at("questions").items().size() == 29);
  check_has(boris.does({"orders", "show", "choosing tables"}),
            "  answer:  assault or blitz\n  facts:   odds, terrain, strength, modifier\n  rule 1:  "
            "always: blitz\n");
  check_has(boris.does({"orders", "clear"}), "the defaults answer");
}

TEST_CASE_FIXTURE(Defence, "orders are rehearsed and a bad file is refused with nothing sent") {
  const std::string before = boris.snapshot();
  check_has(boris.does({"orders", "try", "choosing-tables", "--set", "odds=5:1"}),
            "Choosing tables: blitz\nBy your rule 2 (line 12, \"save the army\")");
  CHECK(boris.json({"orders", "try", "4.1", "--set", "turn=May/Jun 1940"}).at("answer").string() ==
        "yes");
  check_has(boris.does({"orders", "try", "4.1"}), "No rule of yours holds");
  CHECK(boris.json({"orders", "try", "9.4/X.1.1", "--for", "Paris", "--options", "U1"})
            .at("answer")
            .string() == "U1");
  const Path draft = boris.machine().file("new.yaml", "Choosing losses: dearest");
  CHECK(boris.json({"orders", "try", "choosing losses", "--file", draft, "--options", "U1=1, U2=2"})
            .at("answer")
            .string() == "U2");
  check_fails(
      boris.tries({"orders", "set", boris.machine().file("bad.yaml", "\nChoosing tables: run")}), 1,
      "bad.yaml:2:");
  CHECK(boris.snapshot() == before);
}

TEST_CASE_FIXTURE(Defence, "an order for an attacked minor saves the email of W2") {
  anna.does({"roll", "weather"});
  CHECK(answer_to(anna, {"set-up-a-minor", "--for", "Denmark"}) ==
        "all land units in Copenhagen, all ships in Frederikshavn");
  CHECK(answer_to(anna, {"set-up-a-minor", "--for", "Poland"}) == "nothing");
  anna.does({"done"});
  CHECK(anna.status("phase") == "W3");
}

TEST_CASE("an ask goes to the player whose power is concerned") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3));
  const Player& anna = game["Anna"];
  game["Dana"].orders("Choosing tables: blitz");
  game.begin_impulse();
  check_fails(anna.tries({"ask", "choosing-tables", "--for", "H1"}), 1,
              "Boris and Dana each have their own orders");
  check_fails(anna.tries({"ask", "choosing-tables", "--for", "H1", "--power", "Poland"}), 1,
              "name the power that controls it");
  CHECK(answer_to(anna, {"choosing-tables", "--for", "H1", "--power", "cw"}) == "blitz");
  check_has(anna.does({"ask", "choosing-tables", "--for", "H1", "--power", "USSR"}),
            "assault (ask 10, the default, since Boris has no orders in force)");
  const Path email = game.end_impulse("Anna");
  check_lacks(game["Boris"].does({"receive", email}), "your rule");
  check_has(game["Dana"].does({"receive", email}), "your rule 1");
}

TEST_CASE("orders call the initiative reroll and decide who goes first") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.reach_production();
  for (Player* player : {&anna, &boris}) {
    player->orders("Calling a reroll: yes\nWho goes first: second");
    player->does({"done"});
    game.deliver(*player);
  }
  check_has(boris.does({"roll", "4", "--set", "axis=0", "--set", "allies=0", "--set", "reroll=1"}),
            "'s orders: yes");
  CHECK(boris.status("next") == R"([["roll","4a","--set","axis=0","--set","allies=0"]])");
  // With ten between the modifiers the dice cannot matter.
  check_has(boris.does({"roll", "4a", "--set", "axis=5", "--set", "allies=-5"}),
            "Initiative: Axis. First to move: Allies.");
  game.deliver(boris);
  CHECK(anna.status("phasing") == "Allies");
  game.check_same_log();
}

TEST_CASE_FIXTURE(Defence, "combat makes each ask and roll in order and nothing is typed twice") {
  game.begin_impulse();
  anna.does({"add", "LAtA, Germany, Lodz, 3, 2"});
  check_fails(anna.tries({"combat", "Lodz"}), 1, "needs a terminal");
  const std::string plane = "U310 type=LND strength=2 cost=2";
  const Strings first = {"",
                         plane,
                         "four",
                         "4:1",
                         "clear",
                         "8",  // the kind; ground support
                         "",
                         "",
                         "",
                         "y",
                         "U310",
                         "5",  // planes fly; no CAP; none more; air combat; line-up
                         "",
                         "",
                         "",
                         "U310",
                         "DX",  // their roll; no result; ours; its result
                         "add ACDX, Poland, U310, Lodz, Force pool",
                         "quit"};
  check_has(anna.on_terminal({"combat", "Lodz"}, join(first, "\n") + "\n"),
            "Stopped. The same command goes on");
  const Strings second = {"",
                          "n",
                          "",  // the kind; nobody left to stay; no more rounds
                          "",
                          "",
                          "n",
                          "",
                          "",  // no anti-air, bombardment or landing; no notional
                          "y",
                          "",
                          "2",
                          "",
                          "2d10",
                          "",  // the table; no fractional odds; the attack
                          "U301 INF cost=3 strength=4, U302 CAV cost=2 strength=3",
                          "",
                          "",
                          "",
                          ""};
  const std::string shown = anna.on_terminal({"combat", "Lodz"}, join(second, "\n") + "\n");
  check_has(shown, "That is the whole combat");
  check_lacks(shown, "terrain (");
  Strings steps;
  const Json log = anna.json({"log", "--from", "19"});
  for (const Json& line : log.at("lines").items()) {
    const auto fields = from_json<Strings>(line.at("fields"));
    steps.push_back(line.at("rolls").items().empty() ? line.at("code").string()
                                                     : fields[2] + " " + fields[5]);
  }
  CHECK(steps ==
        Strings{"11.7.7 odds=4:1, strength=8, terrain=clear", "11.7.7/X.2.2 enemy-fighters=5",
                "11.7.7/X.2.3 ", "11.7.7/X.2.5 ", "11.7.7/X.2.6 result=DX", "ACDX",
                "11.7.9.1 modifier=2, odds=4:1, strength=8, terrain=clear",
                "11.7.9.2 modifier=2, odds=4:1, table=blitz", "11.7.9.3 count=1, table=blitz"});
  check_has(anna.log(), "result=DX, " + plane + ", U310, Allies\n");
}

TEST_CASE_FIXTURE(Defence, "on a terminal done offers a review of the orders") {
  anna.orders("Choosing tables: blitz");
  game.begin_impulse();
  anna.does({"add", "Note, moves"});
  check_has(anna.on_terminal({"done"}, "y\nn\n"), "Choosing tables: always: blitz");
  CHECK(anna.status("phase") == "L1");
  check_has(anna.on_terminal({"done"}, "\n"), "Your L1 Land action is done");
}

TEST_CASE("sealed bids deal the powers before set-up") {
  const Daemon daemon;
  const Game game(daemon.url(), {{"Anna", ""}, {"Boris", ""}, {"Chen", ""}},
                  "bidding = Germany, Italy | Japan | Allies\nsimultaneous = in-turn");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Player& chen = game["Chen"];
  check_has(chen.does({"status"}), "germany is your bid for Germany and Italy");
  check_fails(anna.tries({"done", "--set", "axis=1"}), 1, "takes no number \"axis\"");
  check_fails(anna.tries({"done", "--for-side"}), 1, "each player bids for themselves");
  chen.does({"done", "--set", "Italy=737", "--set", "allies=3"});
  anna.does({"done", "--set", "allies=4", "--set", "Germany=9"});
  for (Player* player : {&chen, &anna}) {
    game.deliver(*player);
  }
  boris.does({"fetch"});
  check_lacks(boris.does({"log"}), "737");
  check_has(boris.does({"done"}),
            "B1: Anna plays China, Commonwealth, France, USA and USSR, for a bid of 4. Boris plays "
            "Japan, for a "
            "bid of 0. Chen plays Germany and Italy, for a bid of 737.");
  game.deliver(boris);
  CHECK(anna.status("waiting_for") == R"(["Chen"])");
  check_has(anna.log(), ", Bid, 1, P3, 737\n");
  check_has(anna.log(), ", ARBi, 1, P3, 737, Italy\n");
  check_lacks(anna.log(), "ARDi");
  chen.does({"add", "Plac, Italy, U1, Rome"});
  chen.does({"done"});
  game.deliver(chen);
  game.check_same_log();
  check_has(anna.does({"audit"}), "Nothing false was found");
}

}  // namespace
}  // namespace mwif::test
