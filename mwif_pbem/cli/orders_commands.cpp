#include "mwif_pbem/cli/orders_commands.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/rules/rule_text.h"
#include "mwif_pbem/cli/throw_commands.h"
#include "mwif_pbem/play/review/status.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/turn/standing_orders.h"
#include "mwif_pbem/rulebook/orders_file.h"

namespace mwif::cli {
namespace {

std::string standing_of(const LodgedOrders& lodged) {
  if (lodged.orders.rules.empty()) {
    return lodged.serial == 0 || lodged.in_force
               ? "You have no standing orders, so the defaults answer."
               : "From the next phase you have no standing orders, and the defaults answer.";
  }
  return fmt::format(
      "Your orders for {} are lodged as event #{}, and {}.",
      counted(lodged.orders.rules.size(), "question"), lodged.serial,
      lodged.in_force ? "are in force" : "count from the next phase, since this one has begun");
}

std::string answers_of(const Question& question) {
  switch (question.kind) {
    case AnswerKind::choice:
      return in_words(question.choices, "or");
    case AnswerKind::pick:
      return "your order of preference among " + question.options;
    case AnswerKind::some:
      return "any or none of " + question.options;
    case AnswerKind::order:
      return "an order of " + question.options;
    case AnswerKind::amount:
      return "a number, all or none";
    case AnswerKind::list:
      break;
  }
  return "a list in your own words";
}

Strings rules_in_words(const Step& step, const Orders& orders) {
  Strings lines;
  for (const Rule& rule : orders.for_step(step.id)) {
    lines.push_back(fmt::format("{}{}", rule.name.empty() ? "" : "\"" + rule.name + "\", ",
                                rule_text(step.question.value(), rule)));
  }
  return lines;
}

Json show_question(const Table& table, const Step& step, const Orders& orders, Output& out) {
  const Question& question = step.question.value();
  const bool used = holds(table, {}, step.when);
  const Strings rules = rules_in_words(step, orders);
  out.line();
  out.line(fmt::format(
      "{} {}: {}{}", step.id, step.name, question.asks,
      used ? "" : fmt::format(" (Not in this game: it needs option {}.)", step.when->option)));
  out.line("  answer:  " + answers_of(question));
  if (!question.facts.empty()) {
    out.line("  facts:   " + join(question.facts));
  }
  for (std::size_t index = 0; index < rules.size(); ++index) {
    out.line(fmt::format("  rule {}:  {}", index + 1, rules[index]));
  }
  out.line("  default: " + step.orders);
  return Json::object({{"step", step.id},
                       {"name", slug(step.name)},
                       {"question", question.asks},
                       {"kind", name_of(question.kind)},
                       {"choices", to_json(question.choices)},
                       {"facts", to_json(question.facts)},
                       {"rules", to_json(rules)},
                       {"default", step.orders},
                       {"used", used}});
}

void set_standing(const LodgedOrders& lodged, Output& out) {
  out.line(standing_of(lodged));
  out.set("serial", lodged.serial == 0 ? Json() : Json(lodged.serial));
  out.set("in_force", lodged.in_force);
}

void show(const Folder& folder, const Options& options, Output& out) {
  const Table table = folder.now().table();
  const Seat whose = options.player.empty() ? folder.seat() : seat_named(folder, options.player);
  const LodgedOrders lodged = lodged_orders(folder, whose);
  const auto wanted = options.step.empty() ? std::vector<const Step*>()
                                           : questions_named(*table.ruleset, options.step);
  if (whose == folder.seat()) {
    set_standing(lodged, out);
  } else {
    out.line(folder.name_of(whose) + "'s last orders.");
  }
  out.line("Besides the facts that a question lists, every rule can test " +
           in_words({given_facts.begin(), given_facts.end()}) + ".");
  Json questions = Json::array();
  for (const Step& step : table.ruleset->steps) {
    if (step.question && (wanted.empty() || contains(wanted, &step))) {
      questions.push(show_question(table, step, lodged.orders, out));
    }
  }
  out.set("questions", std::move(questions));
}

void try_out(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  const Orders orders = options.file.empty()
                            ? lodged_orders(folder).orders
                            : read_orders_file(folder, options.file, session.news().notices);
  const auto [step, ruling] = rehearse(folder, orders, purpose_in(options));
  out.line(fmt::format("{} {}: {}", step->id, step->name, answer_text(ruling.answer)));
  if (ruling.rule == 0) {
    out.line("No rule of yours holds, so that is the default: " + step->orders);
  } else {
    const Rules& rules = orders.rules.at(step->id);
    out.line(fmt::format("By your {}, {}", rule_name(rules, ruling.rule),
                         rule_text(step->question.value(), rules[ruling.rule - 1])));
  }
  set_answer(ruling.answer, out);
  out.set("rule", ruling.rule == 0 ? Json() : Json(ruling.rule));
}

}  // namespace

void run_orders(Session& session, const Options& options, Output& out) {
  if (options.action == "set" || options.action == "clear") {
    const Orders orders = options.action == "set" ? read_orders_file(session.folder(), options.file,
                                                                     session.news().notices)
                                                  : Orders();
    set_standing(lodge_orders(session, orders), out);
  } else if (options.action == "try") {
    try_out(session, options, out);
  } else {
    show(session.folder(), options, out);
  }
}

void offer_review(const Folder& folder) {
  const std::vector<Step>& steps = folder.terms().charter().ruleset->steps;
  if (std::ranges::none_of(steps, [](const Step& step) { return step.question.has_value(); }) ||
      !folder.now().phase().has_moves || !status_of(folder).my_move ||
      !ask_yes_or_no("Your standing orders answer for you while the others move. Review them?")) {
    return;
  }
  const LodgedOrders lodged = lodged_orders(folder);
  tell(standing_of(lodged));
  for (const Step& step : steps) {
    for (const std::string& rule : rules_in_words(step, lodged.orders)) {
      tell(printable(fmt::format("  {}: {}", step.name, rule)));
    }
  }
  if (!ask_yes_or_no("Finish the phase with these?")) {
    refuse("not-done", "the phase is still open",
           "`mwif-pbem orders show` lists every question, and `mwif-pbem orders set FILE` lodges "
           "new orders.");
  }
}

}  // namespace mwif::cli
