// Standing orders, as YAML from their owner or as JSON from a client, and then their answers. A
// game's own codes are YAML too.

#include "common/platform/text_file.h"
#include "common/rules/orders_check.h"
#include "common/rules/rule_text.h"
#include "mwif_pbem/rulebook/orders_file.h"
#include "mwif_pbem/rulebook/own_codes.h"
#include "mwif_pbem/rulebook/rulebook.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

Orders orders_from(const Yaml& yaml) {
  Strings notices;
  return read_orders(wif_words(), yaml, notices);
}

Strings order_seeds() {
  Strings seeds = {example("codes.yaml"),
                   "choosing tables:\n  - if: &t {turn: from Jan/Feb 1940 to 9, hex: Lodz or H7}\n "
                   "   answer: blitz\n"
                   "  - {unless: *t, answer: assault}\n"};
  for (const char* file : {"orders-axis.yaml", "orders-allies.yaml"}) {
    // Each paragraph by itself is a small seed.
    for (const std::string& paragraph : split(replace_all(example(file), "\n\n", "\n\f"), "\f")) {
      passes([&] {
        seeds.insert(seeds.end(), {encode(orders_from(Yaml::parse(paragraph, file))), paragraph});
      });
    }
  }
  return seeds;
}

/// Facts that sit on the rule's own bounds, and options that it names.
Inquiry inquiry_near(const Question& question, const Rule& rule) {
  Inquiry inquiry{
      &question, {{"most", "4"}, {"count", std::to_string(rule.line % 4)}, {"odds", "3:1"}}, {}};
  for (const Test& test : rule.when) {
    for (const std::string& value : {test.is.empty() ? "" : test.is.front(), test.at_least,
                                     test.at_most, test.over, test.under}) {
      if (!value.empty()) {
        inquiry.facts[test.fact] = value;
      }
    }
  }
  if (takes_options(question.kind)) {
    inquiry.options = {"U199 type=HQ cost=5 strength=3", "U200 type=INF cost=3 distance=1.5",
                       "H2012", "U9 cost=x"};
    if (!rule.answer.empty()) {
      inquiry.options.push_back(rule.answer.back());
    }
  }
  return inquiry;
}

void check_answers(const Orders& orders) {
  const Ruleset& ruleset = *wif_words().table.ruleset;
  for (const auto& [id, rules] : orders.rules) {
    const Question& question = ruleset.step(id).question.value();
    for (const Rule& rule : rules) {
      expect(!rule_text(question, rule).empty(), "a rule can be put into words");
      const Inquiry inquiry = inquiry_near(question, rule);
      Stated stated = inquiry.facts;
      std::erase_if(stated, [](const auto& fact) { return contains(given_facts, fact.first); });
      if (passes([&] { check_inquiry(ruleset, question, stated, inquiry.options); })) {
        const Ruling ruling = rule_on(inquiry, rules);
        expect(ruling.rule <= rules.size() && is_possible(inquiry, ruling.answer),
               "the other players accept the answer");
      }
    }
  }
}

void run_orders(ByteView input) {
  const Ruleset& ruleset = *wif_words().table.ruleset;
  Orders orders;
  if (input.starts_with("{\"format\"")) {
    orders = from_json<Orders>(Json::parse(input));
    check_orders(ruleset, orders);
  } else if (const Yaml yaml = Yaml::parse(decode_text(input), "orders.yaml");
             has_text(input, "codes:")) {
    Catalog catalog = Catalog::from(world_in_flames().catalog);
    add_own_codes(yaml, ruleset, catalog);
    must("the other players accept the codes",
         [&] { return Catalog::from(Json::parse(encode(catalog))); });
    return;
  } else {
    orders = orders_from(yaml);
  }
  must("the server takes checked orders, and answers from them", [&] {
    const auto lodged = decode<Orders>(encode(orders));
    check_orders(ruleset, lodged);
    check_answers(lodged);
  });
}

}  // namespace

Target orders_target() { return {"orders", order_seeds, run_orders}; }

}  // namespace mwif::fuzz
