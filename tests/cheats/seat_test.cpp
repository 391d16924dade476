// Someone who wants another player's seat.

#include "mwif_pbem/link/http_client.h"
#include "mwif_pbem/link/signed_requests.h"
#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/post/out/due_emails.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/dishonest_server.h"

namespace mwif::test {
namespace {

TEST_CASE("an invitation works once and is then forgotten") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3), "", false);
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  const Player thief("Eve");
  check_fails(anna.tries({"done"}), 1, "Boris and Dana have yet to join");
  check_fails(anna.tries({"join", game.invitation("Boris"), anna.machine() / "second"}), 1,
              "already holds Anna's seat");
  thief.does({"join", game.invitation("Boris"), thief.folder()});
  check_fails(boris.tries({"join", game.invitation("Boris"), boris.folder()}), 1,
              "Boris's seat is already taken");
  CHECK(!path_exists(boris.folder()));

  anna.does({"fetch"});
  CHECK(anna.status("status") == "awaiting");
  CHECK(anna.status("roster") == thief.status("roster"));
  CHECK(DishonestClient(anna).folder().text("invitation P2").empty());
  CHECK(!DishonestClient(anna).folder().text("invitation P3").empty());
  CHECK(files_in(anna.folder() / "outbox").size() == 2);
}

TEST_CASE("a pinned key keeps a seat from whoever steals its invitation") {
  const Daemon daemon;
  Player anna("Anna");
  const Player boris("Boris");
  const Player thief("Eve");
  const std::string pinned =
      game_ini(daemon.url(), cast_of(2), "") + "key = " + split(boris.does({"key"}), "\n").front();
  anna.does({"new", anna.machine().file("game.ini", pinned), anna.folder()});
  const Path invitation = anna.new_emails().at(0);
  check_fails(thief.tries({"join", invitation, thief.folder()}), 1, "reserved for key");
  boris.does({"join", invitation, boris.folder()});
  CHECK(boris.status("status") == "playing");
}

TEST_CASE("a founder who changes the rules is pointed out at joining") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "", false);
  const Identity founder = identity_of(game["Anna"]);
  const Bundle honest = read_bundle(payload_of(game.invitation("Boris"))).bundle;
  Charter charter = honest.charter.value().document;
  Ruleset lax = charter.ruleset;
  std::ranges::find(lax.steps, "6", &Step::id)->once = false;
  charter.ruleset = lax;
  const Terms terms(sign(charter, founder.signing()));
  const Path folder = game["Anna"].machine() / "crooked";
  Folder::create(folder, founder, terms, Seat(0),
                 {{outbox::invitation_secret(Seat(1)), honest.ticket.value().secret.text()}});
  News news;
  {
    Session session(folder, founder, news);
    session.send(requests::enrolment(session.folder(), std::nullopt));
  }
  const Player& boris = game["Boris"];
  check_has(boris.tries({"join", news.emails.at(0).message, boris.machine() / "crooked"}).err,
            "differ from this release's own");
  check_lacks(boris.tries({"join", game.invitation("Boris"), boris.folder()}).err, "differ");
}

TEST_CASE("the server cannot put its own keys into a seat") {
  DishonestServer server;
  const Game game(server.url(), cast_of(2), "", false);
  game["Boris"].does({"join", game.invitation("Boris"), game["Boris"].folder()});
  const Identity puppet = Identity::generate();
  server.doctor_journal([&](wire::Page& page) {
    Event& join = page.records.back().event;
    join.request.document.body.enrolment.value().keys = puppet.keys();
    join.request = sign(join.request.document, puppet.signing());
    join.receipt.document.request = hash_of(join.request.document);
    join.receipt.document.player_key = puppet.keys().signing;
    join.receipt = sign(join.receipt.document, server.key());
  });
  check_fails(game["Anna"].tries({"fetch"}), 3, "not vouched for by Boris's invitation");
}

TEST_CASE("an invitation reads no more of the journal than the seating") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  const Bundle invitation = read_bundle(payload_of(game.invitation("Boris"))).bundle;
  const auto read_with = [&](const Digest& secret) {
    const wire::Query query{{}, invitation.letter.game, Seat(1), 1};
    return HttpClient(daemon.url())
        .post(wire::journal_route, encode(sign(query, SigningKey(secret))));
  };
  CHECK(decode<wire::Page>(read_with(invitation.ticket.value().secret).body).records.size() == 2);
  CHECK(read_with(random_secret()).status == 403);
}

}  // namespace
}  // namespace mwif::test
