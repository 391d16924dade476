// A Skirmish player whose tool obeys no rule, and a stranger who wants more than a seat gives.

#include <algorithm>
#include <utility>

#include "common/platform/system.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/link/http_client.h"
#include "mwif_pbem/link/signed_requests.h"
#include "mwif_pbem/play/session/session.h"
#include "tests/support/arena.h"
#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

/// Anna's turn, with no referee at her end. Returns its email.
Path unrefereed_turn(const Game& game, const Strings& entries, const Seats& eliminates = {},
                     const std::string& rolls_for = "") {
  {
    News news;
    Session session(game["Anna"].folder(), identity_of(game["Anna"]), news);
    Items items;
    for (const std::string& entry : entries) {
      items.push_back({.entry = entry});
    }
    if (!rolls_for.empty()) {
      session.send(requests::thrown(
          session.folder(), Kind::roll,
          {.step = "combat", .subject = rolls_for, .round = 1, .dice = Dice{2, 10}},
          std::exchange(items, {})));
    }
    session.send(requests::done(session.folder(), {{.eliminates = eliminates}, false, {}}, items));
  }
  return game["Anna"].new_emails().at(0);
}

TEST_CASE("an over-long move is caught on receipt, and a rewind cures it") {
  const Daemon daemon;
  const TempFolder folder;
  const Game game(daemon.url(), each_for_themselves(2), with_arena(folder));
  reach_annas_turn(game);
  Player& boris = game["Boris"];
  const std::string board = boris.does({"board"});
  const std::string start = game["Anna"].status("serial");
  const Path email = unrefereed_turn(game, {"Move, U1, F3"});
  for (const char* command : {"verify", "receive"}) {
    const Run received = boris.tries({command, email});
    check_fails(received, 3, "Anna signed this email, and it is false");
    check_has(received.err, "the 1st Infantry has 3 movement points, and A2 to F3 takes 5");
  }
  CHECK(boris.does({"board"}) == board);
  check_fails(game["Anna"].tries({"audit"}), 3, "\"Move, U1, F3\" is illegal");
  check_has(boris.does({"dispute", "-m", "Too far"}), "paused");
  check_fails(boris.tries({"play", "move 3 H2"}), 1, "paused");

  game.agree("Boris", {"rewind", "--event", start});
  game["Anna"].does({"play", "move 1 D3", "--done"});
  game.deliver(game["Anna"]);
  game.check_same_log();
  check_has(boris.does({"audit"}), "Nothing false was found");
}

TEST_CASE("every other kind of illegal turn is caught on receipt") {
  struct Cheat {
    Strings entries;
    Seats eliminates;
    std::string rolls_for;
    const char* words;
  };
  const Daemon daemon;
  const TempFolder folder;
  for (const Cheat& cheat : std::vector<Cheat>{
           {{"Move, U2, C1", "Move, U2, F1"}, {}, "", "has already moved"},
           {{"Move, U4, H1"}, {}, "", "have no piece 4"},
           {{"Make, armor, B1"}, {}, "", "armor costs 14 resources"},
           {{"Move, U2, E1", "Atck, U2, U4"}, {}, "U2", "weapon range of 1"},
           {{"Move, U2, F1", "Atck, U2, U4"}, {}, "", "has not been rolled"},
           {{"Move, U2, F1"}, {}, "U2", "no attack calls for this roll"},
           {{"Plac, Blues, U9, B1"}, {}, "", "no such entry"},
           {{}, {Seat(1)}, "", "it eliminates Boris, but by the board that is nobody"}}) {
    const Game game(daemon.url(), each_for_themselves(2), with_arena(folder));
    reach_annas_turn(game);
    check_fails(
        game["Boris"].tries(
            {"receive", unrefereed_turn(game, cheat.entries, cheat.eliminates, cheat.rolls_for)}),
        3, cheat.words);
    game["Boris"].does({"fetch"});
    CHECK(game["Boris"].status("winners") == "null");
  }
}

TEST_CASE("the server gives a stranger or a spectator no more than the game allows") {
  const Daemon daemon;
  const Game closed(daemon.url(), cast_of(2), "public = yes\nspectators = 0");
  Game game(daemon.url(), each_for_themselves(1),
            with_rules("ini_examples/take-turns.yaml") + "max_players = 2\nspectators = 0");
  game.admit(daemon.url(), "Boris");
  game["Anna"].does({"roll", "dice", "--secret=me"});
  const SigningKey stranger(random_secret());
  HttpClient http(daemon.url());
  const auto ask = [&](std::string_view route, const Player& of, const SigningKey& key, Seat seat) {
    return http.post(
        route,
        encode(sign(wire::Query{{}, GameId::parse(of.status("game")), seat, 1, {}, true}, key)));
  };
  CHECK(ask(wire::journal_route, closed["Anna"], stranger, Seat()).status == 403);
  CHECK(ask(wire::charter_route, closed["Anna"], stranger, Seat()).status == 403);
  CHECK(decode<wire::Page>(ask(wire::journal_route, game["Anna"], stranger, Seat()).body)
            .records.size() == 2);

  Game watched(daemon.url(), each_for_themselves(2),
               with_rules("ini_examples/take-turns.yaml") + "spectators = 1");
  const Player& wanda = watched.admit(daemon.url(), "Wanda", {"--watch"});
  watched["Anna"].does({"roll", "dice", "--secret=side"});
  wanda.does({"fetch"});
  check_has(refusal_in(DishonestClient(wanda).post(DishonestClient(wanda).roll({.step = "dice"}))),
            "only watches");
  watched["Anna"].does({"done", "--eliminate", "Boris"});
  const SigningKey wandas = identity_of(wanda).signing();
  for (const wire::Reply& reply : {ask(wire::journal_route, wanda, stranger, Seat()),
                                   ask(wire::journal_route, wanda, wandas, Seat(2))}) {
    const auto page = decode<wire::Page>(reply.body);
    CHECK(page.records.size() == 5);
    CHECK(std::ranges::none_of(
        page.records, [](const wire::Record& record) { return record.secrets || record.lodged; }));
  }
  const auto uncover = [&](const SigningKey& key, Seat seat, bool meant) {
    return http
        .post(wire::secrets_route,
              encode(sign(
                  wire::Query{{}, GameId::parse(wanda.status("game")), seat, 1, {}, false, meant},
                  key)))
        .status;
  };
  CHECK(uncover(wandas, Seat(2), true) == 403);
  // Nor does a query serve that a player has sent to a server of the spectator's.
  CHECK(uncover(identity_of(watched["Anna"]).signing(), Seat(), false) == 403);
  CHECK(uncover(identity_of(watched["Anna"]).signing(), Seat(), true) == wire::ok);

  const wire::OwnGames own{{}, PublicKey::parse(daemon.key()), wandas.public_key(), now(), 1};
  wire::OwnGames old = own;
  old.time = days_after(now(), -2);
  CHECK(http.post(wire::own_games_route, encode(sign(own, wandas))).status == wire::ok);
  CHECK(http.post(wire::own_games_route, encode(sign(own, stranger))).status == 403);
  CHECK(http.post(wire::own_games_route, encode(sign(old, wandas))).status == 403);
}

}  // namespace
}  // namespace mwif::test
