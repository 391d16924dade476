// All that reads or passes on a whole game, at ten times the long game's size.

#include <fmt/format.h>

#include "common/base/limits.h"
#include "tests/bench/long_game.h"

namespace mwif::test {
namespace {

struct Cost {
  std::string job;
  double seconds = 0;
  std::size_t memory = 0;
};

class WholeGame {
 public:
  explicit WholeGame(const GameSize& size) : game_(size), size_(game_.size()) {}

  [[nodiscard]] const std::string& size() const { return size_; }

  /// The dice server is dead until the substitute is proposed.
  [[nodiscard]] std::vector<Cost> costs() {
    check_audit(measure("audit", "anna", {"audit"}));
    measure("export", "anna", {"export", files_ / "export"});
    std::filesystem::remove_all(files_ / "export");
    measure("export --evidence", "anna", {"export", "--evidence", files_ / "evidence"});
    check_audit(measure("audit FILE", "anna", {"audit", files_ / "evidence"}));

    measure("a briefing", "anna", {"resend", "--briefing", "--to", "Boris"});
    std::filesystem::remove_all(game_.folder("boris"));
    constexpr int server_dead = 75;
    measure("rebuild", "boris", {"rebuild", game_.folder("boris"), briefing_of("anna")},
            server_dead);
    check_has_all("boris");

    game_.serve();
    does("enzo", {"init", "--name", "Enzo", "--email", "enzo@example.org"});
    does("boris", {"propose", "reseat", "Boris", "--name", "Enzo", "--email", "enzo@example.org",
                   "--keys", does("enzo", {"key"})});
    does("anna", {"fetch"});
    does("anna", {"consent"});
    measure("a substitute's join", "enzo", {"join", briefing_of("anna"), game_.folder("enzo")});
    check_has_all("enzo");
    return costs_;
  }

 private:
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  std::string does(const std::string& player, const Strings& arguments) const {
    Samples unused;
    return timed(game_.command(player, arguments), unused);
  }

  std::string measure(std::string job, const std::string& player, const Strings& arguments,
                      int code = 0) {
    Strings command = {"time", "--quiet", "--format=%M", "--output", files_ / "kib"};
    std::ranges::copy(game_.command(player, arguments), std::back_inserter(command));
    Run result;
    const double seconds = seconds_for([&] { result = run(command); });
    REQUIRE_MESSAGE(result.code == code, job, "\n", result.err);
    const auto kib = static_cast<std::size_t>(parse_int(trim(contents(files_ / "kib"))).value());
    costs_.push_back({std::move(job), seconds, kib * limits::kib});
    return result.out;
  }

  static void check_audit(const std::string& shown) {
    check_has(shown, "Nothing false was found");
    check_lacks(shown, "Not checked");
  }

  void check_has_all(const std::string& player) const {
    CHECK(game_.json(player, {"status"}).at("log_head").text() ==
          game_.json("anna", {"status"}).at("log_head").text());
    CHECK(game_.json(player, {"board"}).at("units").text() ==
          game_.json("anna", {"board"}).at("units").text());
  }

  /// A folder with just the emails of the briefing that the player has last written.
  [[nodiscard]] Path briefing_of(const std::string& player) const {
    const Path saved = files_ / "briefing";
    std::filesystem::remove_all(saved);
    make_folder(saved);
    for (const Path& email : files_in(game_.folder(player) / "outbox")) {
      if (email.extension() == ".eml" && has_text(email.filename().string(), "-briefing-")) {
        std::filesystem::rename(email, saved / email.filename());
      }
    }
    return saved;
  }

  LongGame game_;
  std::string size_;
  TempFolder files_;
  std::vector<Cost> costs_;
};

TEST_CASE("growth") {
  WholeGame usual(late_game());
  WholeGame large(late_game(10));
  print_heading(fmt::format("At {}, against {}", large.size(), usual.size()));
  const std::vector<Cost> shorter = usual.costs();
  const std::vector<Cost> longer = large.costs();
  for (std::size_t index = 0; index < longer.size(); ++index) {
    const Cost& cost = longer[index];
    print_figure(fmt::format("{}: {} against {}", cost.job, time_text(cost.seconds),
                             time_text(shorter[index].seconds)),
                 cost.seconds / shorter[index].seconds, {Bound::at_most, 12, "x"});
    print_figure(fmt::format("  its memory, against {:.0f} MiB", in_mib(shorter[index].memory)),
                 in_mib(cost.memory), {Bound::under, 128, " MiB"});
  }
}

}  // namespace
}  // namespace mwif::test
