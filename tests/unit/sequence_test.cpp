#include <set>

#include "common/journal/document.h"
#include "common/rules/decision.h"
#include "common/rules/steps.h"
#include "mwif_pbem/games/wif_variants.h"
#include "mwif_pbem/rulebook/rulebook.h"
#include "mwif_pbem/rulebook/yaml.h"
#include "tests/support/log_bench.h"

namespace mwif::test {
namespace {

/// The machine alone, with one player for each of `powers`.
class Walk {
 public:
  Walk(const Ruleset& ruleset, Setup setup, const std::vector<Strings>& powers)
      : setup_(std::move(setup)),
        table_{&ruleset, &setup_, Strings(powers.size(), "someone"), powers},
        position_(start_position(table_)) {}

  [[nodiscard]] const Position& position() const { return position_; }

  /// Closes the phase for its first player, and returns the next one's id.
  std::string done(const std::string& choice = "", const Stated& stated = {}) {
    const Seat seat = position_.owed.front();
    const Picks picks = choice.empty() ? Picks() : Picks{{{}, choice}};
    check_decision(table_, position_, seat, picks, stated);
    record_decision(table_, position_, seat, picks, stated);
    if (!interrupts(table_.ruleset->phase(position_.phase), picks)) {
      release(table_, position_, seat);
    }
    close_phase(table_, position_, seat, {}, "");
    return position_.phase;
  }

  std::string roll(const std::vector<int>& dice, const Stated& stated) {
    close_phase(table_, position_, position_.owed.front(),
                {&table_.ruleset->step(position_.phase), dice, stated}, "");
    return position_.phase;
  }

  void run_to(std::string_view phase) {
    while (position_.phase != phase) {
      position_.phase == "12" ? roll({1}, {{"needs", "1"}})
                              : done(position_.phase == "W3" ? "land" : "");
    }
  }

  [[nodiscard]] std::string step(std::string_view typed) const {
    return find_step(table_, position_, typed).id;
  }

 private:
  Setup setup_;
  Table table_;
  Position position_;
};

Walk two_players(const std::vector<int>& options = {}, bool holder_wins_ties = false) {
  Setup setup;
  setup.turns = 2;
  setup.first_side = "Axis";
  setup.options = options;
  setup.holder_wins_ties = holder_wins_ties;
  return {wif(), setup, {{"Germany"}, {"USSR"}}};
}

TEST_CASE("the sequence has the 22 emails and 11 scenarios") {
  for (const std::string& email :
       split("S1 S2 S3 W1 W2 W3 P1 A1 N1 N2 N3 N4 N5 L1 E1 E2 E3 E4 E5 E6 E7 E8", " ")) {
    const bool announced = contains(Strings{"E1", "E7", "E8"}, email);
    const bool at_once = contains(Strings{"E2", "E3", "E6"}, email);
    CHECK((wif().phase(email).kind == PhaseKind::announcement) == announced);
    CHECK((wif().phase(email).kind == PhaseKind::simultaneous) == at_once);
  }
  Strings lengths;
  for (const Scenario& scenario : world_in_flames().scenarios) {
    lengths.push_back(std::to_string(scenario.turns));
  }
  CHECK(join(lengths, " ") == "36 35 31 5 26 23 23 5 20 13 8");
}

TEST_CASE("a game on an old server gets just the sequence that release 0.1.0 had") {
  const Ruleset old = wif::ruleset_of({wif::Sequence::of_semantics_1});
  CHECK(hash_of(old).text() == "472fdac6c36043434298233e0032e9be7c899e80450ed4ea9d8cbe6c817a6a71");
}

TEST_CASE("the published dice steps and standing orders are all there") {
  const Strings published = split(
      "6 7.1.1 X.2.3 X.2.5 X.3.1 X.3.2 X.4 10.1.1 10.4.4 10.4.10 10.4.12 11.7.5 11.7.6 11.7.9.2 "
      "13.1 13.2 13.3.1 14.2",
      " ");
  const Strings added = split(
      "1 4 4a 7.1.3.1 7.1.3a 7.1.5 7.3 9.2 10.3.3 10.4.13 10.4.14 11.7.9.1a 12 13.3.2 13.3.3 14.3 "
      "15.4.2",
      " ");
  const Strings orders = split(
      "4.1 4.2 7.1.3a 7.1.4 X.1.1 X.1.3 X.2.2 X.2.4 X.2.6 X.2.8 X.5.2 10.1.2 10.3.3 10.4.9 10.4.15 "
      "10.5 11.2.2 "
      "11.2.3 11.2.4 "
      "11.7.2 11.7.4 11.7.5 11.7.7 11.7.8 11.7.9.1 11.7.9.3 11.7.9.6 11.7.9.7 11.7.9.8",
      " ");
  CHECK(published.size() == 18);
  // Step 4 has two questions, and setting up a minor is this project's own.
  CHECK(orders.size() == 27 + 2);
  for (const std::string& id : published) {
    CHECK(wif().step(id).dice);
  }
  Strings ordered;
  for (const Step& step : wif().steps) {
    CHECK(step.question.has_value() == !step.orders.empty());
    if (step.question) {
      ordered.push_back(step.id);
    }
    CHECK_MESSAGE(contains(added, step.id) == (step.dice && !contains(published, step.id)),
                  step.id);
  }
  CHECK(ordered == orders);
}

TEST_CASE("every step is in some phase and no two with dice share a name there") {
  Setup setup;
  setup.options = {2, 6, 13, 30, 38, 46, 48, 62, 63, 67};
  const Table table{&wif(), &setup, {}, {}};
  std::set<std::string> reached = {"X", "10.4"};  // These two are only headings.
  for (const Phase& phase : wif().phases) {
    Position position;
    position.phase = phase.id;
    for (const OpenStep& open : open_steps(table, position)) {
      reached.insert(open.step->id);
      CHECK((!open.step->dice || find_step(table, position, open.word()).id == open.id));
    }
  }
  CHECK(reached.size() == wif().steps.size());
}

TEST_CASE("naval combat goes round by round and area by area") {
  Walk walk = two_players();
  CHECK(walk.done("reserves") == "W2");
  CHECK(walk.done() == "W3");
  CHECK(walk.done("combined") == "N1");
  CHECK(walk.done("fight-through") == "N2");
  CHECK(walk.done() == "N3");
  CHECK(walk.done() == "N4");
  CHECK(walk.done() == "N1");
  CHECK(walk.done("", {{"areas", "3"}}) == "N2");
  CHECK(walk.done("no-contact") == "N5");
  for (const char* ending : {"another-round", "", "new-combat"}) {
    walk.run_to("N4");
    CHECK(walk.done(ending) == "N5");
  }
  walk.run_to("N4");
  CHECK(walk.done() == "A1");
  CHECK(walk.done() == "L1");
  CHECK(walk.done() == "12");
}

TEST_CASE("the last impulse test ends the turn on the stated number or less") {
  Walk walk = two_players();
  walk.run_to("12");
  CHECK(walk.roll({4}, {{"needs", "3"}}) == "W1");
  CHECK(walk.position().phasing == "Allies");
  CHECK(walk.position().impulse == 2);
  check_refused([&] { static_cast<void>(walk.step("weather")); }, "the side that went first");
  walk.run_to("12");
  CHECK(walk.roll({3}, {{"needs", "3"}}) == "E3");
}

TEST_CASE("initiative goes to the higher modified die") {
  const auto winner = [](const std::vector<int>& dice, const char* axis, bool holder_wins_ties) {
    Walk walk = two_players({}, holder_wins_ties);
    walk.run_to("4");
    CHECK(walk.roll(dice, {{"axis", axis}, {"allies", "0"}}) == "W1");
    CHECK(walk.position().turn == 2);
    CHECK(walk.position().phasing == walk.position().initiative);
    return walk.position().initiative;
  };
  CHECK(winner({6, 5}, "0", false) == "Axis");
  CHECK(winner({4, 5}, "0", true) == "Allies");
  CHECK(winner({4, 5}, "2", false) == "Axis");
  CHECK(winner({5, 5}, "0", false) == "Allies");
  CHECK(winner({5, 5}, "0", true) == "Axis");
}

TEST_CASE("a step is found by number or name or the error says why not") {
  Walk walk = two_players();
  walk.run_to("L1");
  const auto refused = [&](const char* typed, const char* words) {
    check_refused([&] { static_cast<void>(walk.step(typed)); }, words);
  };
  CHECK(walk.step("Land Combat") == "11.7.9.2");
  CHECK(walk.step("9.6/x.2.3") == "9.6/X.2.3");
  CHECK(walk.step("ground-strike/bombardment") == "9.6/X.4");
  refused("X.4", "9.6/X.4");
  refused("11.7.5", "needs option 13");
  refused("11.2", "has no dice");
  refused("ground-strike", "9.6/X.4 (ground-strike/bombardment)");
  refused("12", "it belongs to phase 12");
  refused("land-combt", "Did you mean land-combat?");
  Walk with_option = two_players({13});
  with_option.run_to("L1");
  CHECK(with_option.step("11.7.5") == "11.7.5");
}

constexpr std::string_view three_sides = R"(
name: Three
sides: [{name: A, powers: [a]}, {name: B, powers: [b]}, {name: C, powers: [c]}]
steps: [{id: 1, name: Fight, dice: 1d6}]
phases: [{id: T, name: Turn, owed: each phasing, steps: [1], then: [{advance: next-impulse, go: T}]}]
)";

TEST_CASE("the machine runs any number of sides") {
  const auto ruleset = from_json<Ruleset>(Yaml::parse(three_sides, "rules.yaml").json());
  check_ruleset(ruleset);
  Setup setup;
  setup.first_side = "B";
  Walk walk(ruleset, setup, {{"a"}, {"b"}, {"c"}});
  for (const char* side : {"C", "A", "B"}) {
    walk.done();
    CHECK(walk.position().phasing == side);
  }
}

TEST_CASE("a ruleset that could not be run is refused") {
  const auto refused = [](const char* from, const char* to, const char* words) {
    check_refused(
        [&] {
          const auto ruleset =
              from_json<Ruleset>(Yaml::parse(edited(three_sides, from, to), "rules.yaml").json());
          check_ruleset(ruleset);
          Setup setup;
          setup.first_side = "A";
          const Walk walk(ruleset, setup, {{"a"}, {"b"}, {"c"}});
        },
        words);
  };
  refused("go: T", "go: U", "no phase \"U\"");
  refused("steps: [1]", "steps: [2]", "no step \"2\"");
  refused("advance: next-impulse", "when: {last_turn: true}", "last branch must always hold");
  refused("owed: each phasing, ", "", "loops through phases");
  refused("each phasing", "each", "who owes a phase");
  refused("dice: 1d6", "dice: 1d6, contest: true", "one die and one number for each side");
  refused("name: Three", "name: [Three", "line ");
}

}  // namespace
}  // namespace mwif::test
