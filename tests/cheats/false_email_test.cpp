// A player who has seen the dice, and sends other moves or other dice than were made final.

#include "mwif_pbem/folder/draft.h"
#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

/// Anna has moved, attached a save and rolled. Her backup is from just before the roll.
class AfterTheRoll {
 public:
  AfterTheRoll() {
    game.begin_impulse();
    anna->does({"add", "ULMv, P1, U199, H2010, H2011"});
    anna->does({"attach", save});
    anna->back_up();
    total = anna->json({"roll", "land-combat", "--for", "H2012", "--dice", "1d1000"})
                .at("total")
                .text();
  }

  /// Anna's dishonest client lodges and sends her packet after `change`. It has the move, the
  /// save and the roll, in that order.
  void check_packet_rejected(const std::function<void(Items&)>& change,
                             std::string_view words) const {
    const DishonestClient client(*anna);
    Packet packet = draft::committed(client.folder());
    change(packet.items);
    Bundle bundle = client.finish(packet);
    bundle.cargo.files[sha256("cavalry")] = "cavalry";
    check_rejected(client.send(std::move(bundle)),
                   "Anna signed this email, and it is false: " + std::string(words));
    CHECK(files_in(game["Boris"].folder() / "evidence").size() == 1);
  }

  void check_rejected(const Path& email, std::string_view words) const {
    for (const char* name : {"Boris", "Dana"}) {
      const std::string before = game[name].snapshot();
      check_fails(game[name].tries({"verify", email}), 3, words);
      check_fails(game[name].tries({"receive", email}), 3, words);
      CHECK(game[name].snapshot() == before);
    }
  }

  [[nodiscard]] Path honest_email() const {
    anna->does({"done"});
    anna->does({"roll", "12", "--set", "needs=0"});
    return anna->new_emails().at(0);
  }

  Daemon daemon{};
  Game game{daemon.url(), cast_of(3)};
  Player* anna = &game["Anna"];
  Path save = anna->machine().file("war.sav", "panzers");
  std::string total;
};

constexpr const char* changed =
    "a move or attachment from before roll #7 (Land combat, H2012) was changed";

TEST_CASE_FIXTURE(AfterTheRoll, "a move changed after the roll is rejected") {
  check_packet_rejected([](Items& items) { items[0].entry = "ULMv, P1, U199, H2010, H2009"; },
                        changed);
}

TEST_CASE_FIXTURE(AfterTheRoll, "a move undone after the roll is rejected") {
  check_packet_rejected([](Items& items) { items.erase(items.begin()); }, changed);
}

TEST_CASE_FIXTURE(AfterTheRoll, "a move slipped in before the roll is rejected") {
  check_packet_rejected(
      [](Items& items) { items.insert(items.begin(), {.entry = "LAtU, Germany, U7"}); }, changed);
}

TEST_CASE_FIXTURE(AfterTheRoll, "a save swapped after the roll is rejected") {
  check_packet_rejected([](Items& items) { items[1].file.value().hash = sha256("cavalry"); },
                        changed);
}

TEST_CASE_FIXTURE(AfterTheRoll, "a roll left out of the log is rejected") {
  check_packet_rejected([](Items& items) { items.pop_back(); }, "the log hides roll or draw #7");
}

TEST_CASE_FIXTURE(AfterTheRoll, "a roll misreported in its own entry is rejected") {
  check_packet_rejected([](Items& items) { items[2].entry += "0"; }, "the log misreports roll #7");
}

TEST_CASE_FIXTURE(AfterTheRoll, "a roll misreported in a combat entry is rejected") {
  check_packet_rejected(
      [](Items& items) { items.push_back({.entry = "LCRo, MWIF, Assault, 0, 0, 3:1, 1001, 0"}); },
      "LCRo, Attack roll reports 1001, but roll #7");
}

TEST_CASE_FIXTURE(AfterTheRoll, "a made-up roll in the log is rejected") {
  check_packet_rejected(
      [](Items& items) {
        items.push_back({.entry = "Roll, P1, 8, 11.7.9.2, H2013, 1, , 1d10, 10"});
      },
      "Roll (a roll) is written by the tool");
}

TEST_CASE_FIXTURE(AfterTheRoll, "an attachment whose name leaves the folder is rejected") {
  check_packet_rejected(
      [](Items& items) { items.push_back({.file = Attachment{"/../../x", 7, sha256("cavalry")}}); },
      "an attachment has the unsafe name");
}

TEST_CASE_FIXTURE(AfterTheRoll, "a small email that would fill the disk is rejected") {
  check_packet_rejected([](Items& items) { items.resize(60'010, items[1]); },
                        "a phase holds at most");
}

TEST_CASE_FIXTURE(AfterTheRoll, "the dishonest client is believed when it changes nothing") {
  const DishonestClient client(*anna);
  check_has(game["Boris"].does(
                {"receive", client.send(client.finish(draft::committed(client.folder())))}),
            "verified and applied");
}

TEST_CASE_FIXTURE(AfterTheRoll, "a move that add would refuse arrives flagged and without effect") {
  const DishonestClient client(*anna);
  Packet packet = draft::committed(client.folder());
  packet.items.push_back({.entry = "Move, Germany, U199, H2011, H2030"});
  packet.items.push_back({.entry = "Move, USSR, U500, H2020, H9999", .joins = true});
  const Player& boris = game["Boris"];
  check_has(boris.does({"receive", client.send(client.finish(packet))}),
            "Flagged: it has no effect, since USSR belongs to the Allies, not the Axis");
  check_has(boris.log(), "H9999");
  check_has(boris.does({"board"}), "U199  H2011\n");
  check_lacks(boris.does({"board"}), "U500");
}

TEST_CASE_FIXTURE(AfterTheRoll,
                  "a restored folder sends the moves and the save that were made final") {
  anna->restore();
  anna->does({"undo"});
  anna->does({"undo"});
  anna->does({"add", "ULMv, P1, U199, H2010, H2009"});
  anna->does({"attach", anna->machine().file("other.sav", "cavalry")});
  check_fails(anna->tries({"done"}), 75, "set aside");
  CHECK(anna->new_emails().empty());
  check_has(anna->does({"log", "--set-aside"}), "H2009");

  const Player& boris = game["Boris"];
  boris.does({"receive", honest_email()});
  check_has(boris.log(), "H2010, H2011");
  check_lacks(boris.log(), "H2009");
  CHECK(contents(boris.status("save")) == "panzers");
}

TEST_CASE("a restored folder cannot finish without the save that was made final") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  game.begin_impulse();
  anna.back_up();
  anna.does({"roll", "land-combat", "--attach", anna.machine().file("war.sav", "panzers")});
  anna.restore();
  check_fails(anna.tries({"done"}), 1, "lacks \"war.sav\"");
  anna.does({"attach", anna.machine().file("war.sav", "cavalry")});
  check_fails(anna.tries({"done"}), 1, "lacks \"war.sav\"");
  anna.does({"attach", anna.machine().file("war.sav", "panzers")});
  anna.does({"done"});
  anna.does({"roll", "12", "--set", "needs=0"});
  const std::string digest = game["Boris"].does({"receive", anna.new_emails().at(0)});
  check_has(digest, "  Attachment: ");
  check_has(digest, "  Attachment, added after roll #6: ");
}

TEST_CASE_FIXTURE(AfterTheRoll,
                  "a roll misreported in the text is rejected, and a hidden one told") {
  const Bytes email = contents(honest_email());
  const std::string line =
      "Roll #7: Anna, step 11.7.9.2 Land combat, H2012: 1d1000 gave " + total + ".";
  check_rejected(
      anna->machine().file("b.eml", edited(email, "1d1000 gave " + total, "1d1000 gave 1001")),
      "but what was signed is");
  const Run hidden =
      game["Boris"].tries({"receive", anna->machine().file("a.eml", edited(email, line, ""))});
  CHECK(hidden.code == 0);
  check_has(hidden.out, line);
  check_has(hidden.err, "Its text leaves out or garbles 1 signed line.");
}

TEST_CASE_FIXTURE(AfterTheRoll, "events that are hidden or reordered are rejected") {
  const Path email = honest_email();
  const DishonestClient client(*anna);
  const auto rejected = [&](const std::function<void(Bundle&)>& change, const char* words) {
    Bundle bundle = client.open(email);
    change(bundle);
    check_rejected(client.send(std::move(bundle)), words);
  };
  rejected([](Bundle& bundle) { bundle.events.erase(bundle.events.begin() + 6); },
           "event #7 is left out");
  rejected([](Bundle& bundle) { std::ranges::reverse(bundle.events); }, "event #8 comes after #9");
  rejected([](Bundle& bundle) { bundle.cargo.packets.erase(5); },
           "leaves out the moves of event #5");
  rejected([](Bundle& bundle) { bundle.cargo.files.clear(); }, "\"war.sav\" is missing");
  rejected(
      [](Bundle& bundle) {
        bundle.events.erase(bundle.events.begin(), bundle.events.begin() + 7);
        bundle.cargo.packets = {{8, bundle.cargo.packets.at(8)}};
      },
      "hides the receipt of roll or draw #7");
  rejected(
      [](Bundle& bundle) {
        bundle.events[6].receipt.document.outcome.result.value().dice = {1001};
      },
      "roll #7: its receipt was changed");
}

TEST_CASE_FIXTURE(AfterTheRoll, "a second version is rejected and a replay is ignored") {
  const Path email = honest_email();
  const DishonestClient client(*anna);
  Bundle second = client.open(email);
  auto packet = decode<Packet>(second.cargo.packets.at(8));
  packet.items.push_back({.entry = "Note, only Dana sees this"});
  second.cargo.packets[8] = encode(packet);
  const Path other = client.send(second);
  game["Boris"].does({"receive", email});
  check_rejected(other, "not the ones that Anna lodged with the server as event #8");

  const std::string log = game["Boris"].log();
  CHECK(game["Boris"].json({"receive", email}).at("received").items().at(0).at("result").string() ==
        "duplicate");
  CHECK(game["Boris"].log() == log);
}

TEST_CASE_FIXTURE(AfterTheRoll, "an email in another player's name is rejected") {
  const Path email = honest_email();
  const DishonestClient forger(game["Dana"]);
  Bundle bundle = forger.open(email);
  check_rejected(forger.send(bundle), "the email is forged");
  bundle.cargo.packets[8] = edited(bundle.cargo.packets[8], "H2011", "H2009");
  check_rejected(forger.send(bundle), "the email is forged");
}

TEST_CASE("a false announcement is rejected") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  game.end_first_turn();
  const DishonestClient client(game["Anna"]);
  Bundle bundle = client.open(files_in(game["Anna"].folder() / "outbox").back());
  bundle.letter.announcements = {"E8: Anna has won."};
  check_fails(game["Boris"].tries({"receive", client.send(bundle)}), 3,
              "but the journal gives \"E1: Sep/Oct 1939 has ended");
}

}  // namespace
}  // namespace mwif::test
