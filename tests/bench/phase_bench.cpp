// The last rolls that a phase can have, against its first.

#include <fmt/format.h>

#include "common/base/limits.h"
#include "tests/bench/long_game.h"
#include "tests/support/armies.h"

namespace mwif::test {
namespace {

constexpr int timed_rolls = 24;

/// A land action in which each combat follows a move. No entry reports a roll, as in a game on
/// VASSAL, so every roll stays open for one.
class LandAction {
 public:
  explicit LandAction(const Daemon& daemon) : game_(daemon.url(), cast_of(2)) {
    game_.begin_impulse();
  }

  void play_on(int rolls) {
    const InProcess quickly;
    while (rolls_ < rolls) {
      for (const Strings& command : next_combat()) {
        game_["Anna"].does(command);
      }
    }
  }

  void time_combat() {
    for (const Strings& command : next_combat()) {
      timed(game_["Anna"].command(command), times_[command.front()]);
    }
    timed(game_["Anna"].command({"status"}), times_["status"]);
  }

  /// The mean, since every eighth roll does more.
  [[nodiscard]] double time_of(const std::string& command) const {
    return mean(times_.at(command));
  }

  /// Returns the times of `done` and of the other player's `receive`.
  [[nodiscard]] Samples finish() const {
    Samples times;
    timed(game_["Anna"].command({"done"}), times);
    const Json ended = game_["Anna"].json({"roll", "12", "--set", "needs=0"});
    timed(game_["Boris"].command({"receive", ended.at("emails").items().at(0).string()}), times);
    game_.check_same_log();
    return times;
  }

 private:
  std::vector<Strings> next_combat() {
    return {{"add", armies_.moves(Seat(0), 1, 250).front()},
            {"roll", "land-combat", "--for", fmt::format("H{}", 1000 + ++rolls_)}};
  }

  Game game_;
  Armies armies_;
  int rolls_ = 0;
  std::map<std::string, Samples> times_;
};

TEST_CASE("phase") {
  const Daemon daemon(Hosting{"", "[mail]\ngather = 3600"});
  LandAction early(daemon);
  LandAction late(daemon);
  const int last = shrunk(limits::throws_per_phase);
  late.play_on(last - shrunk(timed_rolls));
  for (int roll = 0; roll < shrunk(timed_rolls); ++roll) {
    early.time_combat();
    late.time_combat();
  }
  print_heading(fmt::format("The {} rolls up to roll {} of a phase, against its first",
                            shrunk(timed_rolls), last));
  for (const char* name : {"roll", "status", "add"}) {
    print_figure(fmt::format("{}: {} against {}", name, time_text(late.time_of(name)),
                             time_text(early.time_of(name))),
                 late.time_of(name) / early.time_of(name), {Bound::at_most, 1.3, "x"});
  }
  const Samples ending = late.finish();
  print_figure("its done, and its receive", time_text(ending[0]) + ", " + time_text(ending[1]));
}

}  // namespace
}  // namespace mwif::test
