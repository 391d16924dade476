// A turn through the dice server, beside the same turn as a file.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "tests/bench/figures.h"
#include "tests/support/check.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// From the start of the sender's `done` to the end of the other's `fetch` or `receive`.
double time_turn(const Game& game, int turn, std::size_t bytes, bool by_server) {
  Player& sender = game[turn % 2 == 0 ? "Anna" : "Boris"];
  const Player& other = game[turn % 2 == 0 ? "Boris" : "Anna"];
  sender.does({"attach", sender.machine().file("turn.sav", random_bytes(bytes))});
  std::string shown;
  const double time = seconds_for([&] {
    sender.does({"done"});
    shown =
        other.does(by_server ? Strings{"fetch"} : Strings{"receive", sender.new_emails().at(0)});
  });
  check_has(shown, "your move");
  return time;
}

TEST_CASE("delivery") {
  constexpr std::size_t megabyte = 1'000'000;
  const Daemon daemon;
  const std::string rules = with_rules("ini_examples/take-turns.yaml") + "turns = 100\n";
  const Game by_files(daemon.url(), each_for_themselves(2), rules);
  const Game by_server(daemon.url(), each_for_themselves(2), rules + "delivery = server");
  Samples files;
  Samples server;
  const int turns = shrunk(40);
  for (int turn = 0; turn < turns; ++turn) {
    files.push_back(time_turn(by_files, turn, megabyte, false));
    server.push_back(time_turn(by_server, turn, megabyte, true));
  }
  print_heading("Delivery by the dice server");
  print_figure(fmt::format("a 1 MB turn: {} against {} by files", time_text(median(server)),
                           time_text(median(files))),
               median(server) / median(files), {Bound::at_most, 2, "x"});
  const auto full = static_cast<std::size_t>(shrunk(static_cast<int>(limits::attachment_bytes)));
  print_figure("a turn with a phase's full limit of files",
               time_text(time_turn(by_server, turns, full, true)));
  print_figure("the daemon's peak memory", in_mib(daemon.peak_memory()),
               {Bound::under, 64, " MiB"});
}

}  // namespace
}  // namespace mwif::test
