// A host who plays in a game on their own server.

#include <csignal>

#include "common/journal/dice.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/dishonest_server.h"

namespace mwif::test {
namespace {

TEST_CASE("a proposal that a slow clock has dated back does not take effect") {
  Daemon daemon;
  daemon.restart_after(-40);
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  check_has(anna.tries({"roll", "weather"}).err, "One of the two clocks is wrong");
  check_has(boris.tries({"fetch"}).err, "the dice server has dated event #3");
  Strings proposal = {"propose", "end"};
  SUBCASE("the end of the game") {}
  SUBCASE("the opponent's seat") {
    proposal = {"propose", "reseat", "Boris", "--keys", Player("Puppet").does({"key"})};
  }
  anna.does(proposal);
  daemon.restart_after(0);
  // Her own tool will not believe it either, so she asks the server herself.
  const DishonestClient host(anna);
  const Event consent =
      event_in(host.post(host.signed_again({.request = {{.game = host.folder().terms().id(),
                                                         .seat = Seat(0),
                                                         .kind = Kind::consent,
                                                         .seen = host.folder().state().head,
                                                         .body = {.about = 4}},
                                                        {}}})));
  REQUIRE(consent.outcome().enacts == 4);

  const char* caught = "counts a notice of 30 days as passed, but it came too soon";
  check_fails(boris.tries({"fetch"}), 3, caught);
  CHECK(boris.status("status") == "playing");
  CHECK(files_in(boris.folder() / "evidence").size() == 1);
  check_has(boris.does({"status"}), "which cuts a notice short");
  check_fails(boris.tries({"audit"}), 3, "which cuts a notice short");
  boris.wait_days(45);
  check_fails(boris.tries({"fetch"}), 3, caught);
}

TEST_CASE("a player who has only had emails rejects a proposal that is dated before them") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.begin_impulse();
  const auto on_day = [&](int day) {
    daemon.restart_after(day);
    anna.wait_days(day);
  };
  on_day(40);
  boris.wait_days(40);
  boris.does({"receive", game.end_impulse("Anna")});
  on_day(5);
  anna.does({"fetch"});
  anna.does({"propose", "end"});
  on_day(40);
  anna.does({"consent"});
  check_fails(boris.tries({"fetch"}), 3, "it came too soon");
}

TEST_CASE("the audit tells of a notice that began before the game did") {
  Daemon daemon;
  daemon.restart_after(-40);
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  anna.wait_days(-40);
  anna.does({"fetch"});
  anna.does({"propose", "end"});
  daemon.restart_after(0);
  anna.wait_days(0);
  anna.does({"consent"});
  check_has(anna.json({"audit"}).at("doubts").text(), "the notice may have been cut short");
}

TEST_CASE("a move that a slow clock has dated back is not followed") {
  Daemon daemon;
  const Daemon own;
  daemon.restart_after(-40);
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  anna.wait_days(-40);
  anna.does({"fetch"});
  anna.does({"roll", "weather"});
  anna.does({"propose", "move", own.url()});
  anna.wait_days(0);
  anna.does({"fetch"});
  check_fails(game["Boris"].tries({"receive", anna.new_emails().back()}), 3, "it came too soon");
}

TEST_CASE("one event that is dated a year ahead delays no mail and no notice") {
  const Hosting gathering{"", "[mail]\ngather = 1"};
  Daemon daemon(gathering);
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const std::string usual_end =
      anna.json({"propose", "end"}).at("proposals").items().at(0).at("notice_ends").string();
  anna.does({"propose", "--withdraw"});
  daemon.restart_after(366);
  const Run slip = anna.tries({"--json", "roll", "weather"});
  check_has(slip.err, "by this computer's clock it is only");
  daemon.restart_after(0);
  static_cast<void>(daemon.dice_email(slip.json().at("serial").integer(), 2));
  const Json later = anna.json({"roll", "free", "--for", "luck"});
  static_cast<void>(daemon.dice_email(later.at("serial").integer(), 2));
  const Json open = anna.json({"propose", "end"}).at("proposals").items().at(0);
  CHECK(days_between(Time::parse(usual_end), Time::parse(open.at("notice_ends").string())) == 0);
}

/// Boris hosts. With `first_release` the game has semantics 1.
class Hosted {
 public:
  explicit Hosted(bool first_release = false) {
    if (first_release) {
      server.pose_as_first_release();
    }
    game.emplace(server.url(), cast_of(2));
  }

  [[nodiscard]] Player& anna() const { return game.value()["Anna"]; }
  [[nodiscard]] Player& boris() const { return game.value()["Boris"]; }

  /// He works out Anna's throw, and answers "try later". Returns its event, which he then forgets.
  Event hold_back(const Strings& command) {
    Event seen;
    server.play([](const wire::Submission& submission, const std::function<wire::Reply()>& honest) {
      return is_throw(submission.request.document.kind) ? busy() : honest();
    });
    check_fails(anna().tries(command), 75, "busy");
    server.back_up();
    server.play([&](const wire::Submission& /*same*/, const std::function<wire::Reply()>& honest) {
      seen = event_in(honest());
      return busy();
    });
    check_fails(anna().tries(command), 75, "busy");
    server.restore();
    server.play({});
    return seen;
  }

  /// Her next request then starts afresh.
  void make_her_give_up() const {
    boris().does({"dispute", "-m", "One moment"});
    check_has(anna().tries({"fetch"}).err, "did not take place");
    boris().does({"dispute", "--withdraw"});
  }

  DishonestServer server;
  std::optional<Game> game;

 private:
  static wire::Reply busy() {
    return {503, wire::problem(Error(Fault::temporary, "busy", "it is busy")).text()};
  }
};

const Strings& first_ask() {
  static const Strings ask = {"ask", "choosing-tables", "--for", "Lodz", "--set", "odds=4:1"};
  return ask;
}

TEST_CASE_FIXTURE(Hosted, "orders that are lodged once the question is known do not answer it") {
  boris().orders("choosing-tables: assault\n");
  game->begin_impulse();
  hold_back(first_ask());
  boris().orders("choosing-tables: blitz\n");
  CHECK(anna().json(first_ask()).at("answer").string() == "assault");
  CHECK(anna().json({"audit"}).at("doubts").text() == "[]");
}

TEST_CASE("under semantics 1 such orders are flagged for all") {
  Hosted table(true);
  table.game->begin_impulse();
  table.hold_back(first_ask());
  table.boris().orders("choosing-tables: blitz\n");
  const char* flag = "Boris lodged the orders that answer it, #6, after it had been sent";
  check_has(table.anna().tries(first_ask()).err, flag);
  check_has(table.boris().does({"receive", table.game->end_impulse("Anna")}), flag);
  check_has(table.boris().does({"audit"}), flag);
}

TEST_CASE("under semantics 1 a note tells of orders that overtook an ask that was given up") {
  Hosted table(true);
  table.game->begin_impulse();
  table.hold_back(first_ask());
  table.boris().orders("choosing-tables: blitz\n");
  table.make_her_give_up();
  const char* told = "before and got no answer, and Boris lodged the orders that answer it";
  check_has(table.anna().tries(first_ask()).err, told);
  static_cast<void>(table.game->end_impulse("Anna"));
  check_has(table.boris().does({"receive", table.anna().folder() / "outbox"}), told);
}

TEST_CASE_FIXTURE(Hosted, "orders that a move leaves behind under an ask are told of") {
  Daemon other;
  boris().orders("choosing-tables: blitz\n");
  game->begin_impulse();
  hold_back(first_ask());
  anna().does({"propose", "move", other.url()});
  other.restart_after(31);
  anna().wait_days(31);
  anna().does({"fetch"});
  check_has(anna().tries(first_ask()).err, "left behind any orders of Boris's");
}

TEST_CASE_FIXTURE(Hosted, "the server, the owner and the audit agree that HQ means HQ-I") {
  boris().orders("choosing-losses:\n  answer: weakest\n  spare: HQ\n");
  game->begin_impulse();
  const Strings ask = {"ask",       "choosing-losses",
                       "--for",     "Lodz",
                       "--options", "Rydz HQ-I cost=5 strength=2, Lodz INF cost=3 strength=4"};
  CHECK(anna().json(ask).at("answer").string() == "Lodz");
  boris().does({"receive", game->end_impulse("Anna")});
  game->agree("Anna", {"end"});
  check_has(anna().does({"audit"}), "Nothing false was found.");
}

const Strings& chit_draw() {
  static const Strings draw = {"draw", "entry-markers", "--pool", "entry"};
  return draw;
}

TEST_CASE_FIXTURE(Hosted, "a pool does not change while a draw from it is held back") {
  anna().does({"pool", "make", "entry", "--from", "a,b,c,d,e,f,g,h"});
  game->end_first_turn();
  hold_back(chit_draw());
  const char* waits = "Anna is in the middle of a draw from a pool";
  check_fails(boris().tries({"pool", "add", "entry", "--from", "x,y,z"}), 75, waits);
  check_fails(boris().tries(chit_draw()), 75, waits);
  boris().does({"roll", "free", "--for", "luck"});

  const DishonestClient host(boris());
  wire::Submission draw = host.roll({.step = "free", .subject = "more"});
  draw.request.document.kind = Kind::draw;
  check_has(refusal_in(host.post(host.signed_again(draw))), waits);
  anna().does(chit_draw());
  boris().does(chit_draw());
}

TEST_CASE("under semantics 1 a pool that has changed under a draw is flagged") {
  Hosted table(true);
  table.anna().does({"pool", "make", "entry", "--from", "a,b,c,d"});
  table.game->end_first_turn();
  table.hold_back(chit_draw());
  table.boris().does({"pool", "add", "entry", "--from", "x,y,z"});
  const char* flag = "Boris changed the pool with #";
  check_has(table.anna().tries(chit_draw()).err, flag);
  check_has(table.anna().does({"audit"}), flag);
}

const Strings& big_roll() {
  static const Strings roll = {"roll", "land-combat", "--for", "Lodz", "--dice", "5d1000"};
  return roll;
}

TEST_CASE_FIXTURE(Hosted, "a move to the same key gives the same dice") {
  game->begin_impulse();
  const Event disliked = hold_back(big_roll());
  game->agree("Boris", {"move", edited(server.url(), "127.0.0.1", "localhost")});
  CHECK(anna().json(big_roll()).at("dice").text() ==
        encode(disliked.outcome().result.value().dice));
}

constexpr const char* asked_twice =
    "Anna had asked the old server for a roll (Land combat, Lodz), and got no answer";

TEST_CASE_FIXTURE(Hosted, "after a move to another key all are told of the roll") {
  const Daemon other;
  game->begin_impulse();
  hold_back(big_roll());
  SUBCASE("it is still waiting") {}
  SUBCASE("he has made her give it up") { make_her_give_up(); }
  boris().does({"propose", "move", other.url()});
  game->deliver(boris());
  check_has(anna().does({"consent"}), asked_twice);
  check_has(boris().does({"receive", anna().new_emails().back()}), asked_twice);
  anna().does(big_roll());
  check_has(boris().does({"audit"}), asked_twice);
  const Json moved = boris().json({"audit"}).at("changes").items().back();
  const Path email = other.dice_email(moved.at("serial").integer(), 2);
  CHECK(read_bundle(payload_of(email)).bundle.letter.format.number == 2);
}

TEST_CASE_FIXTURE(Hosted, "a roll that is sent again after a move without its player is flagged") {
  Daemon other;
  game->begin_impulse();
  hold_back(big_roll());
  boris().does({"propose", "move", other.url()});
  other.restart_after(31);
  boris().wait_days(31);
  anna().wait_days(31);
  boris().does({"fetch"});
  game->deliver(boris());
  anna().does({"consent"});
  const char* flag = "it was asked for twice";
  check_has(anna().tries(big_roll()).err, flag);
  check_has(boris().does({"receive", game->end_impulse("Anna")}), flag);
}

TEST_CASE("under semantics 1 a note tells of a roll that a move gives new dice") {
  Hosted table(true);
  table.game->begin_impulse();
  table.hold_back(big_roll());
  SUBCASE("it is still waiting") {}
  SUBCASE("he has made her give it up") { table.make_her_give_up(); }
  table.game->agree("Boris", {"move", edited(table.server.url(), "127.0.0.1", "localhost")});
  table.anna().does(big_roll());
  check_has(table.boris().does({"receive", table.game->end_impulse("Anna")}),
            "it was asked for twice");
}

TEST_CASE_FIXTURE(Hosted, "dice that a host has chosen pass, and the audit gives their chance") {
  const DishonestClient client(anna());
  const auto own_value = [&](std::int64_t number) {
    return dice_value(identity_of(anna()).secret(), client.folder().terms().id(), Seat(0), number);
  };
  const Purpose one_die{.dice = Dice{1, 10}};
  std::optional<Digest> chosen;
  std::int64_t number = 1;
  server.rig([&](Stamp& stamp, std::vector<Opening>& /*openings*/) {
    stamp.value = chosen.value_or(stamp.value.value());
    chosen = random_secret();
    for (++number; resolve(one_die, "", own_value(number), *chosen).dice.at(0) != 10;) {
      chosen = random_secret();
    }
    stamp.next = commitment(*chosen);
  });
  anna().does({"roll", "free", "--for", "the first", "--dice", "1d6"});
  for (const char* subject : {"a", "b", "c", "d", "e"}) {
    CHECK(anna().json({"roll", "free", "--for", subject}).at("total").integer() == 10);
  }
  const std::string audit = anna().does({"audit"});
  check_has(audit,
            "5 in a row showed 10. As many fair dice have such a run of 10s 1 time in 100,000.");
  check_has(audit, "No audit can show that a host who plays has chosen their own dice.");
}

TEST_CASE("new and join say what the host could do") {
  DishonestServer server;
  const char* older = "This game has the rules of release 0.1.0";
  for (const bool first_release : {false, true}) {
    if (first_release) {
      server.pose_as_first_release();
    }
    Player anna("Anna");
    const Player boris("Boris");
    const Run founded =
        anna.tries({"new", anna.machine().file("game.ini", game_ini(server.url(), cast_of(2), "")),
                    anna.folder()});
    const Run joined = boris.tries({"join", anna.new_emails().at(0), boris.folder()});
    for (const Run& run : {founded, joined}) {
      CHECK(run.code == 0);
      check_has(run.err, "host must be neutral");
      CHECK(has_text(run.err, older) == first_release);
    }
    CHECK(DishonestClient(boris).folder().terms().charter().semantics == (first_release ? 1 : 2));
  }
  check_has(run({player_program(), "--help"}).out, "host must be neutral");

  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  check_fails(game["Anna"].tries({"propose", "move", server.url()}), 1, "too old for this game");
}

}  // namespace
}  // namespace mwif::test
