#include "common/rules/assistant.h"

#include <set>

#include "common/base/limits.h"
#include "common/rules/quantity.h"

namespace mwif {
namespace {

using Options = std::vector<Option>;

Options options_of(const Inquiry& asked) {
  Options options;
  std::ranges::transform(asked.options, std::back_inserter(options), Option::parse);
  return options;
}

/// "HQ" for the type HQ-A, and "" for one that is no variant of another.
std::string family_of(const Inquiry& asked, const std::string& type) {
  const std::size_t end = type.find_first_of("-0123456789");
  return asked.by_family && end != std::string::npos && end >= 2 && type.size() <= end + 2
             ? type.substr(0, end)
             : "";
}

bool is_meant(const Inquiry& asked, const Option& option, const std::string& pattern) {
  if (const std::size_t equals = pattern.find('='); equals != std::string::npos) {
    const std::string value = option.attribute(pattern.substr(0, equals));
    return !value.empty() && same_value(value, pattern.substr(equals + 1));
  }
  const std::string type = option.attribute("type");
  const std::string family = family_of(asked, type);
  return same_value(option.name, pattern) || (!type.empty() && same_value(type, pattern)) ||
         (!family.empty() && same_value(family, pattern));
}

/// A fact can list several values, as in "city, river". Each option is a `unit` too.
Strings values_of(const Inquiry& asked, const Options& options, const std::string& fact) {
  Strings values;
  if (const auto stated = asked.facts.find(fact); stated != asked.facts.end()) {
    values = split_list(stated->second);
    values.push_back(stated->second);
  }
  for (const Option& option : fact == "unit" ? options : Options()) {
    values.push_back(option.name);
    values.push_back(option.attribute("type"));
  }
  for (const std::string& value : fact == "unit" ? values : Strings()) {
    values.push_back(family_of(asked, value));
  }
  std::erase(values, "");
  return values;
}

bool meets(const std::string& value, const Test& test) {
  const auto quantity = Quantity::parse(value);
  const auto bounded = [&](const std::string& bound, auto holds) {
    const auto limit = Quantity::parse(bound);
    return bound.empty() || (quantity && limit && holds(*quantity, *limit));
  };
  return (test.is.empty() ||
          std::ranges::any_of(test.is,
                              [&](const std::string& each) { return same_value(each, value); })) &&
         bounded(test.at_least, std::greater_equal()) && bounded(test.at_most, std::less_equal()) &&
         bounded(test.over, std::greater()) && bounded(test.under, std::less());
}

bool applies(const Rule& rule, const Inquiry& asked, const Options& options) {
  const auto holds = [&](const Test& test) {
    return std::ranges::any_of(values_of(asked, options, test.fact),
                               [&](const std::string& value) { return meets(value, test); });
  };
  return std::ranges::all_of(rule.when, holds) && std::ranges::none_of(rule.unless, holds);
}

std::optional<int> whole_fact(const Inquiry& asked, const std::string& name) {
  const auto found = asked.facts.find(name);
  const auto number = found == asked.facts.end() ? std::nullopt : parse_int(found->second);
  return number ? std::optional(std::max(0, *number)) : std::nullopt;
}

/// An option with its place in a rule's preferences.
struct Ranked {
  std::size_t group = 0;  ///< The pattern that means it, or one past them, or two if it is spared.
  std::vector<std::optional<Quantity>> values;  ///< By sort.
  std::string name;
};

// The last word goes to the name, since the order of the list is the asker's to choose.
bool comes_before(const Ranked& a, const Ranked& b, const std::vector<Sort>& sorts) {
  if (a.group != b.group) {
    return a.group < b.group;
  }
  for (std::size_t index = 0; index < sorts.size(); ++index) {
    const auto& left = a.values[index];
    const auto& right = b.values[index];
    if (left != right) {
      return !right || (left && (*left > *right) == sorts[index].highest);
    }
  }
  return std::pair(a.name.size(), a.name) < std::pair(b.name.size(), b.name);
}

Strings picked(const Inquiry& asked, const Options& options, const Rule& rule, const Rule& usual) {
  std::vector<Sort> sorts = rule.by;
  sorts.insert(sorts.end(), usual.by.begin(), usual.by.end());
  const std::size_t patterns = rule.answer.size();
  std::vector<Ranked> ranked;
  for (const Option& option : options) {
    const auto means = [&](const std::string& pattern) { return is_meant(asked, option, pattern); };
    Ranked& each = ranked.emplace_back();
    each.name = option.name;
    each.group = std::ranges::any_of(rule.spare, means)
                     ? patterns + 1
                     : static_cast<std::size_t>(std::ranges::find_if(rule.answer, means) -
                                                rule.answer.begin());
    for (const Sort& sort : sorts) {
      each.values.push_back(Quantity::parse(option.attribute(sort.attribute)));
    }
  }
  std::ranges::sort(ranked,
                    [&](const Ranked& a, const Ranked& b) { return comes_before(a, b, sorts); });
  const auto [fewest, most] = answer_bounds(asked);
  const std::size_t wanted =
      rule.at_most ? std::min(most, static_cast<std::size_t>(*rule.at_most)) : most;
  Strings names;
  for (const Ranked& each : ranked) {
    if (names.size() < fewest ||
        (names.size() < wanted && each.group < patterns + (rule.rest ? 1 : 0))) {
      names.push_back(each.name);
    }
  }
  return names;
}

/// Nothing where the rule names only choices that are not on offer.
std::optional<Strings> answer_by(const Inquiry& asked, const Options& options, const Rule& rule,
                                 const Rule& usual) {
  const Question& question = *asked.question;
  if (takes_options(question.kind)) {
    return picked(asked, options, rule, usual);
  }
  if (question.kind == AnswerKind::amount) {
    const int most = whole_fact(asked, "most").value_or(0);
    const int amount = rule.rest ? most : parse_int(join(rule.answer)).value_or(0);
    return Strings{std::to_string(std::clamp(amount, 0, most))};
  }
  if (question.kind == AnswerKind::list) {
    return rule.answer;
  }
  const Strings& offered = asked.options.empty() ? question.choices : asked.options;
  const auto choice = std::ranges::find_first_of(rule.answer, offered);
  return choice == rule.answer.end() ? std::nullopt : std::optional(Strings{*choice});
}

}  // namespace

std::pair<std::size_t, std::size_t> answer_bounds(const Inquiry& asked) {
  const AnswerKind kind = asked.question->kind;
  const std::size_t all = asked.options.size();
  const auto count = whole_fact(asked, "count");
  const std::size_t usual = kind == AnswerKind::pick ? 1 : all;
  const std::size_t most = kind == AnswerKind::order
                               ? all
                               : std::min(all, count ? static_cast<std::size_t>(*count) : usual);
  return {kind == AnswerKind::some ? 0 : most, most};
}

Ruling rule_on(const Inquiry& asked, const Rules& rules) {
  const Question& question = *asked.question;
  const Options options = options_of(asked);
  Rules defaults = question.defaults;
  std::erase_if(defaults, [&](const Rule& rule) { return !applies(rule, asked, options); });
  defaults.push_back({.answer = question.choices});
  for (std::size_t index = 0; index < rules.size() + defaults.size(); ++index) {
    const bool own = index < rules.size();
    const Rule& rule = own ? rules[index] : defaults[index - rules.size()];
    if (applies(rule, asked, options)) {
      if (rule.live) {
        return {{}, index + 1, true};
      }
      if (auto answer = answer_by(asked, options, rule, defaults.front())) {
        return {std::move(*answer), own ? index + 1 : 0};
      }
    }
  }
  refuse("bad-ask", "none of the options is a choice of this question");
}

bool is_possible(const Inquiry& asked, const Strings& answer) {
  const Question& question = *asked.question;
  if (takes_options(question.kind)) {
    std::set<std::string> left;
    for (const Option& option : options_of(asked)) {
      left.insert(option.name);
    }
    const auto [fewest, most] = answer_bounds(asked);
    return answer.size() >= fewest && answer.size() <= most &&
           std::ranges::all_of(answer,
                               [&](const std::string& name) { return left.erase(name) == 1; });
  }
  if (question.kind == AnswerKind::list) {
    return answer.size() <= limits::ask_options;
  }
  return answer.size() == 1 && answer_by(asked, {}, {.answer = answer}, {}) == answer;
}

std::string answer_text(const Strings& answer) {
  return answer.empty() ? "nothing" : join(answer, "; ");
}

}  // namespace mwif
