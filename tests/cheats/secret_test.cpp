#include "mwif_pbem/audit/evidence.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/journal.h"
#include "tests/support/dishonest_server.h"
#include "tests/support/snoop.h"

namespace mwif::test {
namespace {

TEST_CASE("the other side's orders and chits and secrets are nowhere to be found until the end") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  anna.orders(
      "Choosing tables:\n- {name: STALINGRAD, if: {odds: over 7.125}, answer: blitz}\nForced air "
      "rebase: [PEENEMUNDE]");
  game.begin_impulse();
  anna.does({"add", "--secret=side", "Note, BARBAROSSA"});
  anna.does({"attach", "--secret=me", anna.machine().file("ENIGMA.txt", "TANNENBERG")});
  anna.does({"roll", "free", "--for", "spies", "--dice", "9d1000", "--secret=me"});
  anna.does({"pool", "make", "entry", "--from", "a,b,c,d"});
  anna.does({"draw", "free", "--for", "pact", "--pool", "entry"});
  boris.does({"receive", game.end_impulse("Anna")});
  game.begin_reply();
  boris.does({"ask", "choosing-tables", "--for", "H1", "--set", "odds=9"});
  boris.does({"done"});
  boris.does({"roll", "12", "--set", "needs=10"});
  game.deliver(boris);
  const Serial sealed =
      anna.json({"draw", "entry-markers", "--pool", "entry"}).at("serial").integer();
  for (Player* player : {&anna, &boris}) {
    player->does({"done"});
    game.deliver(*player);
  }

  Strings secrets = {"STALINGRAD", "7.125", "PEENEMUNDE", "BARBAROSSA", "ENIGMA.txt", "TANNENBERG"};
  const DishonestClient owner(anna);
  for (const Serial serial : {Serial{7}, Serial{9}, sealed}) {
    // The server's value would give the result away, and the pool's chits are told apart by it.
    const Result result = journal::throw_at(owner.folder(), serial).result.value();
    secrets.push_back(result.value.text());
    secrets.push_back(result.dice.empty() ? R"("drawn":)" + encode(result.drawn)
                                          : encode(result.dice));
  }
  const std::string before = all_obtainable(boris, game, daemon);
  game.play_to_end();
  const std::string after = all_obtainable(boris, game, daemon);
  for (const std::string& secret : secrets) {
    CHECK_MESSAGE(before.find(secret) == std::string::npos, secret);
    CHECK_MESSAGE(after.find(secret) != std::string::npos, secret);
  }
}

struct FalseServer {
  DishonestServer server;
  Game game{server.url(), cast_of(2), "setup = none\nturns = 1"};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(FalseServer, "a false default or an impossible answer is caught by the asker") {
  SUBCASE("with no orders") {
    server.doctor([](wire::Record& record) {
      for (Answer& answer : record.event.receipt.document.outcome.answers) {
        answer.items = {"blitz"};
      }
    });
  }
  SUBCASE("with orders") {
    boris.orders("Choosing tables: blitz");
    server.doctor([](wire::Record& record) {
      for (Answer& answer : record.event.receipt.document.outcome.answers) {
        answer.items = {"surrender"};
      }
    });
  }
  game.begin_impulse();
  check_fails(anna.tries({"ask", "choosing-tables"}), 3,
              "should not have been receipted like this");
  CHECK(files_in(anna.folder() / "evidence").size() == 1);
}

TEST_CASE_FIXTURE(FalseServer,
                  "a false answer from orders is caught by their owner and by the audit") {
  boris.orders("Choosing tables: blitz");
  game.begin_impulse();
  server.rig([](Stamp& stamp, std::vector<Opening>& /*shared*/) {
    stamp.consult = [](const Answer& /*asked*/) { return Strings{"assault"}; };
  });
  CHECK(anna.json({"ask", "choosing-tables"}).at("answer").string() == "assault");
  server.play({});
  const std::string cause =
      R"(the dice server answered "assault" at step 11.7.9.1 Choosing tables, but Boris's orders of #3 give "blitz")";
  const Run received = boris.tries({"receive", game.end_impulse("Anna")});
  check_fails(received, 3, cause);
  check_has(received.out, "THE SERVER'S ANSWER IS FALSE");
  CHECK(files_in(boris.folder() / "evidence").size() == 1);
  check_has(anna.does({"audit"}), "1 answer of standing orders: covered");
  game.play_to_end();
  check_fails(anna.tries({"audit"}), 3, cause);
}

TEST_CASE_FIXTURE(FalseServer, "a false draw from a pool is caught by the audit and by a referee") {
  anna.does({"pool", "make", "entry", "--from", "low,high"});
  server.rig([](Stamp& stamp, std::vector<Opening>& shared) {
    auto result = from_json<Result>(shared.at(0).value);
    result.drawn = {result.drawn.at(0) == "low" ? "high" : "low"};
    shared = {Opening::of(to_json(result))};
    stamp.cover = shared.front().cover();
  });
  anna.does({"draw", "free", "--for", "pact", "--pool", "entry"});
  server.play({});
  check_has(anna.does({"audit"}), "1 draw: covered");
  game.play_to_end();
  const std::string cause = "from the pool entry, but the salts that it had committed to give";
  check_fails(boris.tries({"audit"}), 3, cause);
  check_fails(run({player_program(), "audit",
                   boris.json({"export", "--evidence"}).at("evidence").string()}),
              3, cause);
}

TEST_CASE_FIXTURE(FalseServer,
                  "a secret roll that the server has picked is caught at once by its owner") {
  server.rig([](Stamp& stamp, std::vector<Opening>& shared) {
    auto result = from_json<Result>(shared.at(0).value);
    result.dice = {(result.dice.at(0) % 10) + 1};
    shared = {Opening::of(to_json(result))};
    stamp.cover = shared.front().cover();
  });
  check_fails(anna.tries({"roll", "free", "--for", "spies", "--secret=me"}), 3,
              "does not follow from the two dice values");
}

struct Keeping {
  Keeping() {
    game.begin_impulse();
    anna.does({"add", "--secret=me", "Note, Poland"});
    anna.does({"roll", "free", "--for", "spies", "--secret=me"});
  }

  /// Boris receives Anna's packet with one more item.
  [[nodiscard]] Run sent_with(const std::function<Item(const Folder&, const Packet&)>& make) const {
    const DishonestClient client(anna);
    Packet packet = draft::committed(client.folder());
    packet.items.push_back(make(client.folder(), packet));
    return boris.tries({"receive", client.send(client.finish(packet))});
  }

  Daemon daemon;
  Game game{daemon.url(), cast_of(2), "setup = none\nturns = 1"};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(Keeping, "a secret roll cannot be disclosed as another") {
  const auto disclosed = [](const Folder& folder) {
    const Throw thrown = journal::throw_at(folder, 6);
    return proof_of(folder.seat(), thrown,
                    journal::openings_for(folder, 6).at(thrown.wager.value().cover));
  };
  SUBCASE("in its words") {
    check_fails(sent_with([&](const Folder& folder, const Packet& /*packet*/) {
                  Item item = disclosed(folder);
                  item.entry += "1";
                  return item;
                }),
                3, "the log misreports the secret #6");
  }
  SUBCASE("in its opening") {
    check_fails(sent_with([&](const Folder& folder, const Packet& /*packet*/) {
                  Item item = disclosed(folder);
                  item.proof.value().result = edited(item.proof->result, "[", "[1");
                  return item;
                }),
                3, "that is not the opening of roll #6");
  }
}

TEST_CASE_FIXTURE(Keeping, "an entry that only claims to have been secret is flagged") {
  const Run received = sent_with([](const Folder& /*folder*/, const Packet& /*packet*/) {
    return Item{.entry = "Note, France", .salt = random_secret()};
  });
  check_has(received.out, "it claims to disclose a secret, and the log holds no such secret");
}

TEST_CASE_FIXTURE(Keeping, "a referee notices evidence that was changed or cut") {
  boris.does({"receive", game.end_impulse("Anna")});
  const Evidence whole =
      Evidence::from_bytes(contents(boris.json({"export", "--evidence"}).at("evidence").string()));
  const auto audited = [&](const std::function<void(Evidence&)>& change) {
    Evidence evidence = whole;
    change(evidence);
    return run({player_program(), "audit", boris.machine().file("changed.mwif", evidence.bytes())});
  };
  check_has(audited([](Evidence& /*evidence*/) {}).out, "Nothing false was found");
  check_fails(audited([](Evidence& evidence) {
                evidence.events[2].receipt.document.outcome.result.value().dice = {11};
              }),
              3, "roll #3: its receipt was changed");
  check_fails(
      audited([](Evidence& evidence) { evidence.events.erase(evidence.events.begin() + 5); }), 3,
      "event #6 is left out");
  check_fails(audited([](Evidence& evidence) {
                evidence.packets[7] = edited(evidence.packets[7], "spies", "scout");
              }),
              3, "this copy is not the one that they lodged");
  check_has(audited([](Evidence& evidence) { evidence.packets.erase(7); }).out,
            "1 set of moves: not received");
  check_fails(run({player_program(), "audit", daemon.dice_email(3, 1)}), 1, "malformed");
}

}  // namespace
}  // namespace mwif::test
