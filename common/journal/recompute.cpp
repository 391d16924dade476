// The `apply` that checks a receipt, by working it out again from what the server contributed.

#include <fmt/core.h>

#include <algorithm>

#include "common/base/text.h"
#include "common/journal/apply.h"

namespace mwif {
namespace {

[[noreturn]] void refuse_other(const Receipt& signed_receipt, const Receipt& expected) {
  const Json found = to_json(signed_receipt);
  const Json wanted = to_json(expected);
  Strings keys = wanted.keys();
  std::erase_if(keys, [&](const std::string& key) {
    return found.find(key) != nullptr && found.at(key).text() == wanted.at(key).text();
  });
  refuse("false-receipt", "its receipt is not what the rules give" +
                              (keys.empty() ? "" : ", in its " + in_words(keys)));
}

Transition recompute(const Terms& terms, const State& state, const CheckedEvent& checked) {
  const Event& event = *checked;
  const Outcome& outcome = event.outcome();
  const auto consult = [&](const Answer& asked) {
    const auto given = std::ranges::find(outcome.answers, asked.step, &Answer::step);
    return given == outcome.answers.end() ? Strings() : given->items;
  };
  const auto commit = [&](Seat seat, std::int64_t /*number*/) {
    return seat.index() < outcome.nexts.size() ? std::optional(outcome.nexts[seat.index()])
                                               : std::nullopt;
  };
  const Stamp stamp{
      event.receipt.document.time,
      outcome.next,
      outcome.result ? std::optional(outcome.result->value) : std::nullopt,
      outcome.cover,
      consult,
      commit,
      [&](const Answer& /*asked*/) { return std::ranges::any_of(outcome.answers, &Answer::live); },
      outcome.taken};
  Openings openings;
  openings.add(event.openings);
  Transition transition = apply(terms, state, event.request.document, stamp, openings);
  if (transition.state.head != checked.mark()) {
    refuse_other(event.receipt.document, transition.receipt);
  }
  if (encode(transition.openings) != encode(event.openings)) {
    refuse("no-opening", "it carries other openings than it should");
  }
  return transition;
}

}  // namespace

Transition apply(const Terms& terms, const State& state, const CheckedEvent& event) {
  try {
    return recompute(terms, state, event);
  } catch (const Error& error) {
    // Openings travel detached, so wrong ones prove nothing against the server.
    const bool provable = error.code() != "no-opening";
    reject(provable ? "false-receipt" : error.code(),
           fmt::format("event #{} {}: {}", event->serial(),
                       provable ? "should not have been receipted like this" : "is incomplete",
                       error.what()));
  }
}

}  // namespace mwif
