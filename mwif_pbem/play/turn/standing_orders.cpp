#include "mwif_pbem/play/turn/standing_orders.h"

#include "common/journal/consult.h"
#include "common/journal/dice.h"
#include "common/platform/text_file.h"
#include "common/rules/orders_check.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/order_checks.h"
#include "mwif_pbem/link/signed_requests.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/turn/ask_options.h"
#include "mwif_pbem/play/turn/purposes.h"
#include "mwif_pbem/rulebook/orders_file.h"

namespace mwif {

Orders read_orders_file(const Folder& folder, const Path& file, Strings& notices) {
  return read_orders(history::present(folder).words(),
                     Yaml::parse(read_text_file(file), file.string()), notices);
}

LodgedOrders lodged_orders(const Folder& folder, std::optional<Seat> whose) {
  const Member& me = folder.state().member(whose.value_or(folder.seat()));
  if (&me != &folder.me() && folder.state().status != Status::finished) {
    refuse("secret", me.name + "'s orders are secret until the game is over");
  }
  const auto& newest = me.next_orders ? me.next_orders : me.orders;
  if (!newest) {
    return {};
  }
  auto orders = own_orders::lodged_by(folder, newest->serial);
  if (!orders) {
    try_later("fetch-first", "this folder lacks the orders that were lodged",
              prose("Run {}.", Act::fetch));
  }
  return {std::move(*orders), newest->serial, !me.next_orders};
}

LodgedOrders lodge_orders(Session& session, const Orders& orders) {
  const Folder& folder = session.folder();
  session.fetch();
  if (const LodgedOrders old = lodged_orders(folder); encode(old.orders) != encode(orders)) {
    session.send(requests::orders(folder, orders));
  }
  return lodged_orders(folder);
}

Rehearsal rehearse(const Folder& folder, const Orders& orders, Purpose purpose) {
  const Situation now = folder.now();
  const Ruleset& ruleset = *now.table().ruleset;
  const Strings path = split(purpose.step, "/");
  const Step& step = *questions_named(ruleset, path.back()).back();
  Stated given;
  for (const std::string_view fact : given_facts) {
    if (auto stated = purpose.stated.extract(std::string(fact))) {
      given.insert(std::move(stated));
    }
  }
  if (given.contains("turn")) {
    given["turn"] = std::to_string(turn_named(folder, given["turn"]));
  }
  const Processor present = history::present(folder);
  if (given.contains("hex")) {
    given["hex"] = present.words().names->id_or_text('H', given["hex"]);
  }
  if (path.size() > 1) {
    const auto mission = std::ranges::find(ruleset.steps, path.front(), &Step::id);
    given.emplace("mission", slug(mission == ruleset.steps.end() ? path.front() : mission->name));
  }
  purpose.power = purpose.power.empty() ? now.table().side_of(folder.seat()) : purpose.power;
  purpose = spelt_out(folder, Kind::ask, std::move(purpose));
  purpose.step = step.id;
  purpose.title = step.name;
  spell_options(present, step.question.value(), purpose.from);
  check_purpose(Kind::ask, purpose);
  check_inquiry(ruleset, *step.question, purpose.stated, purpose.from);
  given.merge(facts_of(now.table(), now.position(), purpose));
  return {&step, ruling_of(ruleset, orders, {.step = step.id, .facts = given}, purpose,
                           now.terms().charter().semantics)};
}

}  // namespace mwif
