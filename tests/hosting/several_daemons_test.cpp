// Two daemons on one PostgreSQL.

#include <csignal>
#include <future>
#include <latch>

#include "mwif_pbem/link/http_client.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/mail_rig.h"
#include "tests/support/postgres.h"
#include "tests/support/web.h"

namespace mwif::test {
namespace {

struct Cluster {
  /// The second daemon is refused until it has the first one's key.
  Cluster() {
    const std::string settings =
        "[server]\ndata = data\n" + hosting.server + "\n" + hosting.sections;
    const Strings flags = {"--config", second_machine.file("emwif.ini", settings)};
    check_fails(run({server_program(), "serve", flags[0], flags[1]}), 1,
                "copy it from another daemon");
    std::filesystem::copy(first.data() / "server.key", second_machine / "data/server.key");
    second.emplace(flags);
  }

  void settle() const {
    wait_until(
        [&] { return has_text(curl(second->url() + "/metrics").body, "\nemwif_mail_queue 0\n"); });
  }

  /// Sends one to each daemon, at the same moment.
  [[nodiscard]] std::array<wire::Reply, 2> race(const wire::Submission& one,
                                                const wire::Submission& other) const {
    std::latch ready(2);
    const auto post = [&](const std::string& url, const std::string& body) {
      HttpClient http(url);
      static_cast<void>(http.get("/healthz"));
      ready.arrive_and_wait();
      return http.post(wire::events_route, body);
    };
    auto reply = std::async(std::launch::async, post, first.url(), encode(one));
    return {post(second->url(), encode(other)), reply.get()};
  }

  Postgres postgres;
  MailRig rig;
  Hosting hosting{"database = " + postgres.new_database(),
                  "[mail]\nfrom = dice@example.org\ngather = 0\nretry = 1\n" + rig.server("smtps") +
                      rig.login()};
  Daemon first{hosting};
  TempFolder second_machine;
  std::optional<Daemon> second;
};

}  // namespace

TEST_CASE_FIXTURE(Cluster, "two daemons that race for one roll give one result and one email") {
  const Game game(first.url(), cast_of(2));
  const Player& anna = game["Anna"];
  game.begin_impulse();
  settle();
  const std::size_t before = rig.messages("boris").size();
  constexpr std::size_t races = 30;
  for (std::size_t hex = 0; hex < races; ++hex) {
    const DishonestClient client(anna);
    const auto roll_for = [&](const char* start) {
      return client.roll(
          {.step = "11.7.9.2", .subject = start + std::to_string(hex), .dice = Dice{1, 10'000}});
    };
    // Every other time the second request is not the same bytes, but asks for the same roll.
    const auto replies = race(roll_for("H"), roll_for(hex % 2 == 0 ? "H" : "h"));
    CHECK(encode(event_in(replies[0])) == encode(event_in(replies[1])));
    anna.does({"fetch"});
  }
  CHECK(anna.status("serial") == std::to_string(5 + races));
  settle();
  CHECK(rig.messages("boris").size() == before + races);
  check_has(first.does({"check"}), "All is well");
}

TEST_CASE_FIXTURE(
    Cluster, "the mail moves to the daemon that is left, and both outlive the database's restart") {
  const Game game(second->url(), cast_of(2));
  game.begin_impulse();
  settle();
  check_has(curl(first.url() + "/metrics").body, R"(outcome="sent"} 4)");
  first.stop(SIGKILL);
  game["Anna"].does({"roll", "land-combat", "--for", "Lodz"});
  static_cast<void>(rig.arrival("boris", "combat, Lodz"));
  settle();

  postgres.stop();
  CHECK(curl(second->url() + "/healthz").status == 503);
  check_fails(game["Anna"].tries({"roll", "land-combat", "--for", "Kutno"}), 75,
              "could not store or read the game");
  check_fails(first.tries({"serve"}), 75, "PostgreSQL: connection to server");
  postgres.start();
  game["Anna"].does({"roll", "land-combat", "--for", "Kutno"});
  static_cast<void>(rig.arrival("boris", "combat, Kutno"));
  check_lacks(second->log() + first.does({"backup", second_machine / "backup"}), "tiger");
}

TEST_CASE("a game moves from SQLite to PostgreSQL, and back through a backup") {
  Postgres postgres;
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2), std::string(carried) + "turns = 1");
  game.reach_production();
  game["Anna"].does({"say", "Carried on SQLite"});
  game["Anna"].does({"done", "-m", "Sealed on SQLite"});
  const Path settings = daemon.machine() / "emwif.ini";
  const std::string plain = contents(settings);
  check_fails(daemon.tries({"copy"}), 1, "no PostgreSQL database is named");
  write_file(settings, plain + "database = postgresql://emwif:tiger%zz@/x");
  const Run unreadable = daemon.tries({"copy"});
  check_fails(unreadable, 75, "another emwif is using");
  daemon.stop(SIGTERM);
  check_fails(daemon.tries({"copy"}), 1, "the database's URL cannot be read");
  check_lacks(daemon.tries({"copy"}).err, "tiger");

  write_file(settings, plain + "database = " + postgres.new_database());
  check_fails(daemon.tries({"serve"}), 1, "Run `emwif copy`");
  check_has(daemon.does({"copy"}), "Copied 1 game");
  daemon.start();
  game["Boris"].does({"done"});
  daemon.does({"backup", daemon.machine() / "backup"});
  daemon.stop(SIGTERM);

  write_file(settings, plain);
  daemon.does({"restore", daemon.machine() / "backup"});
  daemon.start();
  game.play_to_end();
  check_has(game["Boris"].log(), "Sealed on SQLite");
  check_has(game["Boris"].does({"messages"}), "Carried on SQLite");
}

}  // namespace mwif::test
