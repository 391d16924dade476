#include "tests/support/world.h"

namespace mwif::test {
namespace {

struct Teams {
  Daemon daemon{};
  Game game{daemon.url(), cast_of(4)};
  Player* anna = &game["Anna"];
  Player* boris = &game["Boris"];
  Player* chen = &game["Chen"];
  Player* dana = &game["Dana"];
};

TEST_CASE_FIXTURE(Teams, "a player overtaken by a teammate keeps the draft") {
  chen->does({"add", "Note, banzai"});
  anna->does({"take"});
  check_has(anna->does({"take"}), "already taken");
  check_fails(chen->tries({"roll", "weather"}), 75, "Anna is due");
  CHECK(chen->status("waiting_for") == R"(["Anna"])");
  check_has(chen->log(), "banzai");
  check_fails(chen->tries({"take"}), 1, "Anna has taken the move");

  game.begin_impulse();
  anna->does({"done"});
  check_fails(chen->tries({"done"}), 75,
              "you have not received Anna's email for Sep/Oct 1939 impulse 1, L1");
  CHECK(chen->status("next") == "[]");
  game.deliver(*anna);
  check_has(chen->does({"status"}), "Your draft is from W1");
  chen->does({"done"});
  chen->does({"roll", "12", "--set", "needs=0"});
  game.deliver(*chen);
  check_has(boris->log(), "banzai");
}

TEST_CASE_FIXTURE(Teams, "of two teammates who roll at once one gets the weather") {
  Child first(anna->command({"roll", "weather"}));
  Child second(chen->command({"roll", "weather"}));
  CHECK(std::multiset{first.wait().code, second.wait().code} == std::multiset{0, 75});
  boris->does({"fetch"});
  CHECK(boris->status("serial") == "6");  // Four seats, one baton and one roll.
}

TEST_CASE_FIXTURE(Teams, "a phase that is passed on keeps its one weather roll") {
  const Json weather = anna->json({"roll", "weather"});
  check_fails(anna->tries({"done", "--pass-to", "Boris"}), 1, "not a teammate");
  anna->does({"done", "--pass-to", "chen"});
  CHECK(game.deliver(*anna).size() == 1);
  CHECK(chen->status("phase") == "W1");
  check_has(boris->log(), "P1, W1, passed to Chen");
  CHECK(chen->json({"roll", "weather"}).at("serial").integer() == weather.at("serial").integer());
  chen->does({"done"});
  CHECK(chen->status("phase") == "W3");
}

TEST_CASE_FIXTURE(Teams, "actions are chosen by player and played in rule order") {
  anna->does({"roll", "weather"});
  anna->does({"done"});
  check_fails(anna->tries({"done", "--choose", "Chen=naval"}), 1, "nothing is chosen for Anna");
  check_fails(anna->tries({"done", "--choose", "land", "--choose", "Boris=pass"}), 1,
              "their own side");
  anna->does({"done", "--choose", "land", "--choose", "Chen=naval", "--choose", "japan=air"});
  game.deliver(*anna);
  CHECK(chen->status("phase") == "N1");
  check_fails(chen->tries({"done"}), 1, "N1 needs --set areas=N");
  chen->does({"done", "--set", "areas=0"});
  CHECK(chen->status("phase") == "A1");
  chen->does({"done"});
  CHECK(game.deliver(*chen).size() == 1);
  CHECK(anna->status("phase") == "L1");
  CHECK(anna->status("waiting_for") == R"(["Anna"])");
}

TEST_CASE_FIXTURE(Teams, "nobody finishes a sealed phase for a teammate who has begun it") {
  game.end_first_turn();
  dana->does({"draw", "13.2", "--from", "0,1,2"});
  check_fails(boris->tries({"done", "--for-side"}), 1, "Dana has begun this phase");
  anna->does({"done", "--for-side"});
  check_fails(chen->tries({"done"}), 75, "Boris and Dana are due");
  dana->does({"done", "--for-side"});
  chen->does({"receive", anna->new_emails().at(0)});
  check_has(chen->does({"receive", dana->new_emails().at(0)}),
            "by Anna:\n  Anna finishes E3: for the whole side");
}

TEST_CASE_FIXTURE(Teams, "sealed packets enter the log in seat order whatever the mail does") {
  game.end_first_turn();
  Strings mail;
  for (Player* player : {dana, chen, boris, anna}) {
    player->does({"add", "Note, from " + player->name()});
    player->does({"done"});
    mail.push_back(player->new_emails().at(0));
  }
  CHECK(boris->json({"receive", mail[3]}).at("received").items().at(0).at("result").string() ==
        "applied");
  CHECK(boris->status("waiting_for") == R"(["Chen","Dana"])");
  for (const auto& player : game.players()) {
    std::ranges::rotate(mail, mail.begin() + 1);
    for (const std::string& email : mail) {
      player->does({"receive", email});
    }
  }
  game.check_same_log();
  const std::string log = boris->log();
  CHECK(log.find("from Anna") < log.find("from Boris"));
  CHECK(log.find("from Chen") < log.find("from Dana"));
  check_has(log, "from Dana");
}

}  // namespace
}  // namespace mwif::test
