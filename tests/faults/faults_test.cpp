#include <fmt/core.h>

#include "tests/faults/scenario.h"
#include "tests/faults/trial.h"
#include "tests/support/postgres.h"

namespace mwif::test {
namespace {

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Counts the faults, and picks a sample that is spread over their kinds.
class FaultTally {
 public:
  [[nodiscard]] FaultPoint rarest(const StageStep& step, const std::vector<FaultPoint>& points) {
    return std::ranges::min(points, {},
                            [&](const FaultPoint& point) { return kinds_[point.kind(step)]; });
  }

  void count(const StageStep& step, const FaultPoint& point, const Verdict& verdict) {
    // Only a thread of the daemon's can take another course than it did before.
    CHECK_MESSAGE((verdict.struck || point.in_daemon), point.text(step), "\nwas never reached");
    CHECK_MESSAGE(verdict.complaints.empty(), point.text(step), "\n",
                  join(verdict.complaints, "\n"));
    kinds_[point.kind(step)] += verdict.struck ? 1 : 0;
    (verdict.struck ? struck_ : missed_) += 1;
    repeated_ += verdict.struck && verdict.repeated ? 1 : 0;
    failed_ += verdict.complaints.empty() ? 0 : 1;
  }

  [[nodiscard]] int struck() const { return struck_; }

  void print() const {
    for (const auto& [kind, count] : kinds_) {
      fmt::print("{:6}  {}\n", count, kind);
    }
    fmt::print(
        "{:6}  faults in all. After {} the command was run again, and {} ended badly.\n"
        "{:6}  more were not reached.\n",
        struck_, repeated_, failed_, missed_);
  }

 private:
  std::map<std::string, int> kinds_;
  int struck_ = 0;
  int missed_ = 0;
  int repeated_ = 0;
  int failed_ = 0;
};

void play_undisturbed(Stage& stage, const StageStep& step) {
  const bool starts = step.command.front() == "serve";
  if (!step.is_player() && stage.is_serving()) {
    stage.stop();
  }
  if ((starts || step.is_player()) && !stage.is_serving()) {
    REQUIRE(stage.serve());
  }
  if (!starts) {
    stage.does(step);
  }
}

/// Plays the scenario up to the first step that starts with `words`, and returns that.
StageStep play_until(Stage& stage, std::string_view words) {
  for (const ScenarioStep& row : scenario()) {
    StageStep step{row.who, row.command};
    if (step.text().starts_with(words)) {
      stage.stop();
      return step;
    }
    play_undisturbed(stage, step);
  }
  throw std::invalid_argument("the scenario has no such step");
}

/// With MWIF_FAULTS=all: this process's share of a step's points. MWIF_FAULT_SHARE counts from 0,
/// and is one of MWIF_FAULT_SHARES.
std::vector<FaultPoint> share_of(const std::vector<FaultPoint>& points) {
  std::vector<FaultPoint> share;
  for (auto index = static_cast<std::size_t>(number_in("MWIF_FAULT_SHARE", 0));
       index < points.size();
       index += static_cast<std::size_t>(number_in("MWIF_FAULT_SHARES", 1))) {
    share.push_back(points[index]);
  }
  return share;
}

/// What a scenario is played on, besides a stage.
struct Servers {
  std::string postgres{};  ///< With a database's URL, only the commits to that get faults.
  const MailRig* mail = nullptr;
};

/// Every player, and the dice server, sends in clear, where the shim can tell the steps.
void send_through(const MailRig& rig, Stage& stage) {
  const std::string smtp = rig.server("smtp", "relay", "none");
  stage.configure("[mail]\nfrom = dice@example.org\ngather = 0\n" + smtp);
  for (const char* name : {"Anna", "Boris", "Dana"}) {
    const std::string player = lower(name);
    stage.does({player, {"init", "--name", name, "--email", player + "@example.org"}});
    write_file(stage.root() / player / "player.ini",
               fmt::format("[player]\nname = {}\nemail = {}@example.org\n{}", name, player, smtp),
               Access::owner_only);
  }
}

/// MWIF_FAULTS=all tries every point, which must be more than `least`, and otherwise each step gets
/// one. With MWIF_FAULT_STEPS, only the steps that hold that text get any.
void check_comes_through(const std::vector<ScenarioStep>& steps, int least,
                         const Servers& servers = {}) {
  const std::string& postgres = servers.postgres;
  const bool all = setting("MWIF_FAULTS") == "all";
  const std::string only = setting("MWIF_FAULT_STEPS");
  const int seed = parse_int(setting("MWIF_FAULT_SEED")).value_or(1939);
  CAPTURE(seed);
  std::mt19937 random(static_cast<unsigned>(seed));
  Stage stage;
  stage.use_postgres(postgres);
  if (servers.mail != nullptr) {
    send_through(*servers.mail, stage);
  }
  FaultTally tally;
  for (const ScenarioStep& row : steps) {
    const StageStep step{row.who, row.command};
    if (row.spared || !has_text(step.text(), only)) {
      play_undisturbed(stage, step);
      continue;
    }
    if (stage.is_serving()) {
      stage.stop();
    }
    Trials trials(stage, step, servers.mail);
    CHECK_MESSAGE(trials.unsynced() == Strings(), step.text());
    std::vector<FaultPoint> points = trials.points(random, number_in("MWIF_FAULT_WRITES", 1));
    REQUIRE_MESSAGE(!points.empty(), "the shim saw nothing of ", step.text());
    std::erase_if(points, [&](const FaultPoint& point) {
      return !postgres.empty() && point.call != "commit";
    });
    points = share_of(points);
    std::ranges::shuffle(points, random);
    // CTest's one fault in a step is then of the mail.
    std::ranges::partition(points, [](const FaultPoint& each) { return each.call == "smtp"; });
    if (all) {
      fmt::print("{:6}  {}\n", points.size(), step.text());
      static_cast<void>(std::fflush(stdout));
    } else if (!points.empty()) {
      points = {tally.rarest(step, points)};
    }
    for (const FaultPoint& point : points) {
      tally.count(step, point, trials.inflict(point));
    }
    trials.move_on();
  }
  REQUIRE((stage.is_serving() || stage.serve()));
  stage.play_to_end();
  stage.check_ending();
  fmt::print("\nWith the seed {}:\n", seed);
  tally.print();
  CHECK((!only.empty() || tally.struck() > (all ? least / number_in("MWIF_FAULT_SHARES", 1) : 0)));
}

TEST_CASE("a game comes through a fault in every step") { check_comes_through(scenario(), 1000); }

TEST_CASE("an open table of Skirmish comes through a fault in every step") {
  check_comes_through(table_scenario(), 100);
}

TEST_CASE("a game that the server carries comes through a fault in every step") {
  check_comes_through(carried_scenario(), 100);
}

TEST_CASE("a game on PostgreSQL comes through a fault in every step") {
  Postgres postgres;
  check_comes_through(carried_scenario(), 20, {.postgres = postgres.new_database()});
}

TEST_CASE("a game that is sent by SMTP comes through a fault in every step") {
  const MailRig rig;
  check_comes_through(mailed_scenario(), 100, {.mail = &rig});
}

TEST_CASE("a trial notices an email that did not arrive") {
  const MailRig rig;
  Stage stage;
  send_through(rig, stage);
  Trials trials(stage, {"anna", {"new", "game.ini", "."}}, &rig);
  const FaultPoint point{false, "lost", "smtp", 5};
  const Verdict sound = trials.inflict(point);
  CHECK(sound.struck);
  CHECK(sound.complaints == Strings());
  const auto lose_mail = [&] {
    for (const auto& [name, file] : rig.messages("dana")) {
      std::filesystem::remove(file);
    }
  };
  check_has(join(trials.inflict(point, lose_mail).complaints), "the mailboxes:\n  - dana has");
}

TEST_CASE("archiving a game, and putting it back, comes through a fault in every step") {
  Stage stage;
  play_until(stage, "anna fetch");
  REQUIRE(stage.serve());
  stage.play_to_end();
  stage.stop();
  std::mt19937 random(static_cast<unsigned>(parse_int(setting("MWIF_FAULT_SEED")).value_or(1939)));
  FaultTally tally;
  for (const StageStep& step : {StageStep{"emwif", {"archive", "old", "--days", "0"}},
                                StageStep{"emwif", {"restore", "old/*.archive"}}}) {
    Trials trials(stage, step);
    CHECK_MESSAGE(trials.unsynced() == Strings(), step.text());
    std::vector<FaultPoint> points =
        share_of(trials.points(random, number_in("MWIF_FAULT_WRITES", 1)));
    std::ranges::shuffle(points, random);
    points.resize(std::min(points.size(), setting("MWIF_FAULTS") == "all" ? points.size() : 5));
    for (const FaultPoint& point : points) {
      tally.count(step, point, trials.inflict(point));
    }
    trials.move_on();
  }
  REQUIRE(stage.serve());
  stage.check_ending();
  tally.print();
  CHECK(tally.struck() >= 10);
}

TEST_CASE("a trial notices each kind of harm") {
  Stage stage;
  const StageStep step = play_until(stage, "anna roll 12");
  Trials trials(stage, step);
  const FaultPoint point{false, "before", "sync", 1};
  const Verdict sound = trials.inflict(point);
  CHECK((sound.struck && sound.repeated));
  CHECK(sound.complaints == Strings());

  const auto complaints = [&](const std::function<void()>& meddle) {
    return join(trials.inflict(point, meddle).complaints, "\n");
  };
  const auto email = [&] { return stage.root() / stage.matches("anna/war/outbox/0*.eml").at(0); };
  const std::string lost = complaints([&] { std::filesystem::remove(email()); });
  check_has(lost, "the files:\n  - anna/war/outbox/0");
  check_has(complaints([&] { write_file(email(), contents(email()).substr(0, 3000)); }),
            "boris's receive:");
  check_has(complaints(
                [&] { std::filesystem::copy_file(email(), stage.root() / "anna/war/.writing-0"); }),
            "+ anna/war/.writing-0");
  check_has(complaints([&] { stage.does({"boris", {"orders", "clear"}}); }), "boris's fetch:");

  const std::string forgotten = complaints([&] {
    stage.stop();
    copy_folder(stage.aside("before") / "server", stage.root() / "server");
  });
  check_has(forgotten, "emwif check:");
  check_has(forgotten, "boris's fetch:");
  check_has(forgotten, "- server/outbox/");
}

TEST_CASE("a trial notices other dice") {
  Stage stage;
  Trials trials(stage, play_until(stage, "anna roll land-combat"));
  // From this start the roll takes the next pair of values.
  copy_folder(stage.aside("before"), stage.root());
  stage.serve();
  stage.does({"anna", {"roll", "free", "--for", "luck", "--dice", "1d6"}});
  stage.stop();
  copy_folder(stage.root(), stage.aside("before"));
  check_has(join(trials.inflict({false, "before", "sync", 1}).complaints), "the result:\n  - dice");
}

TEST_CASE("a command that took place unreported says so once, and then acts again") {
  Stage stage;
  play_until(stage, "anna undo");
  const StageStep undo{"anna", {"undo"}};
  // Its output cannot be written.
  Strings unheard = {"sh", "-c", R"("$@" >/dev/full)", "sh"};
  std::ranges::copy(stage.command(undo), std::back_inserter(unheard));
  check_fails(run(unheard), 1, "cannot write the output");
  check_lacks(stage.does({"anna", {"log"}}), "from a file");
  check_has(stage.does(undo), "Your earlier `undo` was cut short, but it had taken place");
  check_has(stage.does(undo), "Took back: ULMv");

  // Any other command that writes shows that the player has moved on.
  check_fails(run(unheard), 1, "cannot write the output");
  stage.does({"anna", {"add", "Note, again"}});
  check_has(stage.does(undo), "Took back: Note, again");
}

TEST_CASE("a missing sync is noticed") {
  const std::string written = "write /war/.writing-0\n";
  const std::string synced = "sync /war/.writing-0\n";
  const std::string named = "rename war/a.eml\n";
  CHECK(unsynced_in(written + synced + named + "sync /war\n") == Strings());
  CHECK(unsynced_in(written + synced + named) == Strings{"war was not synced"});
  check_has(join(unsynced_in(written + named + synced + "sync /war\n")), "before its content");
  CHECK(unsynced_in("write /war/game.db-wal\n") == Strings{"game.db-wal was not synced"});
}

}  // namespace
}  // namespace mwif::test
