// A VASSAL 3.7 log of the size of World in Flames'.

#include <fmt/format.h>

#include "tests/bench/figures.h"
#include "tests/support/world.h"
#include "tests/vassal_model/board.h"
#include "tests/vassal_model/files.h"

namespace mwif::test {
namespace {

constexpr int vassal_runs = 5;

/// Each run starts from the player's folder as it is now.
void time_vassal_command(const Player& player, const Strings& arguments, const Path& file,
                         double most_times) {
  player.back_up();
  Samples times;
  Samples floors;
  std::size_t memory = 0;
  while (std::ssize(times) < shrunk(vassal_runs)) {
    player.restore();
    floors.push_back(seconds_for([&] { REQUIRE(run({"unzip", "-t", file}).code == 0); }));
    times.push_back(
        seconds_for([&] { memory = std::max(memory, peak_memory_of(player.command(arguments))); }));
  }
  print_figure(fmt::format("{}: {} against unzip -t, {}", arguments.front(),
                           time_text(median(times)), time_text(median(floors))),
               median(times) / median(floors), {Bound::at_most, most_times, "x"});
  print_figure("its peak memory", in_mib(memory), {Bound::under, 256, " MiB"});
}

TEST_CASE("vassal") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  game.begin_impulse();
  VassalBoard board(shrunk(full_size_pieces), full_size_traits);
  board.begin_log();
  for (const int piece : board.pieces()) {
    if (piece % 40 == 1) {
      board.move(piece, 10'000 + piece);
    }
  }
  const std::string text = board.log();
  const Path file = anna.machine().file("war.vlog", vassal_file(text));
  print_heading(fmt::format("A VASSAL log of {:.1f} MB, with {:.0f} MB of text",
                            static_cast<double>(size_of_file(file)) / 1e6,
                            static_cast<double>(text.size()) / 1e6));
  time_vassal_command(anna, {"attach", file}, file, 3);
  const Path email = game.end_impulse("Anna");
  print_figure("its email", static_cast<double>(size_of_file(email)) / 1e6,
               {Bound::under, 2.5, " MB"});
  time_vassal_command(boris, {"receive", email}, file, 6);
  check_has(boris.does({"log"}), "Corps 1 moves");
  for (const char* command : {"status", "log"}) {
    Samples times;
    while (std::ssize(times) < vassal_runs) {
      times.push_back(seconds_for([&] { boris.does({command}); }));
    }
    print_figure(fmt::format("{} afterwards", command), time_text(median(times)));
  }
}

}  // namespace
}  // namespace mwif::test
