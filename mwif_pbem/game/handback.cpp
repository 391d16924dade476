#include "mwif_pbem/game/handback.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/game/asking.h"
#include "mwif_pbem/game/journal.h"

namespace mwif::handback {
namespace {

constexpr std::size_t batch_bytes = 512 * limits::kib;

Serial hand(const Folder& folder, HttpClient& http, wire::Handback batch) {
  batch.game = folder.terms().id();
  const wire::Reply reply = http.post(wire::handback_route, encode(batch));
  if (problem_code(reply) == "fork") {
    reject("fork", "the dice server holds another history of this game than your folder",
           "Tell the other players and its operator. To play on from the server's history, make "
           "a new folder with `mwif-pbem rebuild`.");
  }
  return body_of<wire::Page>(http, reply).newest;
}

std::vector<Event> batch_from(const Folder& folder, Serial first, Serial last) {
  std::vector<Event> batch;
  std::size_t bytes = 0;
  while (first <= last && batch.size() < wire::most_handed_back &&
         (batch.size() < 2 || bytes < batch_bytes)) {
    bytes += encode(batch.emplace_back(journal::event(folder, first++))).size();
  }
  return batch;
}

}  // namespace

void events(const Folder& folder, HttpClient& http, Serial last) {
  const Serial had =
      hand(folder, http,
           {.charter = folder.terms().signed_charter(), .events = {journal::event(folder, 1)}});
  // Each batch starts with an event that the server has, so that another history shows.
  for (Serial newest = std::max<Serial>(had, 1); newest < last;) {
    const Serial before = newest;
    newest = hand(folder, http, {.events = batch_from(folder, before, last)});
    if (newest <= before) {
      reject("server-behind",
             fmt::format("the dice server does not take back its event #{}", before + 1));
    }
  }
}

void deposits(const Folder& folder, HttpClient& http, Serial first) {
  wire::Handback batch;
  std::size_t bytes = 0;
  for (sql::Rows rows = folder.database().query(
           "SELECT serial, lodged, openings FROM events LEFT JOIN own USING (serial) LEFT JOIN "
           "secrets USING (serial) WHERE serial >= ? AND (length(lodged) > 0 OR openings NOT NULL) "
           "ORDER BY serial",
           {first});
       rows.next();) {
    wire::Deposit& deposit = batch.deposits.emplace_back(wire::Deposit{rows.integer(0)});
    if (Bytes lodged = rows.bytes(1); !lodged.empty()) {
      deposit.lodged = Blob{std::move(lodged)};
    }
    if (const Bytes openings = rows.bytes(2); !openings.empty()) {
      deposit.openings = journal::decrypted_openings(folder, openings);
    }
    bytes += encode(deposit).size();
    if (batch.deposits.size() == wire::most_handed_back || bytes >= batch_bytes) {
      hand(folder, http, std::exchange(batch, {}));
      bytes = 0;
    }
  }
  batch.settled = query_from(folder, first);
  hand(folder, http, std::move(batch));
}

}  // namespace mwif::handback
