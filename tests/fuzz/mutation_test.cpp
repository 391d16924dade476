// Every fuzz target, briefly and with any compiler.

#include "common/base/unicode.h"
#include "tests/fuzz/mutator.h"
#include "tests/support/check.h"

namespace mwif::fuzz {
namespace {

void check_target(std::string_view name, std::uint32_t mutations) {
  const Target& target = target_named(name);
  const Strings seeds = target.seeds();
  for (const Bytes& seed : seeds) {
    INFO(printable(seed.substr(0, 2000)));
    REQUIRE_NOTHROW(target.run(seed));
  }
  Mutator mutator(seeds);
  std::uint32_t taken = 0;
  for (std::uint32_t number = 0; number < mutations; ++number) {
    Bytes input = seeds[number % seeds.size()];
    for (std::uint32_t change = 0; change <= (number / seeds.size()) % 3; ++change) {
      input = mutator.mutated(input, (3 * number) + change);
    }
    INFO("mutation ", number, ": ", printable(input));
    REQUIRE_NOTHROW(taken += passes([&] { target.run(input); }) ? 1U : 0U);
  }
  // Mutations that were all refused would test little but the first check.
  CHECK(taken > mutations / 20);
  CHECK(taken < mutations);
}

TEST_CASE("mutated age files and keys") { check_target("age", 1500); }
TEST_CASE("mutated bundles and packets") { check_target("bundles", 300); }
TEST_CASE("mutated rules files, maps and commands") { check_target("games", 1500); }

TEST_CASE("mutated handbacks") { check_target("handbacks", 150); }
TEST_CASE("mutated HTTP requests") { check_target("http", 3000); }
TEST_CASE("mutated log files and units") { check_target("entries", 3000); }
TEST_CASE("mutated standing orders") { check_target("orders", 3000); }
TEST_CASE("mutated requests") { check_target("requests", 300); }
TEST_CASE("mutated JSON-RPC messages") { check_target("rpc", 1500); }
TEST_CASE("mutated rulesets") { check_target("rulesets", 60); }
TEST_CASE("mutated mail, replies and settings") { check_target("texts", 1500); }
TEST_CASE("mutated VASSAL files") { check_target("vassal", 1500); }

}  // namespace
}  // namespace mwif::fuzz
