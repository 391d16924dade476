#include "mwif_pbem/link/server_healing.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/kept_secrets.h"
#include "mwif_pbem/link/server_queries.h"

namespace mwif::handback {
namespace {

constexpr std::size_t batch_bytes = 512 * limits::kib;

/// A long game is more than a server takes in a minute, so this waits for it. The charter does not:
/// what it meets can be the limit on new games, which lasts a day.
Serial hand(const Folder& folder, HttpClient& http, wire::Handback batch) {
  batch.game = folder.terms().id();
  const Bytes body = encode(batch);
  const wire::Reply reply = batch.charter ? http.post(wire::handback_route, body)
                                          : post_patiently(http, wire::handback_route, body);
  if (problem_code(reply) == "fork") {
    reject("fork", "the dice server holds another history of this game than your folder",
           prose("Tell the other players and its operator. To play on from the server's history, "
                 "make a new folder with {}.",
                 Act::rebuild));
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

void events(const Folder& folder, HttpClient& http, Serial last, const Progress& progress) {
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
    note_progress(progress, "Sending the game", newest, last);
  }
}

void deposits(const Folder& folder, HttpClient& http, Serial first, const Progress& progress) {
  constexpr std::string_view stage = "Sending your secrets";
  const Serial last = folder.state().serial();
  wire::Handback batch;
  std::size_t bytes = 0;
  kept::each_deposit(folder, first, [&](wire::Deposit deposit) {
    const Serial serial = deposit.serial;
    bytes += encode(deposit).size();
    batch.deposits.push_back(std::move(deposit));
    if (batch.deposits.size() == wire::most_handed_back || bytes >= batch_bytes) {
      hand(folder, http, std::exchange(batch, {}));
      bytes = 0;
      note_progress(progress, stage, serial, last);
    }
  });
  batch.settled = query_from(folder, first);
  hand(folder, http, std::move(batch));
  note_progress(progress, stage, last, last);
}

}  // namespace mwif::handback
