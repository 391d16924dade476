#include <random>

#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// Plays by `next` alone, and by mail alone once the game has begun. Of the moves that it has
/// tried least in a phase it picks one at random, which brings the rare phases within a few games.
class RandomPlayers {
 public:
  explicit RandomPlayers(unsigned seed) : random_(seed) {}

  void play(const Game& game) {
    while (move(game)) {
    }
    for (const auto& player : game.players()) {
      CHECK(player->status("status") == "finished");
    }
    game.check_same_log();
  }

  [[nodiscard]] Strings unreached() const {
    Strings phases =
        split("S1 S2 S3 W1 W2 W3 P1 N1 N2 N3 N4 N5 A1 L1 12 E1 E2 E3 E4 E5 E6 E6P 18 4 E7 E8", " ");
    std::erase_if(phases, [&](const std::string& phase) { return reached_.contains(phase); });
    return phases;
  }

 private:
  bool move(const Game& game) {
    std::vector<Player*> order;
    for (const auto& player : game.players()) {
      order.push_back(player.get());
    }
    std::ranges::shuffle(order, random_);
    for (Player* player : order) {
      const Json status = player->json({"status"});
      if (!status.at("next").items().empty()) {
        const std::string& phase = status.at("phase").string();
        reached_.insert(phase);
        Strings command = pick(phase, from_json<std::vector<Strings>>(status.at("next")));
        command.insert(command.begin(), "--json");
        const Run result = player->tries(command);
        if (result.code == 0) {
          deliver(game, *player, from_json<Strings>(result.json().at("emails")));
        } else {
          // No email tells a player that a teammate has begun.
          REQUIRE_MESSAGE(result.json().at("error").at("code").string() == "overtaken", result.err);
          REQUIRE(player->status("serial") != status.at("serial").text());
        }
        return true;
      }
    }
    return false;
  }

  Strings pick(const std::string& phase, std::vector<Strings> next) {
    std::ranges::shuffle(next, random_);
    const auto tries = [&](const Strings& move) -> int& {
      return tried_[phase + " " + join(move)];
    };
    const Strings& chosen = *std::ranges::min_element(next, {}, tries);
    ++tries(chosen);
    return chosen;
  }

  void deliver(const Game& game, const Player& sender, Strings emails) {
    if (emails.empty()) {
      return;
    }
    for (const char* phase : {"E7", "E8"}) {
      if (contents(emails.back()).find("\n" + std::string(phase) + ": ") != std::string::npos) {
        reached_.insert(phase);
      }
    }
    emails.push_back(emails.front());
    for (const auto& player : game.players()) {
      std::ranges::shuffle(emails, random_);
      Strings command = emails;
      command.insert(command.begin(), "receive");
      if (player.get() != &sender) {
        player->does(command);
      }
    }
  }

  std::mt19937 random_;
  std::map<std::string, int> tried_;
  std::set<std::string> reached_;
};

void play_every_phase(int players) {
  constexpr int most_games = 12;
  const Daemon daemon;
  RandomPlayers bots(static_cast<unsigned>(1939 + players));
  for (int games = 0; games < most_games && !bots.unreached().empty(); ++games) {
    bots.play(Game(daemon.url(), cast_of(players), "options = 46\nturns = 2"));
  }
  CHECK(bots.unreached() == Strings());
}

TEST_CASE("2 random players reach every phase and the same log, with the real programs") {
  play_every_phase(2);
}

TEST_CASE_FIXTURE(InProcess, "3 random players reach every phase and the same log") {
  play_every_phase(3);
}

TEST_CASE_FIXTURE(InProcess, "6 random players reach every phase and the same log") {
  play_every_phase(6);
}

TEST_CASE_FIXTURE(InProcess, "2, 4 and 6 random players finish quick games") {
  const Daemon daemon;
  for (const int players : {2, 4, 6}) {
    RandomPlayers(static_cast<unsigned>(players))
        .play(Game(daemon.url(), cast_of(players), "pace = quick\noptions = 46\nturns = 3"));
  }
}

TEST_CASE_FIXTURE(InProcess, "8 random players finish a game played in turn") {
  const Daemon daemon;
  RandomPlayers(8).play(Game(daemon.url(), cast_of(8), "turns = 1\nsimultaneous = in-turn"));
}

}  // namespace
}  // namespace mwif::test
