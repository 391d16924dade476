#include "common/rules/orders_check.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/rules/quantity.h"

namespace mwif {
namespace {

constexpr std::size_t most_rules = 200;
constexpr std::size_t most_conditions = 16;

void check_that(bool holds, const std::string& message, std::string hint = {}) {
  if (!holds) {
    refuse("bad-orders", message, std::move(hint));
  }
}

void check_words(std::string_view what, const Strings& words) {
  check_that(words.size() <= limits::ask_options,
             fmt::format("a list has at most {} items", limits::ask_options));
  for (const std::string& word : words) {
    check_label(what, word, limits::label_bytes);
  }
}

void check_fact_name(const Strings& known, const std::string& name, const char* code) {
  if (!contains(known, name)) {
    refuse(code, "there is no fact " + in_quotes(name) + "." + did_you_mean(name, known),
           "The facts are " + in_words(known) + ".");
  }
}

void check_tests(const Strings& facts, const std::vector<Test>& tests) {
  check_that(tests.size() <= most_conditions,
             fmt::format("a rule has at most {} conditions", most_conditions));
  for (const Test& test : tests) {
    check_fact_name(facts, test.fact, "bad-orders");
    check_words("a value", test.is);
    for (const std::string& bound : {test.at_least, test.at_most, test.over, test.under}) {
      check_that(bound.empty() || Quantity::parse(bound),
                 in_quotes(bound) + " is not a number, or odds such as 3:1");
    }
  }
}

void check_rules(const Ruleset& ruleset, const Question& question, const Rules& rules) {
  check_that(rules.size() <= most_rules,
             fmt::format("a question has at most {} rules", most_rules));
  for (const Rule& rule : rules) {
    check_rule(ruleset, question, rule);
  }
}

bool is_put_by_server(const Ruleset& ruleset, const Question& question) {
  const auto is_it = [&](const std::string& id) {
    return !id.empty() && &ruleset.step(id).question.value() == &question;
  };
  return std::ranges::any_of(
      ruleset.steps, [&](const Step& step) { return is_it(step.reroll) || is_it(step.deferral); });
}

void check_choice(const Question& question, const std::string& choice, const char* code) {
  if (!contains(question.choices, choice)) {
    refuse(code, fmt::format("{} is not {}.{}", in_quotes(choice), in_words(question.choices, "or"),
                             did_you_mean(choice, question.choices)));
  }
}

void check_options(const Strings& options) {
  Strings seen;
  for (const std::string& text : options) {
    const Option option = Option::parse(text);
    if (fold(option.name).empty() || option.text() != text || contains(text, ';')) {
      refuse("bad-ask", in_quotes(text) + " is not an option such as \"U301 cost=3\"");
    }
    if (std::ranges::any_of(
            seen, [&](const std::string& name) { return same_value(name, option.name); })) {
      refuse("bad-ask", in_quotes(option.name) + " stands twice among the options",
             "Give each a name of its own.");
    }
    seen.push_back(option.name);
  }
}

void check_stated_facts(const Ruleset& ruleset, const Stated& stated) {
  Strings statable = {"hex"};
  std::ranges::transform(ruleset.facts, std::back_inserter(statable), &Fact::name);
  for (const auto& [name, value] : stated) {
    check_fact_name(statable, name, "bad-ask");
    const auto fact = std::ranges::find(ruleset.facts, name, &Fact::name);
    if ((name == "count" || name == "most") && (!is_digits(value) || !parse_int(value))) {
      refuse("bad-ask", fmt::format("{} must be a whole number, not {}", name, in_quotes(value)));
    }
    if (fact != ruleset.facts.end() && fact->number && !Quantity::parse(value)) {
      refuse("bad-ask", fmt::format("{} must be a number, or odds such as 3:1, not {}", name,
                                    in_quotes(value)));
    }
  }
}

}  // namespace

Strings testable_facts(const Ruleset& ruleset) {
  Strings facts(given_facts.begin(), given_facts.end());
  std::ranges::transform(ruleset.facts, std::back_inserter(facts), &Fact::name);
  return facts;
}

void check_question(const Ruleset& ruleset, const Question& question) {
  check_label("a question", question.asks, limits::sentence_bytes);
  check_words("a choice", question.choices);
  check_that(question.choices.empty() == (question.kind != AnswerKind::choice),
             "a choice, and no other question, has choices");
  check_that(question.options.empty() != takes_options(question.kind),
             "a question that takes options, and no other, says what they are");
  for (const std::string& fact : question.facts) {
    static_cast<void>(ruleset.fact(fact));
  }
  if (!question.gives.empty()) {
    static_cast<void>(ruleset.fact(question.gives));
  }
  check_that(std::ranges::none_of(question.defaults, &Rule::live),
             "a default cannot be \"ask me\"");
  check_rules(ruleset, question, question.defaults);
}

void check_rule(const Ruleset& ruleset, const Question& question, const Rule& rule) {
  if (!rule.name.empty()) {
    check_label("a rule's name", rule.name, limits::label_bytes);
  }
  const Strings facts = testable_facts(ruleset);
  check_tests(facts, rule.when);
  check_tests(facts, rule.unless);
  check_words("an answer", rule.answer);
  check_words("an option to spare", rule.spare);
  check_that(rule.by.size() <= most_conditions && rule.at_most.value_or(0) >= 0,
             "it sorts or counts in no way that can be followed");
  check_that(
      takes_options(question.kind) || (rule.by.empty() && rule.spare.empty() && !rule.at_most),
      "this question has no options to sort, spare or count");
  if (rule.live) {
    check_that(
        rule.answer.empty() && rule.by.empty() && rule.spare.empty() && !rule.rest && !rule.at_most,
        "\"ask me\" is the whole answer of its rule");
    check_that(
        !is_put_by_server(ruleset, question),
        "the dice server puts this question in the middle of a roll, so it cannot wait for you");
  } else if (question.kind == AnswerKind::choice) {
    check_that(!rule.answer.empty(), "the answer must be " + in_words(question.choices, "or"));
    for (const std::string& choice : rule.answer) {
      check_choice(question, choice, "bad-orders");
    }
  } else if (question.kind == AnswerKind::amount) {
    check_that(
        rule.answer.empty() || (is_digits(join(rule.answer)) && parse_int(rule.answer.front())),
        "the answer must be a whole number, all or none, not " + in_quotes(join(rule.answer)));
  }
}

void check_orders(const Ruleset& ruleset, const Orders& orders) {
  check_that(
      encode(orders).size() <= limits::orders_bytes,
      fmt::format("standing orders take at most {} KiB", limits::orders_bytes / limits::kib));
  for (const auto& [id, rules] : orders.rules) {
    const Step& step = ruleset.step(id);
    check_that(step.question.has_value(), "step " + id + " takes no standing orders");
    within("step " + id, [&, &its = rules] { check_rules(ruleset, *step.question, its); });
  }
}

void check_inquiry(const Ruleset& ruleset, const Question& question, const Stated& stated,
                   const Strings& options) {
  check_stated_facts(ruleset, stated);
  if (question.kind == AnswerKind::amount && !stated.contains("most")) {
    refuse("bad-ask", "this question needs the most that is possible",
           prose("Add {}.", Action{Act::with_stated, {"most=N"}}));
  }
  if (takes_options(question.kind)) {
    if (options.empty()) {
      refuse("bad-ask", "this question needs its options: " + question.options,
             prose("List them as in {}.",
                   Action{Act::with_options, {R"("U301 cost=3, U302 cost=2")"}}));
    }
    check_options(options);
  } else if (question.kind == AnswerKind::choice) {
    for (const std::string& choice : options) {
      check_choice(question, choice, "bad-ask");
    }
  } else if (!options.empty()) {
    refuse("bad-ask", "this question takes no options", prose("Leave out {}.", Act::with_options));
  }
}

}  // namespace mwif
