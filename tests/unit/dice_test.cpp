#include "common/journal/dice.h"

#include <fmt/core.h>

#include "common/journal/throw_text.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

double chi_square(const std::map<std::string, int>& counts, std::size_t outcomes, int trials) {
  REQUIRE(counts.size() == outcomes);
  const double expected = trials / static_cast<double>(outcomes);
  double sum = 0;
  for (const auto& [outcome, count] : counts) {
    sum += (count - expected) * (count - expected) / expected;
  }
  return sum;
}

// The expected values were worked out apart from this code, with Python's hashlib.
TEST_CASE("the worked roll of the protocol page") {
  const Digest player = Digest::parse(std::string(64, '1'));
  const Digest server = Digest::parse(std::string(64, '2'));
  const std::string page = contents(source_folder() / "docs/protocol.md");
  check_has(page, commitment(player).text());
  check_has(page, commitment(server).text());
  const Result roll = resolve({.dice = Dice{2, 10}}, "", player, server);
  CHECK(roll.dice == std::vector{10, 5});
  check_has(page,
            fmt::format("{} + {} = {}", roll.dice[0], roll.dice[1], roll.dice[0] + roll.dice[1]));
  CHECK(resolve({.from = {"A", "B", "C", "D", "E"}, .count = 2}, "", player, server).drawn ==
        Strings{"E", "C"});
}

TEST_CASE("pairs of dice and draws are uniform") {
  constexpr int trials = 20'000;
  std::map<std::string, int> pairs;
  std::map<std::string, int> draws;
  for (int trial = 0; trial < trials; ++trial) {
    const Digest value = sha256(std::to_string(trial));
    ++pairs[encode(resolve({.dice = Dice{2, 10}}, "", value, Digest()).dice)];
    ++draws[join(resolve({.from = {"A", "B", "C", "D"}, .count = 2}, "", Digest(), value).drawn)];
  }
  // The 99.9% points for 99 and 11 degrees of freedom.
  CHECK(chi_square(pairs, 100, trials) < 148.2);
  CHECK(chi_square(draws, 12, trials) < 31.3);
}

TEST_CASE("words that would bias a number are skipped") {
  // Plain remainders would fall in the first third half of the time.
  constexpr std::uint32_t third = 1U << 30U;
  DiceStream stream(sha256("a"), sha256("b"));
  int low = 0;
  for (int trial = 0; trial < 9000; ++trial) {
    low += stream.below(3 * third) < third ? 1 : 0;
  }
  CHECK(low > 2800);
  CHECK(low < 3200);
}

TEST_CASE("an email's text must quote the signed dice") {
  const std::string line =
      "Roll #14: Anna, step 11.7.9.2 Land combat, H2012: 2d10 gave 7 + 9 = 16.";
  const auto check = [&](const std::string& text) {
    check_lines_held(text, {line});
    check_no_other_lines(text, {line}, 0);
  };
  const auto refused = [&](const std::string& text, const char* words) {
    check_refused([&] { check(text); }, words);
  };
  CHECK_NOTHROW(check("Hi!\r\n> " + edited(line, " 2d10", "\r\n> 2d10") + "\r\n-- \r\nfooter"));
  CHECK_NOTHROW(check(line + "\n" + line + "\n" + line));
  refused(edited(line, "7 + 9 = 16", "9 + 9 = 18"), "but what was signed is");
  refused(line + "5", "but what was signed is");
  refused("No dice today.", "leaves out");
  refused(line + "\n" + edited(line, "#14", "#15"), "nobody signed");
  refused(edited(line, "16", "18") + "\n" + line, "nobody signed");
}

}  // namespace
}  // namespace mwif::test
