#include "common/rules/rule_text.h"

#include <fmt/core.h>

namespace mwif {
namespace {

Strings tests_in_words(const std::vector<Test>& tests) {
  Strings words;
  for (const Test& test : tests) {
    Strings parts = test.is.empty() ? Strings() : Strings{in_words(test.is, "or")};
    for (const auto& [how, bound] :
         {std::pair("at least ", test.at_least), std::pair("over ", test.over),
          std::pair("at most ", test.at_most), std::pair("under ", test.under)}) {
      if (!bound.empty()) {
        parts.push_back(how + bound);
      }
    }
    words.push_back(test.fact + " is " + join(parts, " and "));
  }
  return words;
}

std::string answer_in_words(const Question& question, const Rule& rule) {
  if (rule.live) {
    return "ask me";
  }
  Strings parts = rule.answer;
  for (const Sort& sort : rule.by) {
    parts.push_back("the " + sort.text());
  }
  if (rule.rest && rule.by.empty()) {
    parts.emplace_back(parts.empty() ? "all" : "the rest");
  }
  const bool must = question.kind == AnswerKind::pick || question.kind == AnswerKind::order;
  std::string text = join(parts, question.kind == AnswerKind::list ? "; " : ", then ");
  if (parts.empty()) {
    text = must ? "as by default" : "none";
  }
  if (rule.at_most && !must) {
    text += fmt::format("; at most {}", *rule.at_most);
  }
  return rule.spare.empty()
             ? text
             : text + (must ? "; last of all " : "; never ") + in_words(rule.spare, "or");
}

}  // namespace

std::string rule_text(const Question& question, const Rule& rule) {
  Strings conditions;
  if (!rule.when.empty()) {
    conditions.push_back("if " + join(tests_in_words(rule.when), " and "));
  }
  if (!rule.unless.empty()) {
    conditions.push_back("unless " + join(tests_in_words(rule.unless), " or "));
  }
  return (conditions.empty() ? "always" : join(conditions)) + ": " +
         answer_in_words(question, rule);
}

std::string rule_name(const Rules& rules, std::size_t place) {
  const Rule& rule = rules.at(place - 1);
  return fmt::format("rule {} (line {}{})", place, rule.line,
                     rule.name.empty() ? "" : ", \"" + rule.name + "\"");
}

}  // namespace mwif
