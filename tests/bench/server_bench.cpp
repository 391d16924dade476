// The daemon under load, on loopback. Each run is a fixed number of rolls.

#include <fmt/format.h>

#include <csignal>
#include <ctime>
#include <future>
#include <thread>

#include "common/base/limits.h"
#include "common/mail/smtp.h"
#include "common/platform/parallel.h"
#include "tests/bench/duel.h"
#include "tests/bench/floors.h"
#include "tests/support/armies.h"
#include "tests/support/check.h"
#include "tests/support/mail_rig.h"
#include "tests/support/postgres.h"
#include "tests/support/sizes.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

constexpr int games_at_once = 32;
constexpr int few_games = 100;
constexpr int rolls_a_run = 60;
constexpr int moves_a_roll = 10;
constexpr int load_runs = 5;

/// Result emails stay queued, as on a public server while a game is busy.
Hosting hosting_for(const std::string& database) {
  return {database.empty() ? "" : "database = " + database, "[mail]\ngather = 3600"};
}

int mail_queued(const Daemon& daemon) {
  const std::string metrics =
      run({"curl", "--silent", "--noproxy", "*", daemon.url() + "/metrics"}).out;
  return parse_int(split_list(metrics.substr(metrics.find("\nemwif_mail_queue ")), " \n").at(1))
      .value();
}

struct LoadRun {
  double rate = 0;
  Samples waits;
  SignatureCost cost;
  double generator_share = 0;
};

/// Games that are stored on daemons which share a store. A few of them roll, each at one daemon.
class Crowd {
 public:
  Crowd(std::vector<const Daemon*> daemons, int rolling, int stored)
      : daemons_(std::move(daemons)) {
    const Charter pattern =
        duel_pattern(daemons_.front()->url(), PublicKey::parse(daemons_.front()->key()), 36);
    const auto found = [&] {
      Duel duel(pattern, {Identity::generate(), Identity::generate()});
      duel.connect(daemons_.front()->url());
      duel.take_seats();
      duel.hang_up();
      return duel;
    };
    const auto store = [&](int count) {
      for (int game = 0; game < count; ++game) {
        found();
      }
    };
    const int idle = std::max(stored - rolling, 0);
    auto half = std::async(std::launch::async, store, idle / 2);
    store(idle - (idle / 2));
    half.get();
    std::generate_n(std::back_inserter(duels_), rolling, found);
  }

  /// Each game plays one land action, in which only the rolls are timed.
  LoadRun run() {
    LoadRun run;
    std::vector<Lodgement> moves(duels_.size());
    together([&](Duel& duel, std::size_t index) {
      duel.connect(daemons_[index % daemons_.size()]->url());
      duel.reach_land_action();
      Items items;
      for (std::string& entry : Armies().moves(duel.due(), moves_a_roll, 1000)) {
        items.push_back({.entry = std::move(entry)});
      }
      moves[index] = duel.lodge(std::move(items));
    });
    const int queued = mail_queued(*daemons_.front());
    std::vector<Samples> waits(duels_.size());
    double took = 0;
    const std::clock_t start = std::clock();
    run.cost = signature_cost_during([&] {
      took = seconds_for([&] {
        together([&](Duel& duel, std::size_t index) { waits[index] = roll(duel, moves[index]); });
      });
    });
    run.generator_share = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / took /
                          static_cast<double>(usable_cores());
    CHECK(mail_queued(*daemons_.front()) - queued == std::ssize(duels_) * shrunk(rolls_a_run));
    together([&](Duel& duel, std::size_t index) {
      duel.finish(moves[index]);
      duel.hang_up();
    });
    for (const Samples& each : waits) {
      run.waits.insert(run.waits.end(), each.begin(), each.end());
    }
    run.rate = static_cast<double>(run.waits.size()) / took;
    return run;
  }

  /// Two rolls in each game, one after another, on a daemon that has just started. Returns the
  /// waits for the first, and for the second.
  std::pair<Samples, Samples> first_rolls(Daemon& daemon) {
    together([&](Duel& duel, std::size_t /*index*/) {
      duel.connect(daemon.url());
      duel.reach_land_action();
    });
    daemon.restart_after(0);
    std::pair<Samples, Samples> waits;
    for (Duel& duel : duels_) {
      const Lodgement nothing = duel.lodge({});
      // Each has a new connection, as a command has.
      for (const auto& [hex, times] : {std::pair("H1", &waits.first), {"H2", &waits.second}}) {
        duel.connect(daemon.url());
        times->push_back(seconds_for([&] {
          duel.attack(hex, nothing);
          duel.check_last_roll();
        }));
      }
    }
    return waits;
  }

 private:
  static Samples roll(Duel& duel, const Lodgement& moves) {
    Samples waits;
    for (int hex = 0; hex < shrunk(rolls_a_run); ++hex) {
      waits.push_back(seconds_for([&] {
        duel.attack(fmt::format("H{}", 1000 + hex), moves);
        duel.check_last_roll();
      }));
    }
    return waits;
  }

  void together(const std::function<void(Duel&, std::size_t)>& work) {
    std::vector<std::future<void>> threads;
    threads.reserve(duels_.size());
    for (std::size_t index = 0; index < duels_.size(); ++index) {
      threads.push_back(std::async(std::launch::async, work, std::ref(duels_[index]), index));
    }
    for (std::future<void>& thread : threads) {
      thread.get();
    }
  }

  std::vector<const Daemon*> daemons_;
  std::vector<Duel> duels_;
};

using LoadRuns = std::vector<LoadRun>;

double median_of(const LoadRuns& runs, const std::function<double(const LoadRun&)>& figure) {
  Samples samples;
  std::ranges::transform(runs, std::back_inserter(samples), figure);
  return median(samples);
}

double share_of_floor(const LoadRun& run) { return 100 * run.rate * run.cost.mean_of_both(); }
double median_wait(const LoadRun& run) { return median(run.waits); }
double long_wait(const LoadRun& run) { return quantile(run.waits, 0.99); }

LoadRuns runs_of(Crowd& crowd) {
  LoadRuns runs(static_cast<std::size_t>(shrunk(load_runs)));
  std::ranges::generate(runs, [&] { return crowd.run(); });
  return runs;
}

void print_load(const LoadRuns& runs) {
  const auto [slowest, fastest] = std::ranges::minmax(runs, {}, &LoadRun::rate);
  print_figure("rolls a second",
               fmt::format("{:.0f} (from {:.0f} to {:.0f})", median_of(runs, &LoadRun::rate),
                           slowest.rate, fastest.rate));
  print_figure("floor: verify and sign, on one core",
               fmt::format("{:.0f} a second", 1 / median_of(runs, [](const LoadRun& run) {
                                                return run.cost.mean_of_both();
                                              })));
  print_figure("median, and p99", time_text(median_of(runs, median_wait)) + ", " +
                                      time_text(median_of(runs, long_wait)));
}

void print_single_roll(const Daemon& daemon) {
  Crowd alone({&daemon}, 1, 1);
  const LoadRuns runs = runs_of(alone);
  const double signatures =
      2 * median_of(runs, [](const LoadRun& run) { return run.cost.median_of_both(); });
  const double commit = commit_time();
  const double trip = empty_round_trip();
  const double floor = signatures + commit + trip;
  print_heading("One roll on one connection");
  print_figure("median", time_text(median_of(runs, median_wait)));
  print_figure("floor: 4 signature operations, commit, trip",
               fmt::format("{} = {} + {} + {}", time_text(floor), time_text(signatures),
                           time_text(commit), time_text(trip)));
  print_figure("against the floor", median_of(runs, median_wait) / floor,
               {Bound::at_most, 1.7, "x"});
}

TEST_CASE("server") {
  const Daemon daemon(hosting_for(""));
  Crowd crowd({&daemon}, games_at_once, few_games);
  const LoadRuns runs = runs_of(crowd);

  print_heading(
      fmt::format("{} games rolling at once, with {} stored in SQLite", games_at_once, few_games));
  print_load(runs);
  print_figure("the disk's commit time", time_text(commit_time()));
  print_figure("share of the floor", median_of(runs, share_of_floor), {Bound::at_least, 50, "%"});
  print_figure("the load generator's share of all cores",
               fmt::format("{:.0f}%", 100 * median_of(runs, &LoadRun::generator_share)));
  print_figure(
      "p99 against the median",
      median_of(runs, [](const LoadRun& run) { return long_wait(run) / median_wait(run); }),
      {Bound::under, 5, "x"});
  print_single_roll(daemon);
}

TEST_CASE("stored") {
  const Daemon small(hosting_for(""));
  Daemon large(hosting_for(""));
  const int many_games = shrunk(10'000);
  Crowd few({&small}, games_at_once, few_games);
  Crowd many({&large}, games_at_once, many_games);
  // In turns, so that both meet the same drift.
  LoadRuns few_runs;
  LoadRuns many_runs;
  while (std::ssize(few_runs) < shrunk(load_runs)) {
    few_runs.push_back(few.run());
    many_runs.push_back(many.run());
  }

  const double usual = median_of(few_runs, &LoadRun::rate);
  print_heading(fmt::format("{} games rolling at once, with {} stored", games_at_once, many_games));
  print_load(many_runs);
  print_figure(
      "the store",
      fmt::format("{:.0f} MiB", in_mib(std::filesystem::file_size(large.data() / "emwif.db"))));
  print_figure(fmt::format("against {:.0f} a second with {} stored", usual, few_games),
               100 * median_of(many_runs, &LoadRun::rate) / usual, {Bound::at_least, 80, "%"});
  print_figure("the daemon's peak memory", in_mib(large.peak_memory()), {Bound::under, 40, " MiB"});
  const auto [cold, warm] = many.first_rolls(large);
  print_figure(fmt::format("a game not in memory: {} against {}", time_text(median(cold)),
                           time_text(median(warm))),
               median(cold) / median(warm), {Bound::at_most, 2, "x"});
}

TEST_CASE("mail") {
  const MailRig rig;
  Daemon daemon(hosting_for(""));
  const int games = shrunk(100);
  Crowd(std::vector<const Daemon*>{&daemon}, games, games).run();
  // On SIGTERM it would write them out.
  daemon.stop(SIGKILL);
  write_file(daemon.machine() / "emwif.ini",
             "[server]\ndata = data\n[mail]\nfrom = dice@example.org\ngather = 1\n" +
                 rig.server("smtp", "relay", "none"));
  std::this_thread::sleep_for(std::chrono::seconds(2));
  const double sending = seconds_for([&] {
    daemon.start();
    while (mail_queued(daemon) > 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  });
  Strings emails;
  for (const char* player : {"anna", "boris"}) {
    for (const auto& [name, file] : rig.messages(player)) {
      emails.push_back(contents(file));
    }
  }
  REQUIRE(std::ssize(emails) >= 2 * games);
  mail::Account account;
  account.protocol = mail::Protocol::smtp;
  account.host = "localhost";
  account.port = rig.port("relay");
  account.security = mail::Security::none;
  const double floor = seconds_for([&] {
    mail::Smtp server(account);
    for (const std::string& email : emails) {
      CHECK(server.send("dice@example.org", {"dana@example.org"}, replace_all(email, "\n", "\r\n"))
                .empty());
    }
  });
  const auto count = static_cast<double>(emails.size());
  print_heading(fmt::format("The daemon's mail: {} emails, for {} rolls in each of {} games",
                            emails.size(), shrunk(rolls_a_run), games));
  print_figure("emails a second", fmt::format("{:.0f}", count / sending));
  print_figure("floor: the same emails, only sent", fmt::format("{:.0f} a second", count / floor));
}

TEST_CASE("disk") {
  const ServerDisk disk = server_disk();
  print_heading("The server's disk, in SQLite");
  print_figure("an event", static_cast<double>(disk.event) / limits::kib,
               {Bound::at_most, 2, " KiB"});
  print_figure("a new game", static_cast<double>(disk.new_game) / limits::kib,
               {Bound::at_most, 12, " KiB"});
}

TEST_CASE("postgres") {
  Postgres postgres(/*durable=*/true);
  const Daemon first(hosting_for(postgres.new_database()));
  const Daemon second(Strings{"--config", first.machine() / "emwif.ini"});
  for (const std::vector<const Daemon*>& daemons : {std::vector{&first}, {&first, &second}}) {
    Crowd crowd(daemons, games_at_once, games_at_once);
    const LoadRuns runs = runs_of(crowd);

    print_heading(fmt::format("{} games rolling at once, on PostgreSQL with {}", games_at_once,
                              counted(daemons.size(), "daemon")));
    print_load(runs);
    print_figure("share of the floor", fmt::format("{:.0f}%", median_of(runs, share_of_floor)));
  }
}

}  // namespace
}  // namespace mwif::test
