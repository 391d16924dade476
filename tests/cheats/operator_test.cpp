// An operator who wants other dice, or another history.

#include "common/journal/dice.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/dishonest_server.h"

namespace mwif::test {
namespace {

class Operator {
 public:
  /// The command exits 3, and leaves a proof that bears the server's signature.
  template <class Document = Receipt>
  void check_caught(const Player& player, const Strings& command, std::string_view words,
                    const Strings& path = {"event", "receipt"}) const {
    check_fails(player.tries(command), 3, words);
    const std::vector<Path> evidence = files_in(player.folder() / "evidence");
    REQUIRE(evidence.size() == 1);
    Json proof = Json::parse(contents(evidence.front()));
    for (const std::string& key : path) {
      proof = Json(proof.at(key));
    }
    CHECK(from_json<Signed<Document>>(proof).is_by(server.key().public_key()));
  }

  DishonestServer server;
  Game game{server.url(), cast_of(2)};
  Player* anna = &game["Anna"];
  Player* boris = &game["Boris"];
};

/// Another server value, with the dice that truly follow from it.
void pick_value(Event& event) {
  const Body& body = event.body();
  std::optional<Result>& result = event.receipt.document.outcome.result;
  result = resolve(body.purpose.value(), result.value().title, body.reveal.value().value,
                   random_secret());
}

TEST_CASE_FIXTURE(Operator, "dice that do not follow from the values are caught") {
  server.doctor([](wire::Record& record) {
    int& die = record.event.receipt.document.outcome.result.value().dice.at(0);
    die = (die % 10) + 1;
  });
  check_caught(*anna, {"roll", "weather"}, "does not follow from the two dice values");
}

TEST_CASE_FIXTURE(Operator, "a value that was not committed is caught") {
  server.doctor([](wire::Record& record) { pick_value(record.event); });
  check_caught(*anna, {"roll", "weather"}, "not the one that it had committed to");
}

TEST_CASE_FIXTURE(Operator, "a commitment made up after the fact is caught") {
  server.doctor([](wire::Record& record) {
    pick_value(record.event);
    Outcome& outcome = record.event.receipt.document.outcome;
    outcome.hash = commitment(outcome.result.value().value);
  });
  check_caught(*anna, {"roll", "weather"}, "not the one that it had committed to");
}

TEST_CASE_FIXTURE(Operator, "a biased sealed roll is caught at once by its owner") {
  game.reach_production();
  const age::Recipient owner = identity_of(*anna).keys().encryption;
  server.play([&](const wire::Submission& submission, const std::function<wire::Reply()>& honest) {
    auto page = decode<wire::Page>(honest().body);
    wire::Record& record = page.records.at(0);
    const Opening result = Opening::of(to_json(Result{random_secret(), "Building units", {1}, {}}));
    record.event.receipt.document.outcome.cover = result.cover();
    record.event.receipt = sign(record.event.receipt.document, server.key());
    record.secrets =
        Blob{age::encrypt(encode(std::vector{submission.opening.value(), result}), {owner})};
    return wire::Reply{wire::ok, encode(page)};
  });
  check_caught(*anna, {"roll", "14.2"}, "not the one that it had committed to");
}

TEST_CASE_FIXTURE(Operator, "a branch that the dice did not give is caught") {
  game.begin_impulse("pass");
  anna->does({"done"});
  server.doctor([](wire::Record& record) { record.event.receipt.document.position.phase = "E3"; });
  check_caught(*anna, {"roll", "12", "--set", "needs=0"},
               "not what the rules give, in its position");
}

TEST_CASE_FIXTURE(Operator, "refusing a roll buys no new dice") {
  game.begin_impulse();
  const Mark head = DishonestClient(*anna).folder().state().head.value();
  std::vector<int> disliked;
  server.back_up();
  server.play([&](const wire::Submission& submission, const std::function<wire::Reply()>& honest) {
    disliked = decode<wire::Page>(honest().body).records.at(0).event.outcome().result.value().dice;
    const Request& request = submission.request.document;
    const wire::Refusal refusal{{},   request.game, hash_of(request),
                                head, "not-due",    "please roll again"};
    return wire::Reply{wire::refused, encode(sign(refusal, server.key()))};
  });
  server.doctor_journal([&](wire::Page& page) {
    std::erase_if(page.records,
                  [&](const wire::Record& record) { return record.event.serial() > head.serial; });
    page.newest = head.serial;
  });
  const std::size_t sent_before = server.submissions().size();
  const Strings roll = {"roll", "land-combat", "--for", "H2012", "--dice", "5d1000"};
  check_caught<wire::Refusal>(*anna, roll, "refuses a roll request that the rules allow",
                              {"refusal"});
  check_fails(anna->tries({"roll", "land-combat", "--for", "H2013"}), 3, "refuses a roll request");
  check_fails(anna->tries({"done"}), 3, "refuses a roll request");

  // Nor does an unsigned error, nor forgetting the roll altogether.
  server.restore();
  server.play(
      [](const wire::Submission& /*submission*/, const std::function<wire::Reply()>& /*honest*/) {
        return wire::Reply{
            400, wire::problem(Error(Fault::refused, "not-due", "please roll again")).text()};
      });
  check_fails(anna->tries(roll), 75, "please roll again");
  server.play({});
  server.doctor_journal({});
  CHECK(anna->json(roll).at("dice").text() == encode(disliked));
  const Strings sent = server.submissions();
  CHECK(std::set(sent.begin() + static_cast<std::ptrdiff_t>(sent_before), sent.end()).size() == 1);
}

TEST_CASE_FIXTURE(Operator, "a server that goes back in time is caught") {
  server.back_up();
  anna->does({"roll", "weather"});
  server.restore();
  check_has(anna->tries({"fetch"}).err, "journal ends at #2, but you hold its receipt #3");
  const Json proof = Json::parse(contents(files_in(anna->folder() / "evidence").at(0)));
  CHECK(from_json<Event>(proof.at("held")).receipt.is_by(server.key().public_key()));
  boris->does({"fetch"});
  CHECK(boris->status("serial") == "3");

  // One that takes the event back, and goes on hiding it, is not believed.
  server.doctor_journal([](wire::Page& page) { page = {.newest = 2}; });
  check_fails(anna->tries({"done"}), 3, "it is hiding events");
}

TEST_CASE_FIXTURE(Operator, "a rewritten history is caught by the journal and by mail") {
  server.back_up();
  anna->back_up();
  anna->does({"roll", "weather"});
  boris->does({"fetch"});
  server.restore();
  anna->restore();
  anna->does({"roll", "weather", "--dice", "2d10"});
  anna->does({"done", "--choose", "reserves"});
  check_caught(*boris, {"fetch"}, "there are two different receipts #3", {"other", "receipt"});
  check_fails(boris->tries({"receive", anna->new_emails().at(0)}), 3,
              "there are two different receipts #3");
  server.doctor_journal([](wire::Page& page) { page.records.erase(page.records.begin()); });
  check_fails(boris->tries({"fetch"}), 3, "follows another #3 than you hold");
}

TEST_CASE_FIXTURE(Operator, "a roll out of turn that the server lets through is caught") {
  const DishonestClient friend_of_operator(*boris);
  const wire::Submission roll = friend_of_operator.roll({.step = "6"});
  server.doctor_journal([&](wire::Page& page) {
    Event event = page.records.back().event;
    Receipt& receipt = event.receipt.document;
    const Body& body = roll.request.document.body;
    const Digest value = random_secret();
    receipt.previous = hash_of(receipt);
    page.newest = ++receipt.serial;
    receipt.request = hash_of(roll.request.document);
    receipt.outcome = {commitment(value),
                       value,
                       resolve(body.purpose.value(), "Weather", body.reveal.value().value, value),
                       {},
                       {},
                       {},
                       0,
                       {}};
    page.records.push_back({{roll.request, sign(receipt, server.key()), {}}});
  });
  check_caught(*anna, {"fetch"}, "it is not Boris's move");
}

TEST_CASE_FIXTURE(Operator, "an event that the server holds back is caught") {
  game.begin_impulse();
  server.doctor_journal([](wire::Page& page) { page.records.erase(page.records.begin() + 1); });
  check_fails(boris->tries({"fetch"}), 3, "the server holds back event #3");
}

TEST_CASE("no dice value is revealed before the baton is held") {
  const DishonestServer server;
  const Game game(server.url(), cast_of(4));
  game["Chen"].does({"roll", "weather"});
  const Strings sent = server.submissions();
  CHECK(name_of(decode<wire::Submission>(sent.at(4)).request.document.kind) == "take");
  CHECK(name_of(decode<wire::Submission>(sent.at(5)).request.document.kind) == "roll");
}

}  // namespace
}  // namespace mwif::test
