#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

void show_question(const api::OrderedQuestion& ordered, Output& out) {
  const Question& question = ordered.question;
  out.line();
  out.line(fmt::format(
      "{} {}: {}{}", ordered.step, ordered.title, question.asks,
      ordered.used ? "" : fmt::format(" (Not in this game: it needs option {}.)", ordered.option)));
  out.line("  answer:  " + ordered.answers);
  if (!question.facts.empty()) {
    out.line("  facts:   " + join(question.facts));
  }
  for (std::size_t index = 0; index < ordered.rules.size(); ++index) {
    out.line(fmt::format("  rule {}:  {}", index + 1, ordered.rules[index]));
  }
  out.line("  default: " + ordered.usual);
}

void list_orders(Run& run, const api::OrdersRequest& request) {
  if (const auto book = run.take(run.client().orders(request))) {
    run.line(book->lodged ? book->lodged->summary : book->player + "'s last orders.");
    run.line("Besides the facts that a question lists, every rule can test " +
             in_words(book->given_facts) + ".");
    for (const api::OrderedQuestion& question : book->questions) {
      show_question(question, run.out());
    }
  }
}

void show_lodged(Run& run, api::Reply<api::Lodged> reply) {
  if (const auto lodged = run.take(std::move(reply))) {
    run.line(lodged->summary);
  }
}

}  // namespace

void add_order_commands(Command program) {
  const Command orders = program.command("orders", "Lodge, show and rehearse your standing orders");
  orders.takes_action(false);
  orders.runs([](Run& run) { list_orders(run, {}); });

  const Command show =
      orders.command("show", "List every question, with your order for it (the default)");
  auto& wanted = show.request<api::OrdersRequest>();
  show.text("STEP", wanted.step, "", "Only this question");
  show.text("--player", wanted.player, "NAME",
            "Once the game is over, another player's last orders");
  show.file("--file", wanted.file, "FILE",
            "Show this file's, and not the orders that you have lodged");
  show.runs([&wanted](Run& run) { list_orders(run, wanted); });

  const Command set =
      orders.command("set", "Check a file of orders, and lodge it in place of those before");
  auto& fresh = set.request<api::SetOrdersRequest>();
  set.file("FILE", fresh.file, "", "").required();
  set.runs([&fresh](Run& run) { show_lodged(run, run.client().set_orders(fresh)); });

  orders.command("clear", "Withdraw your orders, so that the defaults answer").runs([](Run& run) {
    show_lodged(run, run.client().clear_orders());
  });

  const Command rehearse =
      orders.command("try", "See what your orders would answer. Nothing is sent");
  auto& trial = rehearse.request<api::TryOrdersRequest>();
  declare_purpose(rehearse, trial.ask);
  declare_asked(rehearse, trial.ask);
  rehearse.file("--file", trial.file, "FILE",
                "Try this file, and not the orders that you have lodged");
  rehearse.runs([&trial](Run& run) {
    if (const auto found = run.take(run.client().try_orders(trial))) {
      run.line(fmt::format("{} {}: {}", found->step, found->title, found->answer_in_words));
      run.line(found->reason);
    }
  });
}

}  // namespace mwif::cli
