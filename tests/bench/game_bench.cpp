// The player's program, late in a long game.

#include <fmt/format.h>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "common/platform/parallel.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/settings/home.h"
#include "tests/bench/floors.h"
#include "tests/bench/long_game.h"
#include "tests/support/check.h"
#include "tests/support/sizes.h"

namespace mwif::test {
namespace {

constexpr int timed_impulses = 15;
constexpr int audit_runs = 5;

/// By command.
using Timings = std::map<std::string, Samples>;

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

TEST_CASE("commands") {
  LongGame early({1, 40});
  LongGame late(late_game());
  early.serve();
  late.serve();
  print_heading(fmt::format("Commands at {}, against {}", late.size(), early.size()));
  Timings then;
  Timings now;
  // Until they play on, each game's last impulse is a land action of the same size.
  for (int run = 0; run < shrunk(timed_impulses); ++run) {
    timed(early.command("anna", {"replay"}), then["replay"]);
    timed(late.command("anna", {"replay"}), now["replay"]);
  }
  for (int impulse = 0; impulse < shrunk(timed_impulses); ++impulse) {
    time_impulse(early, then);
    time_impulse(late, now);
  }
  const Target ratio{Bound::at_most, 1.5, "x"};
  for (const char* name : {"status", "add", "roll", "done", "receive", "replay"}) {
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
  print_heading("The audit at " + game.size());
  // Each event has two signatures.
  const double checks =
      2 * static_cast<double>(game.json("anna", {"status"}).at("serial").integer());
  Samples times;
  Samples floors;
  Samples ratios;
  while (std::ssize(times) < shrunk(audit_runs)) {
    const SignatureCost cost = signature_cost_during([&] { time_audit(game, times); });
    floors.push_back(checks * mean(cost.verifying) / static_cast<double>(usable_cores()));
    ratios.push_back(times.back() / floors.back());
  }
  print_figure("time", time_text(median(times)));
  print_figure(fmt::format("floor: {} checks over {}", checks, counted(usable_cores(), "core")),
               time_text(median(floors)));
  print_figure("against the floor", median(ratios), {Bound::at_most, 1.3, "x"});
  print_figure("peak memory", in_mib(peak_memory_of(game.command("anna", {"audit"}))),
               {Bound::under, 128, " MiB"});
}

TEST_CASE("reader") {
  const LongGame game(late_game());
  const Folder folder(game.folder("anna"), Home(game.folder("anna").parent_path()).identity(),
                      Use::read);
  std::vector<Bytes> events;
  while (std::ssize(events) < shrunk(2000)) {
    events.push_back(journal::encoded_event(folder, std::ssize(events) + 1));
  }
  const auto time = [&](const std::function<Event(const Bytes&)>& read) {
    Serial sum = 0;
    const double seconds = seconds_for([&] {
      for (const Bytes& event : events) {
        sum += read(event).serial();
      }
    });
    CHECK(sum == std::ssize(events) * (std::ssize(events) + 1) / 2);
    return seconds / static_cast<double>(events.size());
  };
  Samples skimmed;
  Samples parsed;
  while (std::ssize(skimmed) < audit_runs) {
    skimmed.push_back(time(decode<Event>));
    parsed.push_back(time([](const Bytes& bytes) {
      auto event = from_json<Event>(Json::parse(bytes));
      codec::check_canonical(bytes, encode(event));
      return event;
    }));
  }
  print_heading("Reading an event");
  print_figure("skimmed, as `decode` does", time_text(median(skimmed)));
  print_figure("by the parser alone", time_text(median(parsed)));
}

TEST_CASE("folder") {
  constexpr std::size_t saves = 6;
  const auto save_bytes = static_cast<std::size_t>(shrunk(5'000'000));
  const InProcess quickly;
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  for (std::size_t save = 0; save < saves; ++save) {
    const bool annas = save % 2 == 0;
    const Player& player = game[annas ? "Anna" : "Boris"];
    annas ? game.begin_impulse() : game.begin_reply();
    player.does({"attach", player.machine().file("war.sav", random_bytes(save_bytes))});
    game[annas ? "Boris" : "Anna"].does({"receive", game.end_impulse(player.name())});
    player.does({"send", "--mark"});
  }
  const auto against_saves = [&] {
    std::size_t sum = 0;
    for (const Path& file : files_in(game["Anna"].folder())) {
      sum += size_of_file(file);
    }
    return static_cast<double>(sum) / static_cast<double>(saves * save_bytes);
  };
  print_heading(fmt::format("A player's disk, against {} saves of {} bytes", saves, save_bytes));
  print_figure("as played", fmt::format("{:.2f}x", against_saves()));
  game["Anna"].does({"compact"});
  print_figure("after compact", against_saves(), {Bound::at_most, 1.5, "x"});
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
