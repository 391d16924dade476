// Cheats against disputes, proposals, moves and healing.

#include <csignal>

#include "common/platform/system.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/link/server_healing.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/dishonest_server.h"

namespace mwif::test {
namespace {

wire::Submission change_by(const DishonestClient& cheat, Kind kind, Body body) {
  const Folder& folder = cheat.folder();
  return cheat.signed_again({.request = {{.game = folder.terms().id(),
                                          .seat = folder.seat(),
                                          .kind = kind,
                                          .seen = folder.state().head,
                                          .body = std::move(body)},
                                         {}}});
}

TEST_CASE("a false email is disputed with its proof, and cured by a rewind") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3), "setup = none\nturns = 1");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const Player& dana = game["Dana"];
  anna.does({"add", "Note, before the dice"});
  anna.does({"roll", "weather"});
  const DishonestClient cheat(anna);
  Packet packet = draft::whole(cheat.folder());
  packet.items.front().entry = "Note, after the dice";
  check_fails(boris.tries({"receive", cheat.send(cheat.finish(packet))}), 3, "mwif-pbem dispute");

  check_has(boris.tries({"dispute", "-m", "A move was changed"}).err, "false-email-");
  dana.does({"receive", boris.new_emails().at(0)});
  const std::string proof =
      dana.json({"status"}).at("disputes").items().at(0).at("evidence").string();
  check_fails(dana.tries({"verify", proof}), 3, "Anna signed this email, and it is false");
  check_fails(boris.tries({"propose", "amend", "Note, never mind"}), 75, "propose rewind");

  game.agree("Boris", {"rewind", "W1"});
  game.play_to_end();
  game.check_same_log();
  check_has(dana.does({"audit"}), "A move was changed");
}

TEST_CASE("no rewind goes to a position that the game never had") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  const DishonestClient cheat(game["Anna"]);
  Rewind rewind{changes::checkpoints(cheat.folder()).back(), {}};
  rewind.to.position.turn = 30;
  check_has(
      refusal_in(cheat.post(change_by(
          cheat, Kind::propose, {.proposal = Proposal{.cure = Cure::rewind, .rewind = rewind}}))),
      "has not passed through");
}

TEST_CASE("nobody consents for the other side, or for a proposal that they have not seen") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(4));
  const DishonestClient early(game["Boris"]);
  game["Anna"].does({"propose", "end", "--missing", "Boris", "--missing", "Dana"});
  check_has(refusal_in(early.post(change_by(early, Kind::consent, {.about = 5}))), "is not open");
  game["Chen"].does({"consent", "5"});
  const DishonestClient impatient(game["Chen"]);
  CHECK(event_in(impatient.post(change_by(impatient, Kind::consent, {.about = 5})))
            .outcome()
            .enacts == 0);
  game["Boris"].does({"consent", "5"});
  CHECK(game["Boris"].status("status") == "finished");
}

TEST_CASE("an amendment that is not the one proposed is rejected") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  anna.does({"propose", "amend", "Note, what takes effect"});
  const DishonestClient cheat(anna);
  Bundle bundle = cheat.open(anna.new_emails().at(0));
  Bytes& packet = bundle.cargo.packets.begin()->second;
  packet = edited(packet, "what takes effect", "what Boris is shown");
  check_fails(game["Boris"].tries({"receive", cheat.send(bundle)}), 3,
              "is not the one that event #3 proposes");
}

TEST_CASE("a server whose clock cuts the notice short is caught") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  anna.does({"propose", "reseat", "Boris", "--keys", Player("Puppet").does({"key"})});
  daemon.restart_after(31);
  anna.wait_days(31);
  anna.does({"consent"});
  check_fails(game["Boris"].tries({"fetch"}), 3, "counts a proposal's notice as passed");
  CHECK(files_in(game["Boris"].folder() / "evidence").size() == 1);
}

struct Mover {
  Daemon old;
  DishonestServer own;
  Game game{old.url(), cast_of(2)};
  DishonestClient cheat{game["Anna"]};
  Ballot ballot{
      {},
      {cheat.folder().terms().id(),
       Seat(0),
       {},
       now(),
       {.cure = Cure::move, .server = ServerPin{"emwif", own.url(), own.key().public_key()}}},
      {}};

  void vote_as(Seat seat) {
    ballot.votes.push_back(sign(Vote{{},
                                     hash_of(ballot.motion),
                                     seat,
                                     cheat.folder().state().head.value(),
                                     false,
                                     false,
                                     {}},
                                cheat.folder().identity().signing()));
  }

  [[nodiscard]] wire::Reply ask_to_move() const {
    HttpClient http(own.url());
    handback::events(cheat.folder(), http, 2);
    return http.post(wire::events_route, encode(change_by(cheat, Kind::move, {.ballot = ballot})));
  }
};

TEST_CASE_FIXTURE(Mover, "no server takes a game on one player's word") {
  ballot.motion.made = days_after(now(), -400);
  vote_as(Seat(0));
  check_has(refusal_in(ask_to_move()), "needs the consent of Boris");
  vote_as(Seat(1));
  check_has(refusal_in(ask_to_move()), "a vote that is not Boris's");

  // Nor does it roll for a game that it has only been shown.
  check_has(HttpClient(own.url()).post(wire::events_route, encode(cheat.roll({.step = "6"}))).body,
            "played on another dice server");
}

TEST_CASE_FIXTURE(Mover, "a move that a cheat's own server has receipted is rejected") {
  vote_as(Seat(0));
  const wire::Submission move = change_by(cheat, Kind::move, {.ballot = ballot});
  const Event last = journal::event(cheat.folder(), 2);
  Receipt receipt = journal::event(cheat.folder(), 1).receipt.document;
  receipt.serial = 3;
  receipt.previous = last.mark().receipt;
  receipt.request = hash_of(move.request.document);
  receipt.server_key = own.key().public_key();
  const Path email =
      cheat.send(Bundle{.letter = {.kind = LetterKind::change,
                                   .game = receipt.game,
                                   .game_name = "Winter War",
                                   .from = Seat(0),
                                   .announcements = {"We have moved."}},
                        .events = {last, {move.request, sign(receipt, own.key()), {}}}});
  const Player& boris = game["Boris"];
  check_fails(boris.tries({"receive", email}), 3, "needs the consent of Boris");
  CHECK(boris.status("server") == old.url());
}

TEST_CASE_FIXTURE(Mover, "a made-up move does not put a forgery under a player's name") {
  const SigningKey forger(random_secret());
  Event named = journal::event(cheat.folder(), 1);
  named.request = sign(named.request.document, forger);
  named.receipt.document.player_key = named.receipt.document.server_key = forger.public_key();
  named.receipt = sign(named.receipt.document, forger);
  for (const bool as_new_server : {false, true}) {
    vote_as(Seat(0));
    Event move{change_by(cheat, Kind::move, {.ballot = ballot}).request, named.receipt, {}};
    Receipt& receipt = move.receipt.document;
    receipt.serial = as_new_server ? 3 : 2;
    receipt.previous = named.mark().receipt;
    receipt.request = hash_of(move.request.document);
    receipt.server_key = as_new_server ? forger.public_key() : cheat.folder().server_key();
    move.receipt = sign(receipt, forger);
    const Path email = old.machine().file(
        "forged.mwif",
        write_bundle({.letter = {.kind = LetterKind::turn, .game = receipt.game, .from = Seat(0)},
                      .events = {named, move}},
                     forger));
    for (const char* command : {"receive", "verify"}) {
      const Run result = game["Boris"].tries({command, email});
      CHECK(result.code == 3);
      check_lacks(result.err, "Anna signed");
    }
  }
}

TEST_CASE("a server of one's own does not open the real one's secrets") {
  Daemon real;
  Daemon own;
  const Game game(real.url(), cast_of(2));
  Player& anna = game["Anna"];
  game["Boris"].orders("choosing-tables: blitz\n");
  anna.does({"fetch"});
  real.stop(SIGTERM);
  anna.does({"propose", "move", own.url()});
  anna.wait_days(31);
  own.restart_after(31);
  check_has(anna.does({"fetch"}), "Boris let the notice pass");

  const DishonestClient cheat(anna);
  for (const int days : {0, 31}) {
    real.start();
    real.restart_after(days);
    HttpClient http(real.url());
    check_refused([&] { handback::events(cheat.folder(), http, 4); },
                  days == 0 ? "a notice as passed that has not" : "without a side's consent");
    real.stop(SIGTERM);
  }
}

TEST_CASE("a roll that a move leaves behind on a living server is found") {
  Daemon old;
  const Daemon fresh;
  const Game game(old.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  boris.does({"propose", "move", fresh.url()});
  game.deliver(boris);
  anna.back_up();
  anna.does({"roll", "weather"});
  const Path dice = old.dice_email(3, 2);
  anna.restore();
  old.stop(SIGTERM);
  anna.does({"consent"});
  old.start();
  const char* found = "holds a `roll` by \"Anna\", #3, which the move leaves out";
  check_fails(boris.tries({"fetch"}), 3, found);
  check_fails(boris.tries({"verify", dice}), 3, found);
  boris.does({"dispute", "-m", "Where is that roll?"});
}

TEST_CASE("consent goes to no other move than the one that was shown") {
  const Daemon old;
  const Daemon harmless;
  const Daemon own;
  const Game game(old.url(), cast_of(2));
  const Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  boris.back_up();
  boris.does({"propose", "move", harmless.url()});
  game.deliver(boris);
  boris.restore();
  anna.back_up();
  boris.does({"address", "one@example.org"});
  anna.does({"orders", "set", anna.machine().file("orders.yaml", "choosing-tables: blitz\n")});
  anna.restore();
  boris.does({"address", "two@example.org"});
  boris.does({"propose", "move", own.url()});
  check_has(anna.does({"receive", boris.new_emails().back()}), "held until");
  check_fails(anna.tries({"consent"}), 75, "another proposal to move has come");
  check_has(own.does({"games"}), "There are no games");
}

TEST_CASE("a restored server takes back only what was signed for") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Path backup = daemon.machine() / "backup";
  daemon.does({"backup", backup});
  game["Boris"].orders("choosing-tables: blitz\n");
  game.begin_impulse();
  const DishonestClient cheat(game["Anna"]);
  const Folder& folder = cheat.folder();
  daemon.restore(backup);
  HttpClient http(daemon.url());
  const auto hand = [&](wire::Handback batch) {
    batch.game = folder.terms().id();
    return http.post(wire::handback_route, encode(batch));
  };

  std::vector<Event> events = journal::events(folder, 3, 4);
  ++events.back().receipt.document.outcome.result.value().dice.front();
  check_has(hand({.events = events}).body, "its receipt was changed");
  handback::events(folder, http, folder.state().serial());
  CHECK(hand({.deposits = {{3, {}, {Opening::of(to_json(Orders()))}}}}).status == wire::ok);
  const wire::Query for_boris{{}, folder.terms().id(), Seat(1), 3, folder.state().head};
  check_has(hand({.settled = sign(for_boris, folder.identity().signing())}).body, "bad-signature");
  check_has(
      http.post(wire::journal_route, encode(sign(for_boris, folder.identity().signing()))).body,
      "bad-signature");

  const Strings ask = {"ask", "choosing-tables", "--for", "Lodz"};
  check_fails(game["Anna"].tries(ask), 75, "a player of the Allies");
  game["Boris"].does({"fetch"});
  CHECK(game["Anna"].json(ask).at("answer").string() == "blitz");
}

TEST_CASE("a game leaves a server that refuses a roll") {
  DishonestServer server;
  const Daemon honest;
  const Game game(server.url(), cast_of(2));
  const Player& anna = game["Anna"];
  server.play(
      [&](const wire::Submission& submission, const std::function<wire::Reply()>& /*honest*/) {
        const Request& request = submission.request.document;
        return wire::Reply{
            wire::refused,
            encode(sign(wire::Refusal{{}, request.game, hash_of(request), request.seen, "no", "no"},
                        server.key()))};
      });
  check_fails(anna.tries({"roll", "weather"}), 3, "propose move");
  const Digest shown = decode<wire::Submission>(server.submissions().back())
                           .request.document.body.reveal.value()
                           .value;
  game.agree("Anna", {"move", honest.url()});
  const Serial serial = anna.json({"roll", "weather"}).at("serial").integer();

  // The value that the old server has seen is never used.
  CHECK(journal::event(DishonestClient(anna).folder(), serial).body().reveal.value().value !=
        shown);
}

}  // namespace
}  // namespace mwif::test
