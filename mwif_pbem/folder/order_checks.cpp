#include "mwif_pbem/folder/order_checks.h"

#include <fmt/core.h>

#include "common/journal/consult.h"
#include "mwif_pbem/folder/journal.h"

namespace mwif::own_orders {
namespace {

/// Returns false where it must wait for a `fetch`.
bool check(Folder& folder, const Event& event, News& news) {
  for (const Answer& answer : event.outcome().answers) {
    if (answer.seat != folder.seat() || answer.orders == 0) {
      continue;
    }
    const auto orders = lodged_by(folder, answer.orders);
    if (!orders) {
      return false;
    }
    try {
      check_answer(folder.terms().charter().ruleset, *orders, answer, event.body().purpose.value(),
                   folder.terms().charter().semantics);
    } catch (const Error& error) {
      const Event lodging = journal::event(folder, answer.orders);
      const Json proof =
          Json::object({{"event", to_json(event)},
                        {"lodging", to_json(lodging)},
                        {"opening", to_json(journal::openings_for(folder, answer.orders)
                                                .at(lodging.body().cover.value()))}});
      news.problems.emplace_back(
          error.fault(), error.code(), fmt::format("event #{}: {}", event.serial(), error.what()),
          folder.keep_evidence("server-false-answer.json", proof.text()) +
              "It holds your orders. Tell the other players and the server's operator.");
    }
  }
  return true;
}

}  // namespace

std::optional<Orders> lodged_by(const Folder& folder, Serial serial) {
  const Digest cover = journal::event(folder, serial).body().cover.value();
  const Openings openings = journal::openings_for(folder, serial);
  return openings.has(cover) ? std::optional(openings.open<Orders>(cover)) : std::nullopt;
}

Serial last_before(const Folder& folder, Serial serial) {
  sql::Rows rows = folder.query("SELECT max(serial) FROM lodgings WHERE serial < ?", {serial});
  return rows.next() ? rows.integer(0) : 0;
}

void check_answers(Folder& folder, News& news) {
  std::vector<Serial> serials;
  for (sql::Rows rows = folder.query("SELECT serial FROM unchecked ORDER BY serial");
       rows.next();) {
    serials.push_back(rows.integer(0));
  }
  if (serials.empty()) {
    return;
  }
  sql::Transaction transaction(folder.database());
  for (const Serial serial : serials) {
    if (check(folder, journal::event(folder, serial), news)) {
      folder.database().run("DELETE FROM unchecked WHERE serial = ?", {serial});
    }
  }
  transaction.commit();
}

}  // namespace mwif::own_orders
