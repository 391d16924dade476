#include <random>

#include "common/rules/auction.h"
#include "common/rules/orders_check.h"
#include "common/rules/rule_text.h"
#include "mwif_pbem/rulebook/orders_file.h"
#include "tests/support/log_bench.h"
#include "tests/support/property.h"

namespace mwif::test {
namespace {

const Vocabulary& vocabulary() {
  static const LogBench bench("U7, USSR, , Zhukov\nH13, Warsaw");
  return bench.words();
}

Orders orders_in(std::string_view text) {
  Strings notices;
  return read_orders(vocabulary(), Yaml::parse(text, "orders.yaml"), notices);
}

Orders example(const std::string& side) {
  return orders_in(contents(source_folder() / "ini_examples" / ("orders-" + side + ".yaml")));
}

/// "ANSWER, by RULE".
std::string ruled(const Orders& orders, const std::string& step, const Stated& facts,
                  const Strings& options = {}) {
  const Ruling ruling =
      rule_on({&wif().step(step).question.value(), facts, options}, orders.for_step(step));
  return answer_text(ruling.answer) + ", by " + std::to_string(ruling.rule);
}

Strings defenders() {
  return {"U7 type=HQ cost=5 strength=3", "U3 type=INF cost=3 strength=5",
          "U2 type=INF cost=3 strength=4", "U9 type=MIL cost=2 strength=6", "U10"};
}

TEST_CASE("conditions compare numbers and odds and words") {
  const auto holds = [](const std::string& condition, const Stated& facts) {
    return ruled(orders_in("choosing tables:\n  - if: {" + condition + "}\n    answer: blitz"),
                 "11.7.9.1", facts) == "blitz, by 1";
  };
  CHECK(holds("odds: at least 3:1", {{"odds", "3"}}));
  CHECK(!holds("odds: over 3:1", {{"odds", "6:2"}}));
  CHECK(holds("odds: 1:1 to 2:1", {{"odds", "3:2"}}));
  CHECK(!holds("odds: 3:1", {{"odds", "31"}}));
  CHECK(holds("odds: [at least 2, under 2.6]", {{"odds", "5:2"}}));
  CHECK(holds("modifier: -1 or less", {{"modifier", "-2"}}));
  CHECK(!holds("modifier: -1", {{"modifier", "1"}}));
  CHECK(!holds("odds: under 9:1", {}));
  CHECK(holds("Terrain: forest or CITY", {{"terrain", "river, city"}}));
  CHECK(!holds("terrain: city, odds: 4:1", {{"terrain", "city"}, {"odds", "5:1"}}));
  CHECK(holds("hex: [warsaw, 99]", {{"hex", "H0013"}}));
  CHECK(holds("hex: 99", {{"hex", "H99"}}));
  CHECK(holds("power: Russia", {{"power", "USSR"}}));
  CHECK(holds("unit: Zhukov", {{"unit", "U7"}}));
  CHECK(holds("turn: after Nov/Dec 1939", {{"turn", "3"}}));
  CHECK(!holds("turn: after Nov/Dec 1939", {{"turn", "2"}}));
}

TEST_CASE("losses follow the priority list and then the sorts") {
  const auto lost = [](const std::string& rule, const char* count) {
    return ruled(orders_in("Choosing losses:\n" + rule), "11.7.9.3", {{"count", count}},
                 defenders());
  };
  CHECK(ruled({}, "11.7.9.3", {}, defenders()) == "U9, by 0");
  CHECK(lost("  answer: cheapest", "3") == "U9; U2; U3, by 1");
  CHECK(lost("  answer: dearest", "9") == "U7; U2; U3; U9; U10, by 1");
  CHECK(lost("  answer: [dearest, strongest]", "2") == "U7; U3, by 1");
  CHECK(lost("  answer: [Zhukov, type=INF, weakest]", "3") == "U7; U2; U3, by 1");
  CHECK(lost("  answer: weakest\n  spare: [HQ, u2]", "4") == "U3; U9; U10; U7, by 1");
  CHECK(lost("  - if: {unit: ARM}\n    answer: dearest\n  - unless: {unit: MIL}\n    answer: "
             "dearest\n  - answer: U3",
             "1") == "U3, by 3");
  CHECK(lost("  answer: cheapest", "0") == "nothing, by 1");
}

TEST_CASE("an optional pick takes only what its rule names") {
  const auto flown = [](const std::string& rule, const Stated& facts) {
    return ruled(orders_in("11.7.7 Ground support:\n" + rule), "11.7.7", facts, defenders());
  };
  CHECK(ruled({}, "11.7.7", {}, defenders()) == "nothing, by 0");
  CHECK(flown("  answer: INF", {}) == "U2; U3, by 1");
  CHECK(flown("  answer: the 2 dearest", {}) == "U7; U2, by 1");
  CHECK(flown("  answer: strongest 3\n  spare: MIL", {{"count", "2"}}) == "U3; U2, by 1");
  CHECK(flown("  answer: all\n  spare: [INF]", {}) == "U7; U9; U10, by 1");
  CHECK(flown("  answer: yes", {{"count", "1"}}) == "U2, by 1");
  CHECK(flown("\t- name: with tabs\n\t\tanswer: MIL", {}) == "U9, by 1");
  CHECK(flown("  answer: none", {}) == "nothing, by 1");
}

TEST_CASE("choices and amounts and lists are answered within what is on offer") {
  const Orders orders = orders_in(
      "10.4.9: [air, submarine]\n11.7.2: 5\nSet up a minor: [INF in Oslo, \"CA, and CP, at "
      "sea\"]\nforced air rebase: [Warsaw]");
  CHECK(ruled(orders, "10.4.9", {}) == "air, by 1");
  CHECK(ruled(orders, "10.4.9", {}, {"surface", "submarine"}) == "submarine, by 1");
  CHECK(ruled(orders, "10.4.9", {}, {"surface"}) == "surface, by 0");
  CHECK(ruled(orders, "11.7.2", {{"most", "3"}}) == "3, by 1");
  CHECK(ruled({}, "11.7.2", {{"most", "3"}}) == "0, by 0");
  CHECK(ruled(orders, "7.1.3a", {}) == "INF in Oslo; CA, and CP, at sea, by 1");
  for (const char* step : {"11.2.2", "11.7.9.6"}) {
    CHECK(ruled(orders, step, {}, {"H1 distance=2", "H13 distance=5"}) == "H13, by 1");
    CHECK(ruled(orders, step, {}, {"H1 distance=2", "H2 distance=1"}) == "H2, by 1");
  }
  CHECK(ruled({}, "10.1.2", {{"points", "4"}}) == "avoid-combat, by 0");
  CHECK(ruled({}, "10.1.2", {{"points", "3"}}) == "lower-bombing, by 0");
}

TEST_CASE("the example orders do what their comments say") {
  const Orders allies = example("allies");
  CHECK(ruled(allies, "11.7.9.1", {{"odds", "5:1"}, {"terrain", "clear"}}) == "blitz, by 2");
  CHECK(ruled(allies, "11.7.9.1", {{"odds", "5:1"}, {"terrain", "city"}}) == "assault, by 1");
  CHECK(ruled(allies, "11.7.9.3", {{"count", "4"}}, defenders()) == "U9; U2; U3; U10, by 2");
  CHECK(ruled(allies, "7.1.4", {}, {"USSR distance=1", "France distance=9"}) == "France, by 1");
  CHECK(ruled(allies, "X.2.8", {{"air-odds", "-2"}}) == "abort, by 1");
  CHECK(rule_text(*wif().step("11.7.7").question, allies.rules.at("11.7.7").front()) ==
        "if odds is at least 2:1 and at most 4:1, unless terrain is forest: the highest strength; "
        "at most 2; never FTR");
  CHECK(ruled(example("axis"), "4.2", {{"turn", "3"}}) == "second, by 1");
}

TEST_CASE("every question has a possible answer that the order of its options cannot sway") {
  const std::vector<Orders> files = {{}, example("allies"), example("axis")};
  check_property([&](std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto one_of = [&](const Strings& values) { return values[random() % values.size()]; };
    const Orders& orders = files[random() % files.size()];
    for (const Step& step : wif().steps) {
      if (!step.question) {
        continue;
      }
      Inquiry asked{&*step.question,
                    {{"most", one_of({"0", "4"})},
                     {"terrain", one_of({"city", "clear"})},
                     {"result", one_of({"DX", "AC"})}},
                    {}};
      for (const char* fact : {"odds", "count", "strength", "enemy-bombers"}) {
        asked.facts[fact] = one_of({"0", "1", "3", "7"});
      }
      for (std::size_t count = takes_options(step.question->kind) ? 1 + (random() % 5) : 0;
           count > 0; --count) {
        asked.options.push_back(
            "U" + std::to_string(count) +
            one_of({"", " cost=2", " cost=3 strength=1", " type=FTR distance=x"}));
      }
      check_inquiry(wif(), *step.question, asked.facts, asked.options);
      const Rules& rules = orders.for_step(step.id);
      const Strings answer = rule_on(asked, rules).answer;
      RC_ASSERT(is_possible(asked, answer));
      std::ranges::shuffle(asked.options, random);
      RC_ASSERT(rule_on(asked, rules).answer == answer);
    }
  });
}

TEST_CASE("a bad file of orders names its line and cause") {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"choosing tabels: blitz",
            "orders.yaml:1: there is no question \"choosing tabels\". Did you mean "
            "choosing-tables?"},
           {"11.7.9.2: blitz", "there is no question"},
           {"\nChoosing tables: bltz",
            "orders.yaml:2: \"bltz\" is not assault or blitz. Did you mean blitz?"},
           {"Choosing tables: blitz\n11.7.9.1: assault",
            "orders.yaml:2: step 11.7.9.1 Choosing tables already has its rules"},
           {"Choosing tables:\n- if: {terain: city}\n  answer: blitz",
            "orders.yaml:2: \"terain\" is not a key here. Did you mean terrain?"},
           {"Choosing tables:\n- if: {odds: high}\n  answer: blitz",
            "orders.yaml:2: \"high\" is not a number"},
           {"Choosing tables:\n- if: {odds: 5 to 2}\n  answer: blitz", "and this cannot"},
           {"Choosing tables:\n- if: {turn: Sept 1940}\n  answer: blitz",
            "is not a turn's number or date"},
           {"Choosing tables:\n- if: {terrain: not city}\n  answer: blitz",
            "Put it under \"unless:\""},
           {"Choosing tables:\n- if: odds over 3\n  answer: blitz",
            "takes facts with their values"},
           {"Choosing tables:\n- if: {hex: Warsw}\n  answer: blitz", "Did you mean Warsaw?"},
           {"Choosing tables:\n- if: {odds: 3}\n- answer: blitz",
            "orders.yaml:2: this rule has no answer"},
           {"Choosing tables:\n  answer: blitz\n  spare: HQ",
            "has no options to sort, spare or count"},
           {"Choosing losses: cheapst", "Did you mean cheapest?"},
           {"Choosing losses: [cheapest, MIL]", "\"MIL\" would never be reached"},
           {"Choosing losses: none", "cannot be the answer here"},
           {"Choosing losses:\n- answer: cheapest\n- answer: dearest",
            "orders.yaml:3: this rule would never be reached"},
           {"Ground support: [FTR, 2]", "2 could be the unit U2, or how many to pick"},
           {"Choosing tables:\n- if: {terrain: forrest}\n  answer: blitz",
            "orders.yaml:2: \"forrest\" is not understood. Did you mean forest?"},
           {"11.7.2: plenty", "must be a whole number, all or none"},
           {"Choosing tables:", "there is no answer here"},
           {"# nothing", "the file holds no orders"}}) {
    check_refused([&, &file = text] { orders_in(file); }, cause);
  }
}

TEST_CASE("the highest bid of all wins first and luck breaks a tie") {
  const std::vector<Strings> lots = {{"Germany", "Italy"}, {"Japan"}, {"USSR"}};
  CHECK(deal_lots(lots, {{{{"germany", "5"}, {"japan", "4"}}, "b"},
                         {{{"germany", "6"}, {"japan", "9"}}, "a"},
                         {{}, "c"}}) == lots);
  CHECK(deal_lots(lots,
                  {{{{"ussr", "2"}, {"germany", "-1"}}, "b"}, {{{"ussr", "2"}}, "a"}, {{}, "c"}}) ==
        std::vector<Strings>{lots[1], lots[2], lots[0]});
}

}  // namespace
}  // namespace mwif::test
