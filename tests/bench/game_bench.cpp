// The player's program, late in a long game.

#include <fmt/format.h>

#include "common/base/limits.h"
#include "common/platform/parallel.h"
#include "tests/bench/floors.h"
#include "tests/bench/long_game.h"
#include "tests/support/check.h"
#include "tests/support/sizes.h"

namespace mwif::test {
namespace {

constexpr int timed_impulses = 15;
constexpr int audit_runs = 5;

GameSize late_game(int times = 1) {
  return {shrunk(36 * times), shrunk(20'000 * times), times == 1};
}

/// By command.
using Timings = std::map<std::string, Samples>;

std::string timed(const Strings& command, Samples& times) {
  Run result;
  times.push_back(seconds_for([&] { result = run(command); }));
  REQUIRE_MESSAGE(result.code == 0, join(command, " "), "\n", result.out, result.err);
  return result.out;
}

void time_impulse(const LongGame& game, Timings& times) {
  const Json status = game.json("anna", {"status"});
  const bool annas = !status.at("next").items().empty();
  const std::string player = annas ? "anna" : "boris";
  const auto time = [&](const std::string& name, const Strings& arguments) {
    return timed(game.command(player, arguments), times[name]);
  };
  const auto next = [&] {
    return from_json<Strings>(game.json(player, {"status"}).at("next").items().at(0));
  };
  if (next().front() == "roll") {
    time("the weather", next());
  }
  time("the weather", {"done"});
  time("the choice", {"done", "--choose", "land"});
  time("add", {"add", fmt::format("ULMv, {}, U{}, H1, H2", annas ? "P1" : "P2",
                                  9000 + times["add"].size())});
  time("status", {"status"});
  timed({player_program(), "--version"}, times["--version"]);
  time("roll", {"roll", "land-combat", "--for", "H2"});
  time("done", {"done"});
  const Json ended = Json::parse(
      time("roll, which writes the email", {"--json", "roll", "12", "--set", "needs=0"}));
  timed(game.command(annas ? "boris" : "anna",
                     {"receive", ended.at("emails").items().at(0).string()}),
        times["receive"]);
}

std::string size_of(const LongGame& game) {
  const Json status = game.json("anna", {"status"});
  return fmt::format("turn {} ({} entries, {} events)", status.at("turn").text(),
                     game.json("anna", {"board"}).at("entry").text(), status.at("serial").text());
}

TEST_CASE("commands") {
  LongGame early({1, 40});
  LongGame late(late_game());
  early.serve();
  late.serve();
  print_heading(fmt::format("Commands at {}, against {}", size_of(late), size_of(early)));
  Timings then;
  Timings now;
  for (int impulse = 0; impulse < shrunk(timed_impulses); ++impulse) {
    time_impulse(early, then);
    time_impulse(late, now);
  }
  const Target ratio{Bound::at_most, 1.5, "x"};
  for (const char* name : {"status", "add", "roll", "done", "receive"}) {
    print_figure(fmt::format("{}: {} against {}", name, time_text(median(now[name])),
                             time_text(median(then[name]))),
                 median(now[name]) / median(then[name]), ratio);
  }
  const char* mailing = "roll, which writes the email";
  print_figure(fmt::format("roll with email: {} against {}", time_text(median(now[mailing])),
                           time_text(median(then[mailing]))),
               median(now[mailing]) / median(then[mailing]), ratio);
  print_figure("status against --version, " + time_text(median(now["--version"])),
               median(now["status"]) / median(now["--version"]), {Bound::at_most, 2, "x"});
}

TEST_CASE("app") {
  LongGame early({1, 40});
  LongGame late(late_game());
  early.serve();
  late.serve();
  print_heading("The app in Chromium");
  const Path build = player_program().parent_path().parent_path();
  const Run result =
      run({"env", "MWIF_BUILD=" + build.string(), "node", source_folder() / "tests/app/bench.js",
           early.folder("anna"), late.folder("anna")});
  fmt::print("{}", result.out);
  REQUIRE_MESSAGE(result.code == 0, result.err);
}

/// On a terminal, where it shows its progress.
void time_audit(const LongGame& game, Samples& times) {
  const std::string line = "'" + join(game.command("anna", {"audit"}), "' '") + "'";
  const std::string shown = timed({"script", "-qec", line, "/dev/null"}, times);
  check_has(shown, "] 100%");
  check_has(shown, "Nothing false was found");
  check_lacks(shown, "Not checked");
}

TEST_CASE("audit") {
  const LongGame game(late_game());
  print_heading("The audit at " + size_of(game));
  // Each event has two signatures.
  const double checks =
      2 * static_cast<double>(game.json("anna", {"status"}).at("serial").integer());
  Samples times;
  Samples floors;
  Samples ratios;
  while (std::ssize(times) < shrunk(audit_runs)) {
    const SignatureCost cost = signature_cost_during([&] { time_audit(game, times); });
    floors.push_back(checks * cost.verifying / static_cast<double>(usable_cores()));
    ratios.push_back(times.back() / floors.back());
  }
  print_figure("time", time_text(median(times)));
  print_figure(fmt::format("floor: {} checks over {}", checks, counted(usable_cores(), "core")),
               time_text(median(floors)));
  print_figure("against the floor", median(ratios), {Bound::at_most, 1.5, "x"});
  print_figure("peak memory", in_mib(peak_memory_of(game.command("anna", {"audit"}))),
               {Bound::under, 256, " MiB"});
}

TEST_CASE("growth") {
  const LongGame usual(late_game());
  const LongGame large(late_game(10));
  print_heading(fmt::format("At {}, against {}", size_of(large), size_of(usual)));
  for (const std::string name : {"audit", "replay", "export"}) {
    const auto time = [&](const LongGame& game, Samples& times) {
      if (name == "audit") {
        time_audit(game, times);
      } else {
        std::filesystem::remove_all(game.folder("anna") / "export");
        timed(game.command("anna", {name}), times);
      }
    };
    // The long run stands between the short ones, since the machine's speed drifts.
    Samples shorter;
    Samples longer;
    time(usual, shorter);
    time(large, longer);
    time(usual, shorter);
    const double mean = (shorter.front() + shorter.back()) / 2;
    print_figure(fmt::format("{}: {} against {}", name, time_text(longer.front()), time_text(mean)),
                 longer.front() / mean, {Bound::at_most, 12, "x"});
  }
}

TEST_CASE("email") {
  print_heading("Emails");
  print_figure("500 entries and 21 events", static_cast<double>(size_of_busy_email()) / limits::kib,
               {Bound::under, 32, " KiB"});
  for (const auto& [command, bytes] : memory_for_large_attachment()) {
    print_figure("18 MiB attached: " + command, in_mib(bytes), {Bound::under, 128, " MiB"});
  }
}

}  // namespace
}  // namespace mwif::test
