#include "mwif_pbem/cli/throw_commands.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/play/turn/combat.h"
#include "mwif_pbem/play/turn/turn_requests.h"

namespace mwif::cli {
namespace {

/// Only their owner can check an answer from orders, and only the audit a draw from a pool.
std::string provenance(const Throw& thrown) {
  if (thrown.kind == Kind::ask) {
    const Answer& answer = thrown.answers.at(0);
    return answer.orders == 0
               ? fmt::format("the default, since {} has no orders in force", answer.player)
               : fmt::format("by {}'s orders", answer.player);
  }
  return thrown.purpose.value().pool.empty() ? "verified" : "from the pool " + thrown.purpose->pool;
}

void set_result(const Throw& thrown, Output& out) {
  if (thrown.kind == Kind::ask) {
    const Answer& answer = thrown.answers.at(0);
    set_answer(answer.items, out);
    out.set("player", answer.player);
  } else if (thrown.kind == Kind::roll) {
    out.set("dice", to_json(thrown.result.value().dice));
    out.set("total", thrown.total());
  } else {
    out.set("drawn", to_json(thrown.result.value().drawn));
  }
}

void confirm_files(const Strings& warnings) {
  for (const std::string& warning : warnings) {
    tell(printable(warning));
  }
  if (!ask_yes_or_no("This makes the file final. Go on all the same?")) {
    refuse("not-thrown", "nothing was attached, and nothing was sent to the dice server");
  }
}

}  // namespace

void set_answer(const Strings& items, Output& out) {
  out.set("answer", items.empty() ? "nothing" : join(items));
  out.set("items", to_json(items));
}

Strings list_in(const Options& options) {
  Strings items = options.file.empty() ? split_list(join(options.from))
                                       : split_list(read_text_file(options.file), "\n");
  std::ranges::transform(items, items.begin(), squeeze);
  return items;
}

Purpose purpose_in(const Options& options) {
  return {.step = options.step,
          .subject = options.subject,
          .round = options.round,
          .dice = options.dice.empty() ? std::nullopt : std::optional(Dice::parse(options.dice)),
          .from = options.command == "draw" ? list_in(options) : split_list(join(options.from)),
          .count = options.count.value_or(0),
          .stated = read_stated(options.stated),
          .pool = options.pool,
          .secret = options.secret,
          .power = options.power};
}

void throw_once(Session& session, const Options& options, Output& out) {
  ThrowWish wish{from_json<Kind>(options.command),
                 purpose_in(options),
                 {options.files.begin(), options.files.end()},
                 packing_in(options)};
  if (!options.json && can_ask()) {
    wish.warn = confirm_files;
  }
  const ThrowOutcome outcome = throw_dice(session, wish);
  const Throw& thrown = outcome.thrown;
  const std::string kind = name_of(thrown.kind);
  std::string remark = outcome.binds ? " Moves so far are now final." : "";
  if (outcome.repeat) {
    remark = fmt::format(" This {} was already made: that is its first and only result.", kind);
  }
  out.line(fmt::format("{}: {} ({} {}, {}).{}", label_of(thrown), result_of(thrown), kind,
                       thrown.serial, provenance(thrown), remark));
  if (outcome.repeat && !options.files.empty()) {
    out.line("Nothing was attached.");
  }
  if (thrown.is_secret()) {
    out.line(fmt::format(
        "The result is {} secret. The others see what it was for. `mwif-pbem disclose {}` proves "
        "it.",
        thrown.purpose->secret == Audience::me ? "your" : "your side's", thrown.serial));
  } else if (outcome.sealed && session.folder().now().is_sealed()) {
    out.line("The others will see it once all have finished the phase.");
  }
  out.set("serial", thrown.serial);
  out.set("repeat", outcome.repeat);
  set_result(thrown, out);
}

void run_combat(Session& session, const Options& options, Output& out) {
  if (options.json || !can_ask()) {
    refuse("no-terminal", "`combat` asks questions, and needs a terminal",
           "A program can use `ask` and `roll`, in the order of `steps`.");
  }
  const Dialogue dialogue{[](const std::string& prompt) { return ask(printable(prompt)); },
                          [](const std::string& line) { tell(printable(line)); }};
  const bool ended = guide_combat(
      session, {options.subject, options.step, options.power, read_stated(options.stated)},
      dialogue);
  out.line(ended ? "That is the whole combat. Record its results, or attach a VASSAL log."
                 : "Stopped. The same command goes on from the last ask or roll.");
}

}  // namespace mwif::cli
