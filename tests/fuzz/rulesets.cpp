// A stranger's ruleset: it is checked, and then played.

#include "mwif_pbem/rulebook/rulebook.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

constexpr Serial most_events = 70;

Strings ruleset_seeds() {
  Ruleset tiny = small_ruleset();
  tiny.steps.resize(1);
  tiny.facts.clear();
  Phase only = tiny.phase("W");
  only.steps = only.rolls;
  only.then.front().advance = Advance::end;
  tiny.phases = {only};
  return {encode(small_ruleset()), encode(tiny), encode(world_in_flames().ruleset)};
}

void run_ruleset(ByteView input) {
  const auto ruleset = from_json<Ruleset>(Json::parse(input));
  const std::string written = encode(ruleset);
  must("a ruleset is read back as it was written", [&] { return decode<Ruleset>(written); });
  check_ruleset(ruleset);
  Charter charter = charter_for(ruleset, ruleset.phases.front().auction && written.size() % 2 == 0);
  charter.setup.in_turn = written.size() % 3 == 0;
  Bench bench(std::move(charter));
  // A move that the ruleset does not allow is passed over.
  for (Serial reached = -1;
       reached < bench.state().serial() && bench.state().serial() < most_events;) {
    reached = bench.state().serial();
    for (wire::Submission& move : bench.moves()) {
      bench.complete(move);
      passes([&] { return bench.play(move); });
    }
    must("the game can say where it stands",
         [&] { return bench.now().moment() + bench.now().who_is_due(); });
  }
  const std::string stored = bench.state().bytes();
  expect(
      must("a state can be read back", [&] { return State::from_bytes(stored); }).bytes() == stored,
      "a state is read back as it was");
}

}  // namespace

Target rulesets_target() { return {"rulesets", ruleset_seeds, run_ruleset}; }

}  // namespace mwif::fuzz
