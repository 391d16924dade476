// A dice server that carries the emails and cheats, and players who misuse it.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <csignal>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "mwif_pbem/folder/parcel_records.h"
#include "mwif_pbem/folder/stored_messages.h"
#include "mwif_pbem/link/http_client.h"
#include "mwif_pbem/link/server_queries.h"
#include "mwif_pbem/play/start/invitation_code.h"
#include "tests/support/check.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/dishonest_server.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

wire::Reply server_trouble(int status, const char* code) {
  return {status, wire::problem({Fault::refused, code, "no"}).text()};
}

struct Carried {
  void play(std::size_t bytes = 10) const {
    game.begin_impulse();
    anna.does({"attach", anna.machine().file("war.sav", random_bytes(bytes))});
    game.hand_over("Anna");
  }

  /// Boris's `fetch` names the server, and changes nothing of his log.
  void check_caught(const char* words) const {
    const Run caught = boris.tries({"fetch"});
    check_fails(caught, 3, words);
    check_has(caught.err, "The signed proof is in");
    check_has(boris.status("missing"), "Anna's email");
  }

  DishonestServer server;
  Game game{server.url(), cast_of(3), carried};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(Carried,
                  "a server that alters, swaps or withholds a payload is caught and named") {
  anna.does({"say", "An older one", "--to", "Dana"});
  const Path older = files_in(anna.folder() / "sent").back();
  play();
  SUBCASE("a changed byte") {
    server.doctor_pieces([](wire::Reply& reply) { reply.body.back() ^= 1; });
    check_caught("the dice server has altered or swapped it");
  }
  SUBCASE("another payload") {
    server.doctor_pieces([&](wire::Reply& reply) { reply.body = contents(older); });
    check_caught("the dice server has altered or swapped it");
  }
  SUBCASE("another payload, with a waybill to fit") {
    server.doctor_parcels([&](wire::Manifest& manifest) {
      for (wire::ListedParcel& listed : manifest.parcels) {
        listed.waybill.document.describe(contents(older));
      }
    });
    check_caught("the dice server has swapped or forged an email");
  }
  SUBCASE("one that was signed for another reader") {
    const auto others = parcel_records::handed(DishonestClient(anna).folder()).front().waybill;
    server.doctor_parcels([others](wire::Manifest& manifest) { manifest.parcels = {{1, others}}; });
    check_caught("the dice server has swapped or forged an email");
  }
  SUBCASE("listed, and not given") {
    server.doctor_pieces([](wire::Reply& reply) { reply = server_trouble(404, "no-parcel"); });
    check_caught("the dice server lists it, and does not hand it over");
  }
  SUBCASE("dropped") {
    server.doctor_parcels([](wire::Manifest& manifest) { manifest.parcels.at(0).dropped = true; });
    check_caught("has dropped it before you collected it");
  }
  SUBCASE("left off the list") {
    server.doctor_parcels([](wire::Manifest& manifest) {
      std::erase_if(manifest.parcels, [](const wire::ListedParcel& listed) {
        return listed.waybill.document.kind == LetterKind::turn;
      });
    });
    boris.does({"fetch"});
    check_has(boris.does({"status"}), "or the dice server keeps it back");
    anna.does({"say", "Your move"});
    check_caught("the dice server has lost or withholds an email of Anna's");
  }
  // It is said once, and then the game goes on by hand.
  CHECK(boris.tries({"fetch"}).code == 0);
  check_has(boris.does({"receive", anna.folder() / "sent"}), "your move");
}

TEST_CASE_FIXTURE(Carried, "an email that was spoilt once comes with the next fetch") {
  play();
  server.doctor_pieces([](wire::Reply& reply) { reply.body.clear(); });
  CHECK(boris.tries({"fetch"}).code == 3);
  server.doctor_pieces({});
  check_has(boris.does({"fetch"}), "your move");
}

TEST_CASE_FIXTURE(Carried,
                  "a server cannot say for a player that they have collected, or deny its docket") {
  play();
  const Digest parcel = parcel_records::handed(DishonestClient(anna).folder()).back().id();
  server.doctor_parcels([&](wire::Manifest& manifest) {
    manifest.collections = {
        sign(wire::Collection{{}, manifest.game, parcel, Seat(1)}, server.key())};
    manifest.lacking = {parcel};
  });
  check_has(anna.tries({"fetch"}).err, "the dice server had signed for your email");
  check_has(anna.does({"status"}), "Not collected by Boris or Dana");
  check_has(contents(files_in(anna.folder() / "evidence").at(0)), "docket");
}

TEST_CASE_FIXTURE(Carried, "an upload and a download go on where they stopped") {
  int sent = 0;
  server.play_hand_in([&](const auto& honest) {
    return ++sent > 4 ? server_trouble(503, "server-trouble") : honest();
  });
  play(6 * limits::mib);
  check_has(anna.does({"status"}), "NOT SENT");
  server.play_hand_in({});
  check_lacks(boris.does({"fetch"}), "applied");
  const int before = server.requests(wire::hand_in_route);
  check_has(anna.on_terminal({"send"}, ""), "Sending the email");
  // It asks how far it is, and sends the last four of seven pieces.
  CHECK(server.requests(wire::hand_in_route) - before == 5);

  int given = 0;
  server.doctor_pieces([&](wire::Reply& reply) {
    reply = ++given > 4 ? server_trouble(503, "server-trouble") : reply;
  });
  CHECK(boris.tries({"fetch"}).code == 75);
  server.doctor_pieces({});
  const std::string shown = boris.on_terminal({"fetch"}, "");
  check_has(shown, "Collecting an email");
  check_has(shown, "your move");
  CHECK(server.requests(wire::piece_route) == 5 + 3);
}

TEST_CASE_FIXTURE(Carried, "a server that is too old says so, and the email waits") {
  server.pose_as_first_release();
  play();
  check_has(anna.does({"status"}), "the dice server is too old to carry emails");
  check_has(boris.tries({"fetch"}).err, "too old to carry emails");
  CHECK(game.deliver(anna).size() == 1);

  const Game old(server.url(), cast_of(2), carried);
  CHECK(old["Boris"].status("delivery") == "players");
  old.begin_impulse();
  check_fails(old["Anna"].tries({"ask", "choosing-tables", "--for", "H1", "--live"}), 1,
              "have no live questions");
  check_fails(old["Boris"].tries(
                  {"orders", "set", boris.machine().file("o.yaml", "choosing-tables: ask me")}),
              1, "have no live questions");
  check_has(old["Anna"].tries({"say", "Hello"}).err, "must upgrade to read it");
}

TEST_CASE("the server's store and traffic hold no move, message or seat secret in clear") {
  DishonestServer server;
  const Game game(server.url(), cast_of(2), carried, false);
  const Player& anna = game["Anna"];
  const std::string code =
      anna.json({"status"}).at("invitations").items().at(0).at("code").string();
  game["Boris"].does({"join", code, game["Boris"].folder()});
  anna.does({"fetch"});
  game.begin_impulse("pass");
  anna.does({"add", "Note, CANARY-move"});
  anna.does({"attach", anna.machine().file("CANARY-name.sav", "CANARY-save")});
  anna.does({"say", "CANARY-message", "--attach", anna.machine() / "CANARY-name.sav"});
  anna.does({"done", "-m", "CANARY-note"});
  anna.does({"roll", "12", "--set", "needs=0"});
  check_has(game["Boris"].does({"fetch"}), "CANARY-move");

  Bytes seen = server.traffic();
  for (const Path& file : files_in(server.data())) {
    seen += contents(file);
  }
  check_has(seen, "Winter War");
  check_has(seen, "age-encryption.org");
  const Digest secret = InvitationCode::find_in(code).ticket.secret;
  for (const std::string& words :
       {std::string("CANARY"), std::string("mwif-bundle"), std::string("\x1F\x8B\x08\0\0\0\0\0", 8),
        code.substr(70, 30), secret.text(), std::string(secret.bytes()),
        to_base64(secret.bytes(), Padding::unpadded)}) {
    CHECK(!has_text(seen, words));
  }
}

TEST_CASE("a note in a phase without packets is not the server's to read") {
  DishonestServer server;
  const TempFolder folder;
  const Path rules = folder.file("bare.yaml",
                                 "name: Bare\nphases:\n  - {name: Call, owed: each phasing, bare: "
                                 "yes, then: [{advance: next-side}]}\n");
  const Game game(server.url(), each_for_themselves(2),
                  "rules = " + rules.string() + "\nturns = 2\ndelivery = server");
  game["Anna"].does({"done", "-m", "CANARY-note"});
  check_has(game["Boris"].does({"fetch"}), "| CANARY-note");
  CHECK(!has_text(server.traffic(), "CANARY"));
}

TEST_CASE("only a game's players hand in, and each collects only what is theirs") {
  const Daemon daemon;
  Game game(daemon.url(), cast_of(3), std::string(carried) + "spectators = 1");
  const Player& gita = game.admit(daemon.url(), "Gita", {"--watch"});
  const Player stranger("Erik");
  game["Boris"].does({"say", "Ours", "--to", "side"});
  const parcel_records::Handed theirs =
      parcel_records::handed(DishonestClient(game["Boris"]).folder()).back();
  const GameId id = theirs.docket.document.game;
  HttpClient http(daemon.url());

  const auto piece_for = [&](const Player& asker, std::size_t seat) {
    return problem_code(
        http.post(wire::piece_route, encode(sign(wire::PieceQuery{{}, id, Seat(seat), theirs.id()},
                                                 identity_of(asker).signing()))));
  };
  const auto list_for = [&](const Player& asker, wire::ParcelQuery query) {
    query.game = id;
    return http.post(wire::parcels_route, encode(sign(query, identity_of(asker).signing())));
  };
  CHECK(piece_for(game["Dana"], 2).empty());
  CHECK(piece_for(game["Anna"], 0) == "no-parcel");
  CHECK(piece_for(game["Anna"], 2) == "bad-signature");
  CHECK(piece_for(gita, 3) == "no-parcel");
  CHECK(piece_for(stranger, 4) == "bad-signature");
  check_has(list_for(game["Dana"], {.seat = Seat(2), .from = 1}).body, "waybill");
  check_lacks(list_for(game["Anna"], {.from = 1}).body, "waybill");
  check_lacks(list_for(gita, {.seat = Seat(3), .from = 1}).body, "waybill");
  CHECK(problem_code(list_for(stranger, {.from = 1})) == "bad-signature");
  const auto forged =
      sign(wire::Collection{{}, id, theirs.id(), Seat(2)}, identity_of(game["Anna"]).signing());
  CHECK(problem_code(list_for(game["Anna"], {.collected = {forged}})) == "bad-signature");

  const Bytes sealed = age::encrypt("x", {identity_of(stranger).keys().encryption});
  const auto hand_in = [&](const Player& sender, std::size_t seat, LetterKind kind, Serial event,
                           const Bytes& payload, const Bytes& sent = {}) {
    wire::Waybill waybill{{}, id, Seat(seat), kind, event, 4, {Seat(1)}};
    waybill.describe(payload);
    return http
        .post(wire::hand_in_route,
              encode(wire::HandIn{sign(waybill, identity_of(sender).signing())}) + "\n" +
                  (sent.empty() ? payload : sent))
        .body;
  };
  check_has(hand_in(game["Anna"], 0, LetterKind::message, 1, sealed), "docket");
  check_has(hand_in(stranger, 0, LetterKind::message, 1, sealed), "only those who are in a game");
  check_has(hand_in(gita, 3, LetterKind::message, 4, sealed), "only a game's players can hand in");
  check_has(hand_in(game["Anna"], 0, LetterKind::change, 2, sealed),
            "belongs to no event of its sender's");
  check_has(hand_in(game["Anna"], 0, LetterKind::turn, 1, sealed),
            "belongs to no event of its sender's");
  check_has(hand_in(game["Anna"], 0, LetterKind::invitation, 1, sealed),
            "no email that a player can hand in");
  check_has(hand_in(game["Anna"], 0, LetterKind::message, 1, "Buy now!"),
            "carries only encrypted emails");
  check_has(hand_in(game["Anna"], 0, LetterKind::change, 1, sealed, sealed + "x"),
            "not the piece that the waybill names");
  CHECK(problem_code(http.post(wire::hand_in_route, Bytes(2 * limits::mib, 'x'))) == "too-large");

  // What Anna has handed in is no email. Boris is told once whose it is.
  check_fails(game["Boris"].tries({"fetch"}), 3,
              "Anna's message email 1, as they handed it to the dice server");
  game["Boris"].does({"fetch"});
}

TEST_CASE("a false waybill takes no room, frames no server and hides no other email") {
  const Daemon daemon(Hosting{.sections = "[delivery]\nmegabytes = 2"});
  const Game game(daemon.url(), cast_of(3), carried, false);
  const Player& boris = game["Boris"];
  boris.does({"join", game.invitation("Boris"), boris.folder()});
  boris.does({"say", "Kept"});
  game["Anna"].does({"fetch"});
  const Identity cheat = identity_of(game["Anna"]);
  const Bytes junk = age::encrypt("x", {cheat.keys().encryption});
  const auto hand_in = [&](Seat to, ByteView payload, bool sent,
                           const std::optional<Digest>& hash = {}) {
    wire::Waybill waybill{
        {}, GameId::parse(boris.status("game")), Seat(), LetterKind::message, 1, 2, {to}};
    waybill.describe(payload);
    waybill.hash = hash.value_or(waybill.hash);
    return HttpClient(daemon.url())
        .post(wire::hand_in_route, encode(wire::HandIn{sign(waybill, cheat.signing())}) + "\n" +
                                       Bytes(sent ? payload : ""))
        .body;
  };
  const std::string held = daemon.does({"games", "--json"});
  CHECK(hand_in(Seat(1), Bytes((2 * limits::mib) - (5 * limits::kib), 'x'), false) ==
        R"({"format":1})");
  CHECK(daemon.does({"games", "--json"}) == held);
  check_has(hand_in(Seat(2), junk, true), "a seat that nobody has taken");
  check_has(hand_in(Seat(1), junk, true, sha256("an email yet to come")), "docket");
  check_fails(boris.tries({"fetch"}), 3, "is not what its sender told the dice server");
  CHECK(!parcel_records::has_seen(DishonestClient(boris).folder(), parcel_records::Seen::payload,
                                  sha256("an email yet to come")));
}

TEST_CASE_FIXTURE(Carried, "a list of emails without an end is given up") {
  anna.does({"say", "Hello"});
  wire::ListedParcel listed{0,
                            parcel_records::handed(DishonestClient(anna).folder()).back().waybill};
  listed.waybill.document.event = 1000;
  server.doctor_parcels([&](wire::Manifest& manifest) {
    listed.number += limits::parcels_a_game;
    manifest.parcels = {listed};
    manifest.more = true;
  });
  check_fails(boris.tries({"fetch"}), 3, "lists more emails than a game can have");
}

TEST_CASE("a message cannot be passed off as meant for another reader") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3));
  game["Boris"].does({"say", "I resign", "--to", "Dana"});
  const Bytes plain = age::decrypt(payload_of(game["Boris"].new_emails().at(0)),
                                   {identity_of(game["Dana"]).decryption()});
  const Path passed = game["Dana"].machine().file(
      "passed.mwif", age::encrypt(plain, {identity_of(game["Anna"]).keys().encryption}));
  check_fails(game["Anna"].tries({"receive", passed}), 1, "is not addressed to you");
  check_lacks(game["Anna"].does({"messages"}), "resign");
}

TEST_CASE("an asker cannot show other moves with a live question than it made final") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  game.begin_impulse();
  anna.does({"add", "ULMv, P1, U199, H2010, H2011"});
  anna.does({"ask", "choosing-tables", "--for", "H1", "--live"});
  const DishonestClient cheat(anna);
  Bundle bundle = cheat.open(anna.new_emails().at(0));
  bundle.draft = edited(bundle.draft.value(), "H2011", "H2099");
  check_fails(game["Boris"].tries({"receive", cheat.send(bundle)}), 3,
              "Anna signed this email, and it is false");
}

TEST_CASE_FIXTURE(Carried, "a server that answers for a player who said ask me is caught") {
  boris.orders("choosing-tables: ask me");
  game.begin_impulse();
  anna.does({"roll", "free", "--for", "luck"});
  server.rig([](Stamp& stamp, std::vector<Opening>& /*openings*/) {
    stamp.goes_live = {};
    stamp.consult = [](const Answer& /*asked*/) { return Strings{"blitz"}; };
  });
  anna.does({"ask", "choosing-tables", "--for", "H1", "--power", "USSR"});
  check_fails(boris.tries({"fetch"}), 3, "give \"ask me\"");
}

}  // namespace
}  // namespace mwif::test
