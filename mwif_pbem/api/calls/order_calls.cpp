#include <fmt/core.h>

#include "common/rules/rule_text.h"
#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/turn/ask_options.h"
#include "mwif_pbem/play/turn/standing_orders.h"
#include "mwif_pbem/rulebook/orders_file.h"

namespace mwif {
namespace {

api::Lodged lodged_result(const LodgedOrders& lodged) {
  if (lodged.orders.rules.empty()) {
    return {lodged.serial, lodged.in_force,
            lodged.serial == 0 || lodged.in_force
                ? "You have no standing orders, so the defaults answer."
                : "From the next phase you have no standing orders, and the defaults answer."};
  }
  return {lodged.serial, lodged.in_force,
          fmt::format("Your orders for {} are lodged as event #{}, and {}.",
                      counted(lodged.orders.rules.size(), "question"), lodged.serial,
                      lodged.in_force ? "are in force"
                                      : "count from the next phase, since this one has begun")};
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

api::OrderedQuestion ordered_question(const Table& table, const Step& step, const Orders& orders) {
  const Question& question = step.question.value();
  Strings rules;
  std::vector<WrittenRule> written;
  for (const Rule& rule : orders.for_step(step.id)) {
    written.push_back(written_rule(question, rule));
    rules.push_back(fmt::format("{}{}", rule.name.empty() ? "" : "\"" + rule.name + "\", ",
                                rule_text(question, rule)));
  }
  return {step.id,
          step.name,
          question,
          answers_of(question),
          rules,
          step.orders,
          holds(table, {}, step.when),
          step.when ? step.when->option : 0,
          attributes_listed(question),
          written};
}

Orders orders_in(api::Call& call, const Path& file) {
  Strings doubts;
  try {
    Orders orders = read_orders_file(call.folder(), file, doubts);
    call.news().tell_each("orders-doubt", doubts);
    return orders;
  } catch (const Error&) {
    call.news().tell_each("orders-doubt", doubts);
    throw;
  }
}

}  // namespace

api::Reply<api::OrderBook> Client::orders(const api::OrdersRequest& request) {
  return runner_->in_game({Use::read}, [&](api::Call& call) {
    const Folder& folder = call.folder();
    const Table table = folder.now().table();
    const Seat whose = request.player.empty() ? folder.seat() : seat_named(folder, request.player);
    const LodgedOrders lodged = lodged_orders(folder, whose);
    const Orders shown = request.file.empty() ? lodged.orders : orders_in(call, request.file);
    const auto wanted = request.step.empty() ? std::vector<const Step*>()
                                             : questions_named(*table.ruleset, request.step);
    api::OrderBook book{
        folder.name_of(whose),
        whose == folder.seat() ? std::optional(lodged_result(lodged)) : std::nullopt,
        {given_facts.begin(), given_facts.end()},
        {},
        table.ruleset->facts};
    for (const Step& step : table.ruleset->steps) {
      if (step.question && (wanted.empty() || contains(wanted, &step))) {
        book.questions.push_back(ordered_question(table, step, shown));
      }
    }
    return book;
  });
}

api::Reply<api::Lodged> Client::set_orders(const api::SetOrdersRequest& request) {
  return runner_->in_game({}, [&](api::Call& call) {
    return lodged_result(lodge_orders(call.session(), orders_in(call, request.file)));
  });
}

api::Reply<api::Lodged> Client::clear_orders() {
  return runner_->in_game(
      {}, [](api::Call& call) { return lodged_result(lodge_orders(call.session(), {})); });
}

api::Reply<api::Rehearsed> Client::try_orders(const api::TryOrdersRequest& request) {
  return runner_->in_game({Use::read}, [&](api::Call& call) {
    const Orders tried =
        request.file.empty() ? lodged_orders(call.folder()).orders : orders_in(call, request.file);
    const auto [step, ruling] =
        rehearse(call.folder(), tried, api::purpose_meant(Kind::ask, request.ask));
    api::Rehearsed result{
        step->id,      step->name,
        ruling.answer, ruling.live ? "ask me" : answer_text(ruling.answer),
        ruling.rule,   "No rule of yours holds, so that is the default: " + step->orders,
        ruling.live};
    if (ruling.rule != 0) {
      const Rules& rules = tried.rules.at(step->id);
      result.reason = fmt::format("By your {}, {}", rule_name(rules, ruling.rule),
                                  rule_text(step->question.value(), rules[ruling.rule - 1]));
    }
    return result;
  });
}

}  // namespace mwif
