// A player who wants other dice, or dice that are not due.

#include "mwif_pbem/link/signed_requests.h"
#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

struct Attack {
  Daemon daemon{};
  Game game{daemon.url(), cast_of(3)};
  Player* anna = &game["Anna"];
  Player* boris = &game["Boris"];
};

TEST_CASE_FIXTURE(Attack, "rolling again brings back the first result") {
  game.begin_impulse();
  anna->back_up();
  const DishonestClient before(*anna);
  const Json first = anna->json({"roll", "land-combat", "--for", "H2012", "--dice", "5d1000"});
  const auto check_first = [&](const Json& again) {
    CHECK(again.at("serial").integer() == first.at("serial").integer());
    CHECK(again.at("dice").text() == first.at("dice").text());
  };
  check_first(anna->json({"roll", "11.7.9.2", "--for", " h 2012", "--dice", "1d6"}));
  anna->restore();
  check_has(anna->does({"roll", "land-combat", "--for", "H2012"}), "already made");

  const DishonestClient after(*anna);
  for (const DishonestClient* client : {&before, &after}) {
    const Event event = event_in(client->post(
        client->roll({.step = "11.7.9.2", .subject = "h2012", .stated = {{"odds", "7"}}})));
    CHECK(event.serial() == first.at("serial").integer());
  }

  // Also once the phase is over.
  anna->does({"done"});
  const Json last = anna->json({"roll", "12", "--set", "needs=0"});
  CHECK(anna->json({"roll", "12", "--set", "needs=10"}).at("serial").integer() ==
        last.at("serial").integer());
  anna->restore();
  check_first(anna->json({"roll", "land-combat", "--for", "H2012"}));
  check_has(refusal_in(before.post(before.roll({.step = "11.7.9.2", .subject = "H2012"}))),
            "not Anna's move");
}

TEST_CASE_FIXTURE(Attack, "a sealed draw cannot be made again either") {
  game.reach_production();
  const DishonestClient client(*boris);
  const Json first = boris->json({"draw", "14.2", "--for", "INF", "--from", "a,b,c"});
  CHECK(event_in(client.post(client.roll({.step = "14.2", .subject = "inf"}))).serial() ==
        first.at("serial").integer());
  const DishonestClient later(*boris);
  check_has(refusal_in(later.post(later.roll({.step = "6"}))), "is not due");
}

TEST_CASE_FIXTURE(Attack, "a roll under a new label is shown to all") {
  game.begin_impulse();
  anna->does({"roll", "land-combat", "--for", "H2012"});
  anna->back_up();
  const Json second = anna->json({"roll", "land-combat", "--for", "H2012 again"});
  anna->does({"roll", "free", "--for", "H2012"});
  anna->restore();
  anna->does({"done"});
  anna->does({"roll", "12", "--set", "needs=0"});
  const Path email = anna->new_emails().at(0);
  for (int player = 1; player <= 3; ++player) {
    check_has(contents(daemon.dice_email(second.at("serial").integer(), player)),
              "Land combat, H2012 again");
  }
  for (const std::string& shown : {boris->does({"receive", email}), contents(email)}) {
    check_has(shown, "Land combat, H2012: 1d10");
    check_has(shown, "Land combat, H2012 again: 1d10");
    check_has(shown, "Free roll (off-sequence), H2012: 1d10");
  }
}

TEST_CASE_FIXTURE(Attack, "the server refuses whoever or whatever is not due") {
  check_fails(boris->tries({"roll", "weather"}), 1, "it is not Boris's move: Anna is due for W1");
  const DishonestClient impatient(*boris);
  check_has(refusal_in(impatient.post(impatient.roll({.step = "6"}))),
            "it is not Boris's move: Anna is due for W1");

  const DishonestClient client(*anna);
  check_has(refusal_in(client.post(client.roll({.step = "11.7.9.2"}))),
            "is not due: the game is in W1");
  wire::Submission as_anna = impatient.roll({.step = "6"});
  as_anna.request.document.seat = Seat(0);
  CHECK(impatient.post(impatient.signed_again(as_anna)).status == 403);
  game.begin_impulse();
  check_has(refusal_in(client.post(client.roll({.step = "6"}))), "that phase is over");
  CHECK(client.journal().newest == 6);
}

TEST_CASE_FIXTURE(Attack, "a player cannot choose their own dice value") {
  const DishonestClient client(*anna);
  wire::Submission roll = client.roll({.step = "6"});
  Reveal& reveal = roll.request.document.body.reveal.value();
  reveal.value = random_secret();
  check_has(refusal_in(client.post(client.signed_again(roll))),
            "not the dice value that Anna committed to");
  reveal.hash = sha256(reveal.value.bytes());
  check_has(refusal_in(client.post(client.signed_again(roll))),
            "not the dice value that Anna committed to");
}

TEST_CASE_FIXTURE(Attack, "a request that is sent again has no second effect") {
  const DishonestClient client(*anna);
  const wire::Submission take = requests::take(client.folder());
  const std::string first = encode(event_in(client.post(take)));
  game.begin_impulse();
  CHECK(encode(event_in(client.post(take))) == first);
  CHECK(client.journal().newest == 7);
}

}  // namespace
}  // namespace mwif::test
