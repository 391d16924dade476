// Putting mistakes right, and trying to gain by that.

#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/reopenings.h"
#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

constexpr const char* one_short_turn = "setup = none\nturns = 1";

std::string refusal_of_change(const Player& player, Kind kind, Body body) {
  const DishonestClient cheat(player);
  wire::Submission submission;
  submission.request.document = {.game = cheat.folder().terms().id(),
                                 .seat = cheat.folder().seat(),
                                 .kind = kind,
                                 .seen = cheat.folder().state().head,
                                 .body = std::move(body)};
  return refusal_in(cheat.post(cheat.signed_again(submission)));
}

void check_ends_well(const Game& game) {
  game.play_to_end();
  game.check_same_log();
  for (const auto& player : game.players()) {
    CHECK(player->json({"audit"}).at("faults").items().empty());
  }
}

TEST_CASE_FIXTURE(InProcess, "reopening an unsent phase costs no email, and buys no dice") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), one_short_turn);
  Player& anna = game["Anna"];
  game.begin_impulse();
  anna.does({"add", "Note, all in"});
  const std::string dice =
      anna.json({"roll", "land-combat", "--for", "Lodz", "--dice", "9d100"}).at("dice").text();
  anna.does({"add", "Note, too soon"});
  const Serial done = anna.json({"done"}).at("serial").integer();
  game["Boris"].does({"fetch"});
  check_has(refusal_of_change(game["Boris"], Kind::reopen, {.about = done}), "cannot be reopened");

  check_has(anna.does({"reopen"}), "Anna reopens");
  CHECK(anna.status("phase") == "L1");
  CHECK(anna.json({"roll", "land-combat", "--for", "Lodz"}).at("dice").text() == dice);
  check_has(anna.does({"undo"}), "too soon");
  CHECK(anna.tries({"undo"}).code == 1);
  game.hand_over("Anna");
  check_fails(anna.tries({"reopen"}), 1, "cannot be reopened");
  check_has(refusal_of_change(anna, Kind::reopen, {.about = done}), "cannot be reopened");
  CHECK(game.deliver(anna).size() == 1);
  check_lacks(game["Boris"].log(), "too soon");
  check_has(game["Boris"].does({"log", "--rewound"}), "too soon");
  check_ends_well(game);
}

TEST_CASE_FIXTURE(InProcess, "a sent phase is reopened until someone acts, and then by consent") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), one_short_turn);
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const std::string weather = anna.json({"roll", "weather"}).at("serial").text();
  anna.does({"done", "--choose", "reserves"});
  game.deliver(anna);
  anna.does({"reopen"});
  CHECK(game.deliver(anna).size() == 1);
  CHECK(boris.status("phase") == "W1");
  anna.does({"done", "--choose", "reserves"});
  game.deliver(anna);
  boris.does({"done"});
  game.deliver(boris);
  check_fails(anna.tries({"reopen"}), 1, "propose rewind --keep-dice");

  // A phase whose ledger has forgotten its rolls.
  Reopening forged = reopenings::own(DishonestClient(anna).folder()).back();
  forged.phase.ledger = {};
  anna.does({"propose", "rewind", "--keep-dice"});
  Proposal proposal = DishonestClient(anna).folder().state().proposal.value().proposal;
  anna.does({"propose", "--withdraw"});
  game.deliver(anna);
  check_has(refusal_of_change(boris, Kind::propose, {.proposal = proposal}),
            "only whoever finished");
  proposal.rewind.value().reopens = encode(forged);
  check_has(refusal_of_change(anna, Kind::propose, {.proposal = proposal}),
            "has not passed through");

  game.agree("Anna", {"rewind", "--keep-dice"});
  CHECK(anna.status("phase") == "W1");
  CHECK(anna.json({"roll", "weather"}).at("serial").text() == weather);
  check_ends_well(game);
}

TEST_CASE_FIXTURE(InProcess,
                  "sealed moves are reopened, but not once they have opened the others'") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 2");
  Player& anna = game["Anna"];
  game.reach_production();
  anna.does({"draw", "building-units", "--from", "A,B,C"});
  anna.does({"done"});
  game.deliver(anna);
  game["Boris"].does({"add", "Note, kept"});
  anna.does({"reopen"});
  anna.does({"done", "-m", "second thoughts"});
  game.deliver(anna);
  game["Boris"].does({"done"});
  check_fails(game["Boris"].tries({"reopen"}), 1, "cannot be reopened");
  game.deliver(game["Boris"]);
  check_has(game["Boris"].log(), "second thoughts");
  check_has(anna.log(), "kept");
  check_ends_well(game);
}

TEST_CASE_FIXTURE(InProcess, "a void roll stays on record, and buys no new dice") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), one_short_turn);
  Player& anna = game["Anna"];
  const std::string weather = anna.json({"roll", "weather"}).at("serial").text();
  check_fails(anna.tries({"void", weather, "-m", "rain"}), 1, "the game has acted on it");
  anna.does({"done"});
  anna.does({"done", "--choose", "land"});
  const std::string roll = anna.json({"roll", "land-combat", "--for", "H2021"}).at("serial").text();
  check_fails(anna.tries({"void", weather, "-m", "rain"}), 1, "no roll that could be marked");
  anna.does({"void", roll, "-m", "I meant H2012, sorry"});
  CHECK(anna.json({"roll", "land-combat", "--for", "h 2021"}).at("serial").text() == roll);
  anna.does({"roll", "land-combat", "--for", "H2021 again"});
  game.hand_over("Anna");
  game.deliver(anna);
  const std::string flagged = game["Boris"].does({"log", "--flagged"});
  check_has(flagged, "marked it as void: I meant H2012, sorry");
  check_has(flagged, "roll #" + roll + " (Land combat, H2021) was for the same step");

  // Nobody voids another player's roll.
  game.begin_reply();
  game.deliver(game["Boris"]);
  const DishonestClient boris(game["Boris"]);
  Packet packet = draft::whole(boris.folder());
  packet.items.push_back({.entry = "Void, " + roll + ", too good"});
  check_fails(anna.tries({"receive", boris.send(boris.finish(packet))}), 3,
              "no roll that could be marked");
}

TEST_CASE_FIXTURE(InProcess, "a skip takes the game on with a save, and hides no roll") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 3");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  anna.does({"roll", "weather"});
  check_fails(anna.tries({"propose", "skip", "--turn", "2"}), 1, "that a skip would hide");
  anna.does({"done"});
  check_fails(anna.tries({"propose", "skip", "--turn", "1"}), 1, "has already reached");
  check_fails(anna.tries({"propose", "skip", "--turn", "2", "--first", "Swiss"}), 1, "is no side");
  game.agree("Anna", {"skip", "--turn", "Jan/Feb 1940", "--impulse", "3", "--first", "allies",
                      "--attach", anna.machine().file("club night.sav", "the board")});
  CHECK(boris.status("date") == "Jan/Feb 1940");
  CHECK(boris.status("impulse") == "3");
  CHECK(contents(boris.status("save")) == "the board");
  boris.does({"roll", "weather"});
  check_ends_well(game);
}

}  // namespace
}  // namespace mwif::test
