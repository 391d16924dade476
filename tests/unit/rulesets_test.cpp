// Rules files, their review, and the machine with many sides.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/rules/decision.h"
#include "mwif_pbem/rulebook/outline.h"
#include "mwif_pbem/rulebook/review.h"
#include "mwif_pbem/settings/game_ini.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

Rulebook book_of(const std::string& phases) {
  return read_rulebook("name: Test\nphases:\n" + phases, "my.yaml");
}

Strings flaws_of(const Rulebook& book) {
  Strings flaws;
  for (const RulesFinding& finding : review(book)) {
    flaws.push_back(name_of(finding.flaw) + " " + join(finding.phases, " "));
  }
  return flaws;
}

TEST_CASE("the review finds unreachable phases, dead ends and endless loops") {
  const std::vector<std::pair<const char*, Strings>> cases = {
      {"- {id: a, owed: one all, then: {advance: end}}\n- {id: b, owed: one all, then: {go: a}}",
       {"unreachable b"}},
      {"- {id: a, owed: one all, choices: x, then: [{when: {chose: x}, advance: end}]}\n- {id: b, "
       "owed: one all, then: {go: b}}",
       {"dead-end b"}},
      {"- {id: a, owed: one all, then: [{when: {last_turn: yes}, advance: end}, {go: a}]}",
       {"never-holds a", "dead-end a"}},
      {"- {id: a, owed: one all, then: [{when: {last_turn: yes}, advance: end}, {advance: "
       "next-turn}]}",
       {}},
      {"- {id: a, owed: one all, eliminates: yes}\n- {id: b}\n- {id: c, then: {go: b}}",
       {"loop b c", "dead-end b c"}},
      {"- {id: a, owed: one all, then: {set: {n: 3}}}\n- {id: b, then: [{when: {counter: n}, add: "
       "{n: -1}, go: b}, {advance: end}]}",
       {}},
      {"- {id: a, owed: one all, then: {set: {n: 3}}}\n- {id: b, then: [{when: {counter: n}, add: "
       "{n: 1}, go: b}, {advance: end}]}",
       {"loop b"}},
      {"- {id: a, owed: one all, when: {option: 4}, choices: x, then: [{when: {chose: x}, advance: "
       "end}, {go: a}]}",
       {"possible-loop a"}},
      {"- {id: a, owed: one all, then: [{when: {counter: n}, go: b}, {advance: end}]}\n- {id: b, "
       "then: {set: {n: 1}, go: a}}",
       {"never-holds a", "unreachable b"}},
      {"- {id: a, owed: one all, then: [{advance: end}, {go: a}]}", {"never-holds a"}},
      {"- {id: a, owed: one all, eliminates: yes, then: {advance: next-turn}}", {"no-last-turn a"}},
      {"- {id: a, then: {advance: end}}", {"dead-end a"}}};
  for (const auto& [phases, flaws] : cases) {
    CHECK_MESSAGE(flaws_of(book_of(phases)) == flaws, doctest::String(phases));
  }
  CHECK(review(book_of(cases.front().first)).at(0).message ==
        "my.yaml:4: no branch that can be taken leads to phase b");
  CHECK(flaws_of(world_in_flames()) == Strings());
}

TEST_CASE("a faulty rules file is refused with its line and the likely slip") {
  for (const auto& [phases, words] : std::vector<std::array<const char*, 2>>{
           {"- {id: a, owed: one all}", "my.yaml:3: phase a: it is a dead end"},
           {"- id: attack\n  owed: one all\n  then: {go: atack}",
            "my.yaml:3: phase attack: the ruleset has no phase \"atack\". Did you mean attack?"},
           {"- id: a\n  owde: one all",
            "my.yaml:4: \"owde\" is not a key here. Did you mean owed?"},
           {"- id: a\n  owed: everyone", "my.yaml:4: \"everyone\" does not say who owes"},
           {"- {id: a, choices: [x], then: {advance: end}}", "nobody would ever play it"},
           {"- id: a\n  owed: one all\n  then: {advance: next-player}",
            "my.yaml:5: \"next-player\" is not"},
           {"- {id: a, owed: one all, then: {advance: end}}\ncalendar: [Spring]",
            "a calendar and a start go together"},
           {"- {id: a, owed: one all, then: {advance: end}}\ncalendar: [Spring]\nstart: Fall 1901",
            "\"Fall 1901\" is not a turn"},
           {"- {id: a, announce: '{winner} wins', then: {advance: end}}", "cannot be filled in"},
           {"- {id: a, owed: one all, then: {advance: end}}\nformat: 2", "newer format"}}) {
    check_refused([text = phases] { static_cast<void>(book_of(text)); }, words);
  }
}

TEST_CASE("the rulesets on the page about them are sound") {
  const std::string page = contents(source_folder() / "docs/rulesets.md");
  std::size_t found = 0;
  for (std::size_t at = page.find("\n    name: "); at != std::string::npos;
       at = page.find("\n    name: ", at + 1), ++found) {
    CHECK(flaws_of(read_rulebook(page.substr(at, page.find("\n\n", at) - at), "page")) ==
          Strings());
  }
  CHECK(found == 2);
  const std::size_t fragment = page.find("\n\n    steps:") + 1;
  CHECK(flaws_of(read_rulebook(
            "    name: Siege" + page.substr(fragment, page.find("\n\n", fragment) - fragment),
            "page")) == Strings());
  CHECK(std::ranges::count(contents(source_folder() / "ini_examples/take-turns.yaml"), '\n') == 10);
}

/// Five who take turns for two turns, after a lottery.
class FiveSides {
 public:
  FiveSides()
      : book_(book_of("- {id: lots, owed: one all, bare: yes, steps: draw, rolls: draw}\n"
                      "- {id: turn, owed: each phasing, eliminates: yes, then: {advance: "
                      "next-side, go: turn}}\nsteps: {id: draw, lottery: yes}")) {
    book_.seat(5);
    setup_.turns = 2;
    setup_.first_side = "Blues";
    table_ = {&book_.ruleset, &setup_, {}, {}};
    for (const Side& side : book_.ruleset.sides) {
      table_.names.push_back(side.name);
      table_.powers.push_back(side.powers);
    }
  }

  [[nodiscard]] Position after_lottery(int die) const {
    Position position = start_position(table_);
    close_phase(table_, position, Seat(), {&book_.ruleset.step("draw"), {die}}, "");
    return position;
  }

  /// Plays to the end, and returns each move's turn and side. The first mover eliminates `out`.
  [[nodiscard]] std::string order(Position position, Seats out) const {
    Strings moves;
    while (!position.over) {
      const Seat seat = position.owed.at(0);
      moves.push_back(fmt::format("{}{}", position.turn, position.phasing.front()));
      eliminate(table_, position, std::exchange(out, {}));
      close_phase(table_, position, seat, {}, "");
    }
    return join(moves, " ");
  }

 private:
  Rulebook book_;
  Setup setup_;
  Table table_;
};

TEST_CASE("a lottery gives each side the same chance") {
  const FiveSides game;
  std::map<std::string, int> wins;
  for (int die = 1; die <= lottery_dice.faces; ++die) {
    ++wins[game.after_lottery(die).phasing];
  }
  CHECK(wins ==
        std::map<std::string, int>{
            {"Blues", 168}, {"Greens", 168}, {"Oranges", 168}, {"Purples", 168}, {"Reds", 168}});
}

TEST_CASE("turns go round from the first side, past those that are out") {
  const FiveSides game;
  const Position oranges = game.after_lottery(3);
  CHECK(game.order(oranges, {}) == "1O 1P 1R 1B 1G 2O 2P 2R 2B 2G");
  CHECK(game.order(oranges, {Seat(1), Seat(3)}) == "1O 1R 1B 2O 2R 2B");
  CHECK(game.order(oranges, {Seat(2)}) == "1O 1P 1R 1B 1G 2P 2R 2B 2G");
  CHECK(game.order(oranges, {Seat(0), Seat(1), Seat(3), Seat(4)}) == "1O");
}

TEST_CASE("game.ini gives out sides and open seats") {
  const TempFolder folder;
  const auto plan_of = [&](const Cast& cast, const std::string& settings,
                           const std::string& more = "") {
    return read_game_ini(
        folder.file("game.ini", game_ini("http://127.0.0.1:1", cast, settings) + more), {});
  };
  static_cast<void>(folder.file("chess.yaml",
                                "name: Chess\nsides: [White, Black]\nphases: {name: Move, owed: "
                                "each phasing, then: {advance: next-side}}"));
  const Cast two = each_for_themselves(2);
  CHECK(plan_of(two, "rules = chess.yaml").seats[1].powers == Strings{"Black"});
  CHECK(plan_of({{"Anna", "black"}, {"Boris", "white"}}, "rules = chess.yaml").seats[1].powers ==
        Strings{"White"});
  const GamePlan open =
      plan_of({{"Anna", "Germany"}, {"Boris", "USSR"}}, "", "[open Pacific]\npowers = Japan\n");
  CHECK((open.seats.at(2).open && open.listed && open.spectators == 8));
  CHECK(plan_of(two, "rules = skirmish\nmax_players = 5\nspectators = 0").ruleset.sides.size() ==
        5);

  check_refused([&] { plan_of(each_for_themselves(3), "rules = chess.yaml"); },
                "Chess has 2 sides, and there are 3 seats");
  check_refused([&] { plan_of(cast_of(2), "max_players = 3"); }, "the open seats need powers");
  check_refused([&] { plan_of(two, "rules = skirmish\nmax_players = 3\npublic = no"); },
                "is public");
  check_refused([&] { plan_of(two, "rules = chess.yaml\nmap = lakes"); },
                "Chess has no use for \"map\"");
  check_refused([&] { plan_of(two, "rules = chess.yaml\nbidding = yes"); },
                "has no phase for bidding");
  check_refused([&] { plan_of(two, "rules = skrimish"); }, "Did you mean skirmish?");
}

TEST_CASE("a ruleset's words stay words in its graph") {
  const Rulebook book = book_of(
      R"(- {id: a, name: 'x"]; evil [label="\N &lt;', owed: one all, then: {advance: end}})");
  const TempFolder folder;
  const Run drawn = run(
      {"dot", "-Tplain", folder.file("graph.dot", join(as_graphviz(book.ruleset), "\n")).string()});
  CHECK(drawn.code == 0);
  check_lacks(drawn.out, "node evil");
  check_has(drawn.out, R"(evil [label=\"\\N &)");
}

}  // namespace
}  // namespace mwif::test
