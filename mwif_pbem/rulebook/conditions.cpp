#include "mwif_pbem/rulebook/conditions.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/rules/orders_check.h"
#include "common/rules/quantity.h"

namespace mwif {
namespace {

struct Bounding {
  std::string_view before;
  std::string_view after;
  std::string Test::* bound;
};

constexpr std::array<Bounding, 20> wordings = {{{"at least ", "", &Test::at_least},
                                                {"from ", "", &Test::at_least},
                                                {">=", "", &Test::at_least},
                                                {"", " or more", &Test::at_least},
                                                {"", " or later", &Test::at_least},
                                                {"at most ", "", &Test::at_most},
                                                {"up to ", "", &Test::at_most},
                                                {"<=", "", &Test::at_most},
                                                {"", " or less", &Test::at_most},
                                                {"", " or earlier", &Test::at_most},
                                                {"over ", "", &Test::over},
                                                {"above ", "", &Test::over},
                                                {"more than ", "", &Test::over},
                                                {"after ", "", &Test::over},
                                                {">", "", &Test::over},
                                                {"under ", "", &Test::under},
                                                {"below ", "", &Test::under},
                                                {"less than ", "", &Test::under},
                                                {"before ", "", &Test::under},
                                                {"<", "", &Test::under}}};

/// A turn can be a date, also one just outside the game.
std::string number_in(const Vocabulary& words, const Yaml& item, const std::string& fact,
                      std::string_view text) {
  constexpr int turns_around = 100;
  text = trim(text);
  const Setup& setup = *words.table.setup;
  for (int turn = std::max(1 - setup.start, -turns_around);
       fact == "turn" && !is_digits(text) && turn <= setup.turns + turns_around; ++turn) {
    if (fold(turn_name(*words.table.ruleset, setup, turn)) == fold(text)) {
      return std::to_string(turn);
    }
  }
  if (!Quantity::parse(text)) {
    item.refuse(
        fmt::format("{} is not {}", in_quotes(text),
                    fact == "turn" ? "a turn's number or date" : "a number, or odds such as 3:1"),
        R"(Write a value, or as in "at least 3:1", "under 4" or "2 to 5".)");
  }
  return std::string(text);
}

void add_number(const Vocabulary& words, const Yaml& item, Test& test) {
  const std::string text = lower(squeeze(item.as_text()));
  const auto set = [&](std::string Test::* bound, std::string_view value) {
    if (!(test.*bound).empty()) {
      item.refuse("the ranges of one fact must all hold, and these overlap",
                  "For either of two ranges, write two rules.");
    }
    test.*bound = number_in(words, item, test.fact, value);
  };
  if (const std::size_t to = text.find(" to ");
      to != std::string::npos && !text.starts_with("up to ")) {
    const std::size_t start = text.starts_with("from ") ? 5 : 0;
    set(&Test::at_least, text.substr(start, to - start));
    set(&Test::at_most, text.substr(to + 4));
    return;
  }
  for (const auto& [before, after, bound] : wordings) {
    if (text.starts_with(before) && text.ends_with(after)) {
      set(bound, text.substr(before.size(), text.size() - before.size() - after.size()));
      return;
    }
  }
  test.is.push_back(number_in(words, item, test.fact, text));
}

std::string word_in(const Vocabulary& words, const Yaml& item, const std::string& fact,
                    const std::string& text) {
  if (fact == "mission") {
    Strings missions;
    for (const Step& step : words.table.ruleset->steps) {
      if (!step.includes.empty() && !contains(missions, slug(step.name))) {
        missions.push_back(slug(step.name));
      }
    }
    Yaml one = item;
    one.text = text;
    return one.as_one_of(missions);
  }
  return within(item.place, [&] {
    if (!contains(given_facts, fact)) {
      refuse_misspelling(text, words.table.ruleset->fact(fact).usual);
    }
    if (fact == "power" || fact == "attacker") {
      return typed_value(words, FieldType::country, text);
    }
    return fact == "hex" || fact == "unit" ? words.names->id_named(fact == "hex" ? 'H' : 'U', text)
                                           : text;
  });
}

bool is_number(const Ruleset& ruleset, const std::string& fact) {
  const auto stated = std::ranges::find(ruleset.facts, fact, &Fact::name);
  return stated == ruleset.facts.end() ? contains(Strings{"turn", "impulse", "round"}, fact)
                                       : stated->number;
}

void check_satisfiable(const Yaml& condition, const Test& test) {
  const auto low = Quantity::parse(test.at_least.empty() ? test.over : test.at_least);
  const auto high = Quantity::parse(test.at_most.empty() ? test.under : test.at_most);
  if ((low && high && *low > *high) || (!test.is.empty() && (low || high))) {
    condition.refuse("all that is listed for a range must hold at once, and this cannot",
                     "For either of two ranges, write two rules.");
  }
}

}  // namespace

std::vector<Test> read_conditions(const Vocabulary& words, const Yaml& conditions) {
  const Ruleset& ruleset = *words.table.ruleset;
  std::vector<Test> tests;
  if (conditions.kind != Yaml::Kind::map) {
    conditions.refuse(in_quotes(conditions.key) + " takes facts with their values",
                      "Write it as in \"if: {odds: at least 3:1, terrain: city}\".");
  }
  for (const Yaml& condition : conditions.as_map_of(testable_facts(ruleset))) {
    Test& test = tests.emplace_back(Test{.fact = condition.key});
    if (condition.as_list().empty()) {
      condition.refuse(in_quotes(condition.key) + " has no value");
    }
    for (const Yaml& item : condition.as_list()) {
      if (lower(item.as_text()).starts_with("not ")) {
        item.refuse("a condition cannot start with \"not\"", "Put it under \"unless:\" instead.");
      }
      if (is_number(ruleset, test.fact)) {
        add_number(words, item, test);
        continue;
      }
      for (const std::string& text :
           split_list(replace_all(squeeze(item.text), " or ", "\n"), "\n")) {
        test.is.push_back(word_in(words, item, test.fact, text));
      }
    }
    check_satisfiable(condition, test);
  }
  return tests;
}

}  // namespace mwif
