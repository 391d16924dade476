// Whole games in which everything goes wrong that honest players and machines can get wrong.

#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <random>

#include "common/crypto/primitives.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

constexpr int most_steps = 3000;

class Simulation {
 public:
  /// With `by_server` the dice server carries the emails, and a few also go by the unreliable mail.
  Simulation(unsigned seed, bool by_server)
      : by_server_(by_server),
        random_(seed),
        game_(daemon_->url(), cast_of(2 + static_cast<int>(seed % 3)),
              with_example_units() + "\nturns = 2" + (by_server ? "\ndelivery = server" : "")) {
    daemon_->does({"backup", backup()});
    for (const auto& player : game_.players()) {
      player->back_up();
    }
    game_["Anna"].does({"pool", "make", "entry", "--from", "0,1,1,2,2,3,4,5"});
  }

  void run() {
    for (int step = 0; !is_over(); ++step) {
      REQUIRE_MESSAGE(step < most_steps, "the game does not end: ", anyone().does({"status"}));
      if (step % 6 == 5) {
        mishap();
      }
      deliver_some();
      if (by_server_) {
        attempt(anyone(), {"fetch"});
      }
      if (!move()) {
        chase_mail();
      }
    }
    game_.check_same_log();
    if (by_server_) {
      check_messages();
    }
    for (const auto& player : game_.players()) {
      check_has(player->does({"audit"}), "Nothing false was found");
    }
    check_has(daemon_->does({"check"}), "All is well");
  }

  [[nodiscard]] const std::map<std::string, int>& counts() const { return counts_; }

 private:
  struct Letter {
    Player* to;
    Path file;
  };

  [[nodiscard]] Path backup() const { return daemon_->machine() / "backup"; }
  std::size_t below(std::size_t bound) { return random_() % bound; }
  Player& anyone() { return *game_.players()[below(game_.players().size())]; }

  std::vector<Player*> shuffled() {
    std::vector<Player*> order;
    for (const auto& player : game_.players()) {
      order.push_back(player.get());
    }
    std::ranges::shuffle(order, random_);
    return order;
  }

  /// "Try again later" is an answer too. What it has written goes into the unreliable mail.
  bool attempt(Player& player, Strings command) {
    command.insert(command.begin(), "--json");
    const Run result = player.tries(command);
    // A server that was put back to an old copy has lost emails that it signed for, and is told so.
    const bool lost = result.code == 3 && counts_["old servers"] > 0 &&
                      has_text(result.err, "has lost or withholds");
    REQUIRE_MESSAGE((result.code == 0 || result.code == 75 || lost), player.name(), ": ",
                    join(command, " "), "\n", result.err);
    const Json said = result.json();
    if (const Json* emails = said.find("emails")) {
      for (const Json& email : emails->items()) {
        if (!by_server_ || has_text(email.string(), "/outbox/") || below(4) == 0) {
          post(player, email.string());
        }
      }
    }
    return result.code == 0 || lost;
  }

  void post(const Player& sender, const Path& email) {
    const Path copy = post_.file(fmt::format("{}.eml", ++counts_["emails"]), contents(email));
    const Bytes text = contents(email);
    const bool again = !posted_.insert(sha256(text)).second;
    const std::string recipients =
        text.substr(text.find("\nTo:"), text.find("\nSubject:") - text.find("\nTo:"));
    for (const auto& player : game_.players()) {
      // A new key cannot open an old email that is sent again to someone else.
      const bool shut = retired_ && retired_->name() == player->name() &&
                        (again || !has_text(recipients, slug(player->name()) + "@"));
      const bool unmeant = by_server_ && !has_text(recipients, slug(player->name()) + "@");
      const std::size_t fate = player.get() == &sender || shut || unmeant ? 0 : 1 + below(8);
      counts_["lost"] += fate == 1 ? 1 : 0;
      counts_["doubled"] += fate == 2 ? 1 : 0;
      in_flight_.insert(in_flight_.end(), fate < 2 ? 0 : 1 + static_cast<std::size_t>(fate == 2),
                        {player.get(), copy});
    }
  }

  void deliver_some() {
    std::ranges::shuffle(in_flight_, random_);
    std::map<Player*, Strings> batches;
    for (const std::size_t left = below(3); in_flight_.size() > left; in_flight_.pop_back()) {
      batches[in_flight_.back().to].push_back(in_flight_.back().file);
    }
    for (Player* player : shuffled()) {
      if (Strings& files = batches[player]; !files.empty()) {
        files.insert(files.begin(), "receive");
        REQUIRE(attempt(*player, files));
      }
    }
  }

  void add_colour(Player& player) {
    const std::string word = fmt::format("n{}", ++counts_["extras"]);
    std::vector<Strings> extras = {{"add", "Note, " + word},
                                   {"add", "Note, " + word, "--secret=me"},
                                   {"roll", "free", "--for", word},
                                   {"draw", "free", "--for", word, "--pool", "entry"},
                                   {"pool", "add", "entry", "--from", word}};
    if (by_server_) {
      extras.insert(extras.end(), 2,
                    {"ask", "free", "--live", "--for", word, "--options", "yes,no"});
      extras.push_back({"say", word});
      extras.push_back({"say", word, "--to", "side"});
    }
    // The phase or the pool may not allow it.
    const Strings& extra = extras[below(extras.size())];
    const Run result = player.tries(extra);
    counts_[extra.front() + "s"] += result.code == 0 ? 1 : 0;
    REQUIRE_MESSAGE(result.code != 3, result.err);
    REQUIRE_MESSAGE(!has_text(result.err, "internal error"), result.err);
  }

  /// Nobody has one twice, or one of the other side's. And after all the mishaps the server still
  /// carries them.
  void check_messages() {
    anyone().does({"say", "Well played"});
    all_fetch();
    const auto is_axis = [](const std::string& name) {
      return name.starts_with("Anna") || name.starts_with("Chen");
    };
    for (const auto& player : game_.players()) {
      std::set<std::string> texts;
      const Json listed = player->json({"messages"});
      for (const Json& message : listed.at("messages").items()) {
        CHECK((message.at("phase").text() != "null" ||
               texts.insert(message.at("text").string()).second));
        CHECK((message.at("to").string() != "side" ||
               is_axis(message.at("from").string()) == is_axis(player->name())));
      }
      CHECK(texts.contains("Well played"));
    }
  }

  bool move() {
    return std::ranges::any_of(shuffled(), [&](Player* player) {
      const Json status = player->json({"status"});
      const auto next = from_json<std::vector<Strings>>(status.at("next"));
      if (next.empty()) {
        return false;
      }
      if (below(3) == 0) {
        add_colour(*player);
      } else {
        // The last offer ends the turn.
        attempt(*player, status.at("phase").string() == "12" && below(2) == 0
                             ? next.back()
                             : next[below(next.size())]);
      }
      return true;
    });
  }

  void all_fetch() {
    for (Player* player : shuffled()) {
      attempt(*player, {"fetch", "--server", daemon_->url()});
    }
  }

  /// Whoever lacks an email asks another player for the whole game.
  void chase_mail() {
    all_fetch();
    for (Player* player : shuffled()) {
      if (Player& other = anyone();
          &other != player && has_text(player->does({"status"}), "not received")) {
        ++counts_["resends"];
        if (retired_ && retired_->tries({"resend", "--to", player->name()}).code == 0) {
          attempt(*retired_, {"resend", "--to", player->name()});
        }
        if (below(2) == 0 || other.tries({"resend", "--to", player->name()}).code != 0) {
          attempt(other, {"resend", "--briefing", "--to", player->name()});
        } else {
          attempt(other, {"resend", "--to", player->name()});
        }
      }
    }
  }

  bool is_over() {
    if (anyone().status("status") != "finished") {
      return false;
    }
    all_fetch();
    return std::ranges::none_of(game_.players(), [](const auto& player) {
      return has_text(player->does({"status"}), "not received");
    });
  }

  /// Returns whether it has taken effect.
  bool agree(Player& proposer, const Strings& proposal) {
    if (!attempt(proposer, proposal)) {
      return false;
    }
    deliver_some();
    const std::string number =
        proposer.json({"status"}).at("proposals").items().at(0).at("number").text();
    for (Player* player : shuffled()) {
      if (player == &proposer) {
        continue;
      }
      // Whoever lacks an amendment's email says no.
      if (below(10) == 0 || !attempt(*player, {"consent", number})) {
        REQUIRE(attempt(*player, {"consent", number, "--decline"}));
        ++counts_["declined"];
        return false;
      }
    }
    ++counts_[proposal[1]];
    return true;
  }

  void rewind(Player& proposer) {
    const Json listed = proposer.json({"propose", "rewind"});
    const std::vector<Json>& phases = listed.at("phases").items();
    const std::size_t back = 1 + below(std::min<std::size_t>(phases.size(), 3));
    agree(proposer,
          {"propose", "rewind", "--event", phases[phases.size() - back].at("event").text()});
  }

  /// Votes must all arrive, so they go by a better post.
  void change_server(Player& proposer) {
    daemon_->stop(SIGKILL);
    dead_.push_back(std::exchange(daemon_, std::make_unique<Daemon>()));
    daemon_->does({"backup", backup()});
    for (const auto& player : game_.players()) {
      static_cast<void>(player->new_emails());
    }
    game_.agree(proposer.name(), {"move", daemon_->url()});
    all_fetch();
    ++counts_["move"];
  }

  /// Its former holder stays within reach, for the emails that nobody else has.
  void change_key(Player& holder) {
    auto successor = std::make_unique<Player>(holder.name());
    if (!agree(holder, {"propose", "reseat", holder.name(), "--keys", successor->does({"key"})})) {
      return;
    }
    all_fetch();
    Player& other = *game_.players()[game_.players().front().get() == &holder ? 1 : 0];
    const Json briefed = other.json({"resend", "--briefing", "--to", holder.name()});
    REQUIRE(attempt(*successor,
                    {"join", briefed.at("emails").items().at(0).string(), successor->folder()}));
    successor->back_up();
    std::erase_if(in_flight_, [&](const Letter& letter) { return letter.to == &holder; });
    retired_ = game_.replace(holder.name(), std::move(successor));
  }

  void mishap() {
    Player& player = anyone();
    REQUIRE(attempt(player, {"fetch", "--server", daemon_->url()}));
    if (player.status("status") == "finished") {
      return;
    }
    const std::size_t which = next_mishap_++ % 10;
    if (which == 0 || which == 5) {
      rewind(player);
    } else if (which == 1) {
      daemon_->stop(SIGKILL);
      daemon_->start();
      ++counts_["restarts"];
    } else if (which == 2) {
      player.restore();
      REQUIRE(attempt(player, {"fetch", "--server", daemon_->url()}));
      ++counts_["old folders"];
    } else if (which == 3) {
      agree(player, {"propose", "amend", fmt::format("Note, amendment {}", next_mishap_)});
    } else if (which == 4) {
      daemon_->restore(backup());
      all_fetch();
      all_fetch();
      ++counts_["old servers"];
    } else if (which == 6) {
      player.back_up();
      daemon_->does({"backup", backup()});
    } else if (which == 7) {
      player.orders(below(2) == 0 ? "choosing-tables: blitz\n" : "choosing-tables: assault\n");
    } else if (which == 8) {
      change_server(player);
    } else if (!retired_) {
      change_key(player);
    }
  }

  bool by_server_;
  std::mt19937 random_;
  std::unique_ptr<Daemon> daemon_ = std::make_unique<Daemon>();
  std::vector<std::unique_ptr<Daemon>> dead_;
  Game game_;
  std::unique_ptr<Player> retired_;
  TempFolder post_;
  std::set<Digest> posted_;
  std::vector<Letter> in_flight_;
  std::size_t next_mishap_ = random_();
  std::map<std::string, int> counts_;
};

std::map<std::string, int> simulate(bool by_server) {
  const int first = number_in("MWIF_FIRST_SEED", 1);
  const int games = number_in("MWIF_GAMES", 2);
  std::map<std::string, int> all;
  for (int seed = first; seed < first + games; ++seed) {
    INFO("seed ", seed);
    Simulation simulation(static_cast<unsigned>(seed), by_server);
    simulation.run();
    for (const auto& [what, count] : simulation.counts()) {
      all[what] += count;
    }
  }
  for (const char* what : {"restarts", "old servers", "old folders", "move"}) {
    CHECK_MESSAGE(all[what] > 0, what);
  }
  fmt::print("{} games: {}\n", games, encode(all));
  return all;
}

TEST_CASE_FIXTURE(
    InProcess,
    "games end with equal logs through lost mail, restarts, restores, rewinds and moves") {
  std::map<std::string, int> all = simulate(false);
  CHECK((all["lost"] > 0 && all["doubled"] > 0));
}

TEST_CASE_FIXTURE(InProcess,
                  "games that the server carries end with equal logs through the same mishaps") {
  std::map<std::string, int> all = simulate(true);
  CHECK(all["says"] + all["asks"] > 0);
}

}  // namespace
}  // namespace mwif::test
