#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/link/signed_requests.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/dishonest_server.h"

namespace mwif::test {
namespace {

/// Anna holds 4.1 and 4.2, Boris 6.1 and 6.2, and it is her first action.
struct Cards : InProcess {
  Cards() {
    anna.does({"pool", "make", "deck", "--from", "Ambush,Bribe,Siege,Spy"});
    hers = from_json<Strings>(
        anna.json({"draw", "deal", "--pool", "deck", "--count", "2"}).at("drawn"));
    anna.does({"done"});
    game.deliver(anna);
    his = from_json<Strings>(
        boris.json({"draw", "deal", "--pool", "deck", "--count", "2"}).at("drawn"));
    boris.does({"done"});
    game.deliver(boris);
  }

  /// Anna's request to lay a card down, which her tool has not looked at.
  [[nodiscard]] wire::Submission discard(const std::string& number, const std::string& face) const {
    const DishonestClient cheat(anna);
    wire::Submission submission = requests::thrown(
        cheat.folder(), Kind::pool,
        {.step = "discard", .round = 1, .from = {"4.1"}, .pool = "deck", .faces = {hers[0]}}, {});
    submission.request.document.body.purpose->from = {number};
    submission.request.document.body.purpose->faces = {face};
    return cheat.signed_again(submission);
  }

  [[nodiscard]] std::string refusal_of(const wire::Submission& submission) const {
    return refusal_in(DishonestClient(anna).post(submission));
  }

  DishonestServer server;
  Game game{server.url(), each_for_themselves(2),
            with_rules("ini_examples/cards.yaml") + "turns = 3\ncodes = " +
                (source_folder() / "ini_examples/cards-codes.yaml").string()};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Strings hers;
  Strings his;
};

TEST_CASE_FIXTURE(Cards, "a card that one does not hold is refused by the server") {
  check_has(refusal_of(discard("4.1", his[0])), "the chit #4.1 that the player holds is not");
  check_has(refusal_of(discard("6.1", his[0])), "holds no chit \"6.1\"");
  check_has(refusal_of(discard("4.1", "Joker")), "cannot be \"Joker\", by what everyone has seen");
  // The refusal tells her nothing of whether the guess at his card was right.
  CHECK(refusal_of(discard("6.1", his[0])) == refusal_of(discard("6.1", his[1])));
}

TEST_CASE_FIXTURE(Cards, "playing a card that one does not hold is caught on receipt") {
  anna.does({"pool", "discard", "deck", hers[0]});
  anna.does({"pool", "show", "deck", hers[1]});
  anna.does({"add", "Play, P1, " + hers[0] + ", Rome"});
  anna.does({"roll", "battle", "--for", "Rome"});
  const DishonestClient cheat(anna);
  Packet packet = draft::whole(cheat.folder());
  std::string cause = "its player has laid no such card down";
  SUBCASE("another's card") { packet.items.push_back({.entry = "Play, P1, " + his[0] + ", Rome"}); }
  SUBCASE("one twice") { packet.items.push_back({.entry = "Play, P1, " + hers[0] + ", Oslo"}); }
  SUBCASE("one that is only shown") {
    packet.items.push_back({.entry = "Play, P1, " + hers[1] + ", Oslo"});
  }
  SUBCASE("a discard of another face") {
    packet.items.front().entry = "Pool, P1, 8, discard, deck, 4.1: " + his[0];
    cause = "the log misreports pool #8";
  }
  SUBCASE("a discard that the server never saw") {
    packet.items.push_back({.entry = "Pool, P1, 8, discard, deck, 4.2: " + his[0]});
    cause = "is written by the tool";
  }
  check_fails(boris.tries({"receive", cheat.send(cheat.finish(packet))}), 3, cause);
}

TEST_CASE_FIXTURE(Cards, "nobody picks which of another's cards are at stake") {
  const DishonestClient cheat(anna);
  wire::Submission submission = requests::thrown(cheat.folder(), Kind::draw,
                                                 {.step = "spy",
                                                  .round = 1,
                                                  .from = {"6.1", "6.2"},
                                                  .count = 1,
                                                  .pool = "deck",
                                                  .secret = Audience::me,
                                                  .title = "Spy"},
                                                 {});
  submission.request.document.body.purpose->from = {"6.2"};
  check_has(refusal_of(cheat.signed_again(submission)), "among all that one player holds");
}

TEST_CASE_FIXTURE(Cards, "a server that picks the card to be taken is caught by the taker") {
  server.rig([](Stamp& stamp, std::vector<Opening>& /*shared*/) {
    stamp.taken = {stamp.taken.at(0) == "6.1" ? "6.2" : "6.1"};
  });
  check_fails(anna.tries({"draw", "spy", "--pool", "deck", "--held-by", "Boris"}), 3,
              "not those that the dice pick");
}

TEST_CASE_FIXTURE(Cards,
                  "a false face that a server in league has receipted is found by the audit") {
  server.rig([](Stamp& /*stamp*/, std::vector<Opening>& /*shared*/) {},
             [&](Request& request) { request.body.purpose->faces = {hers[0]}; });
  static_cast<void>(event_in(DishonestClient(anna).post(discard("4.1", his[0]))));
  server.play({});
  anna.does({"fetch"});
  game.play_to_end();
  check_fails(boris.tries({"audit"}), 3, "the chit #4.1 that the player holds is not");
}

TEST_CASE_FIXTURE(InProcess, "a draw that leaves units out of a force pool is flagged") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  game["Anna"].does({"pool", "make", "tanks", "--open", "--from", "Tiger,Panzer I,Panzer II"});
  game["Anna"].does(
      {"draw", "free", "--for", "tanks", "--from", "Tiger,Maus", "--set", "force-pool=tanks"});
  const std::string digest = game["Boris"].does({"receive", game.end_impulse("Anna")});
  check_has(digest, "its list is not the force pool tanks: it leaves out Panzer I and Panzer II");
  check_has(digest, "it adds Maus");
}

}  // namespace
}  // namespace mwif::test
