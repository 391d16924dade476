#include "mwif_pbem/rulebook/orders_file.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/rules/orders_check.h"
#include "common/rules/quantity.h"
#include "mwif_pbem/rulebook/conditions.h"

namespace mwif {
namespace {

constexpr int smallest_bare_id = 100;

const std::map<std::string, std::string>& sort_words() {
  static const std::map<std::string, std::string> words = {
      {"cheapest", "lowest cost"},        {"dearest", "highest cost"},
      {"weakest", "lowest strength"},     {"strongest", "highest strength"},
      {"nearest", "lowest distance"},     {"farthest", "highest distance"},
      {"closest", "lowest distance"},     {"furthest", "highest distance"},
      {"least expensive", "lowest cost"}, {"most expensive", "highest cost"}};
  return words;
}

/// Reads one rule for one question.
class RuleReader {
 public:
  RuleReader(const Vocabulary& words, const Question& question, Strings& notices)
      : words_(&words), question_(&question), notices_(&notices) {}

  Rule read(const Yaml& yaml) && {
    rule_.line = parse_int(split(yaml.place, ":").back()).value_or(0);
    if (yaml.kind == Yaml::Kind::map) {
      read_keys(yaml);
    } else {
      read_answer(yaml);
    }
    within(yaml.place, [&] { check_rule(*words_->table.ruleset, *question_, rule_); });
    if (rule_.at_most && question_->kind != AnswerKind::some) {
      notices_->push_back(yaml.place +
                          ": the asker says how many are picked here, so your number is not used.");
    }
    note_unstated(yaml);
    return std::move(rule_);
  }

 private:
  void read_keys(const Yaml& yaml) {
    const std::vector<Yaml> members =
        yaml.as_map_of({"name", "if", "unless", "answer", "spare", "at_most"});
    for (const Yaml& member : members) {
      if (member.key == "name") {
        rule_.name = squeeze(member.as_text());
      } else if (member.key == "if" || member.key == "unless") {
        (member.key == "if" ? rule_.when : rule_.unless) = read_conditions(*words_, member);
      } else if (member.key == "answer") {
        read_answer(member);
      } else if (member.key == "at_most") {
        rule_.at_most = member.as_number();
      } else {
        for (const Yaml& item : member.as_list()) {
          rule_.spare.push_back(pattern_in(item));
        }
      }
    }
    if (std::ranges::count(members, "answer", &Yaml::key) == 0 &&
        (rule_.spare.empty() || question_->kind == AnswerKind::some)) {
      yaml.refuse("this rule has no answer",
                  "Add a line such as \"answer: ...\". Each rule starts with a dash.");
    }
  }

  void read_answer(const Yaml& answer) {
    if (answer.as_list().empty()) {
      answer.refuse("there is no answer here");
    }
    for (const Yaml& item : answer.as_list()) {
      const std::string text = squeeze(item.as_text());
      const bool optional =
          question_->kind == AnswerKind::some || question_->kind == AnswerKind::amount;
      const bool all = lower(text) == "all" || (optional && lower(text) == "yes");
      const bool none = contains(Strings{"none", "nothing", "no"}, lower(text));
      if (fold(text) == "askme") {
        rule_.live = true;
      } else if (question_->kind == AnswerKind::choice) {
        rule_.answer.push_back(choice_in(item));
      } else if ((all && question_->kind != AnswerKind::list) || none) {
        if (!all && (question_->kind == AnswerKind::pick || question_->kind == AnswerKind::order ||
                     answer.as_list().size() > 1)) {
          item.refuse(in_quotes(text) + " cannot be the answer here",
                      "Say which go first, as in \"answer: cheapest\".");
        }
        rule_.rest = all;
      } else if (takes_options(question_->kind)) {
        read_preference(item);
      } else {
        rule_.answer.push_back(text);
      }
    }
  }

  [[nodiscard]] std::string choice_in(const Yaml& item) const {
    const std::string typed = fold(item.text);
    Strings meant = question_->choices;
    // "blitzkrieg" is "blitz".
    std::erase_if(meant, [&](const std::string& choice) {
      return choice.size() < shortest_misspelling || !typed.starts_with(fold(choice));
    });
    if (contains(question_->choices, "yes") && (typed == "true" || typed == "false")) {
      return item.as_yes_or_no() ? "yes" : "no";
    }
    return meant.size() == 1 ? meant.front() : item.as_one_of(question_->choices);
  }

  /// "cheapest", "dearest 2", "the 2 weakest", "lowest range", or else a pattern.
  void read_preference(const Yaml& item) {
    Strings words = split_list(lower(item.text), " ");
    std::erase(words, "the");
    const auto number = std::ranges::find_if(words, is_digits);
    const auto count = number == words.end() ? std::nullopt : parse_int(*number);
    std::erase_if(words, is_digits);
    const auto known = sort_words().find(join(words, " "));
    if (known != sort_words().end() ||
        (words.size() == 2 && (words[0] == "lowest" || words[0] == "highest"))) {
      rule_.by.push_back(
          Sort::parse(known == sort_words().end() ? join(words, " ") : known->second));
      rule_.rest = true;
      rule_.at_most = count ? count : rule_.at_most;
      return;
    }
    Strings usual;
    for (const auto& [word, meaning] : sort_words()) {
      usual.push_back(word);
    }
    within(item.place, [&] { refuse_misspelling(join(words, " "), usual); });
    if (words.empty() && count < smallest_bare_id) {
      item.refuse(
          fmt::format("{0} could be the unit U{0}, or how many to pick", squeeze(item.text)),
          "Write the unit with its U, or the number as in \"cheapest 2\".");
    }
    if (item.text == lower(item.text) &&
        item.text.find_first_of("0123456789=") == std::string::npos) {
      notices_->push_back(fmt::format("{}: {} is taken for the name or type of an option.",
                                      item.place, in_quotes(item.text)));
    }
    if (rule_.rest) {
      item.refuse(in_quotes(item.text) + " would never be reached",
                  "List units, types and hexes first, and then words such as cheapest.");
    }
    rule_.answer.push_back(pattern_in(item));
  }

  [[nodiscard]] std::string pattern_in(const Yaml& item) const {
    const std::string text = Option::tidied(item.as_text());
    if (has_text(text, "\xEF\xBC") || has_text(text, "\xEF\xBD")) {  // U+FF00 to U+FF7F
      notices_->push_back(fmt::format(
          "{}: {} has full-width characters, so it matches nothing that is typed in plain ones.",
          item.place, in_quotes(text)));
    }
    return within(item.place, [&] {
      const std::string unit = words_->names->id_named('U', text);
      std::string power = fold(text).empty() || numbered("U", text) || numbered("P", text)
                              ? ""
                              : tidy_value(*words_, FieldType::country, text);
      if (const std::string side = words_->side_of(power);
          !side.empty() && !words_->seat_of(power)) {
        return power;
      }
      return unit != text ? unit : words_->names->id_named('H', text);
    });
  }

  void note_unstated(const Yaml& yaml) const {
    for (const auto* tests : {&rule_.when, &rule_.unless}) {
      for (const Test& test : *tests) {
        if (!contains(question_->facts, test.fact) && !contains(given_facts, test.fact) &&
            (test.fact != "unit" || !takes_options(question_->kind))) {
          notices_->push_back(
              fmt::format("{}: the asker need not state {} for this question, and a test of what "
                          "is not stated fails.",
                          yaml.place, test.fact));
        }
      }
    }
  }

  const Vocabulary* words_;
  const Question* question_;
  Strings* notices_;
  Rule rule_;
};

Rules read_rules(const Vocabulary& words, const Question& question, const Yaml& yaml,
                 Strings& notices) {
  const bool several = yaml.kind == Yaml::Kind::list &&
                       std::ranges::count(yaml.items, Yaml::Kind::map, &Yaml::kind) > 0;
  Rules rules;
  for (const Yaml& each : several ? yaml.items : std::vector{yaml}) {
    const bool settled = !rules.empty() && rules.back().when.empty() && rules.back().unless.empty();
    if (settled && (question.kind != AnswerKind::choice || rules.back().live)) {
      each.refuse("this rule would never be reached, since the one before it has no condition",
                  "Rules are tried in order. Put the one with no \"if\" last.");
    }
    if (settled) {
      notices.push_back(each.place +
                        ": the rule before has no condition, so this one is reached only if that "
                        "choice is not on offer.");
    }
    rules.push_back(RuleReader(words, question, notices).read(each));
  }
  return rules;
}

std::vector<WrittenTest> written_tests(const std::vector<Test>& tests) {
  std::vector<WrittenTest> written;
  for (const Test& test : tests) {
    Strings& values = written.emplace_back(WrittenTest{test.fact, test.is}).values;
    for (const auto& [how, bound] :
         {std::pair("at least ", test.at_least), std::pair("over ", test.over),
          std::pair("at most ", test.at_most), std::pair("under ", test.under)}) {
      if (!bound.empty()) {
        values.push_back(how + bound);
      }
    }
  }
  return written;
}

std::string sort_word(const Sort& sort) {
  for (const char* word : {"cheapest", "dearest", "weakest", "strongest", "nearest", "farthest"}) {
    if (sort_words().at(word) == sort.text()) {
      return word;
    }
  }
  return sort.text();
}

}  // namespace

WrittenRule written_rule(const Question& question, const Rule& rule) {
  Strings answer = rule.live ? Strings{"ask me"} : rule.answer;
  std::ranges::transform(rule.by, std::back_inserter(answer), sort_word);
  if (rule.rest && rule.by.empty()) {
    answer.emplace_back("all");
  }
  if (answer.empty() && question.kind != AnswerKind::pick && question.kind != AnswerKind::order) {
    answer.emplace_back("none");
  }
  return {rule.name,   written_tests(rule.when), written_tests(rule.unless), answer, rule.spare,
          rule.at_most};
}

std::vector<const Step*> questions_named(const Ruleset& ruleset, const std::string& typed) {
  std::vector<const Step*> named;
  Strings known;
  const std::string wanted = lower(squeeze(typed));
  const std::string first = split(wanted, " ").front();
  for (const Step& step : ruleset.steps) {
    const bool by_id = lower(step.id) == first &&
                       (first == wanted || fold(wanted.substr(first.size())) == fold(step.name));
    if (step.question && (by_id || fold(step.name) == fold(wanted))) {
      named.push_back(&step);
    }
    if (step.question) {
      known.push_back(slug(step.name));
    }
  }
  if (named.empty()) {
    refuse("bad-step",
           "there is no question " + in_quotes(typed) + "." + did_you_mean(typed, known),
           prose("{} lists them, each with its number and name.", Act::orders));
  }
  return named;
}

Orders read_orders(const Vocabulary& words, const Yaml& file, Strings& notices) {
  const Ruleset& ruleset = *words.table.ruleset;
  if (file.as_map().empty()) {
    file.refuse("the file holds no orders",
                prose("{} withdraws those that you have lodged.", Act::clear_orders));
  }
  Orders orders;
  for (const Yaml& entry : file.as_map()) {
    Strings once;
    for (const Step* step :
         within(entry.place, [&] { return questions_named(ruleset, entry.key); })) {
      once.clear();
      if (!orders.rules.emplace(step->id, read_rules(words, step->question.value(), entry, once))
               .second) {
        entry.refuse(fmt::format("step {} {} already has its rules above", step->id, step->name));
      }
    }
    notices.insert(notices.end(), once.begin(), once.end());
  }
  within(file.place, [&] { check_orders(ruleset, orders); });
  return orders;
}

}  // namespace mwif
