#include "mwif_pbem/link/server_move.h"

#include "common/journal/consent.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/link/server_healing.h"
#include "mwif_pbem/link/server_link.h"
#include "mwif_pbem/link/signed_requests.h"

namespace mwif::motion {
namespace {

/// For work with the server that is being left, which is often dead and may lie.
void unless_gone(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.is_of_storage()) {
      throw;
    }
  }
}

}  // namespace

void look_for_move(Folder& folder, News& news) {
  if (has_consented(folder)) {
    Link(folder, news, open(folder).value().motion.proposal.server).look_ahead();
  }
}

void carry_out(Folder& folder, News& news) {
  look_for_move(folder, news);
  if (is_ready(folder)) {
    // A voter who has played on since has taken their vote back.
    unless_gone([&] { Link(folder, news).look_ahead(); });
  }
  if (!is_ready(folder)) {
    return;
  }
  Ballot ballot = open(folder).value();
  const ServerPin pin = ballot.motion.proposal.server.value();
  const Seats consents = consents_in(folder.state(), ballot);
  std::erase_if(ballot.votes,
                [&](const Signed<Vote>& each) { return !contains(consents, each.document.seat); });
  check_server_key(pin.url, pin.allow_http, pin.key);
  HttpClient http(pin);
  handback::events(folder, http, folder.state().serial(), news.progress);
  Link(folder, news, pin)
      .submit(requests::change(folder, Kind::move, {.ballot = std::move(ballot)}));
}

void take_leave(Folder& folder, News& news) {
  const std::string left = folder.text(journal::left_server);
  if (left.empty()) {
    return;
  }
  const auto old = decode<ServerPin>(left);
  unless_gone([&] {
    HttpClient http(old);
    const wire::Reply reply =
        http.post(wire::journal_route, encode(query_from(folder, folder.state().moved)));
    for (const wire::Record& record : body_of<wire::Page>(http, reply).records) {
      try {
        if (!is_onlookers(record.event.kind())) {
          journal::check_not_left_out(folder, CheckedEvent::check(record.event, old.key));
        }
      } catch (const Error& error) {
        if (error.code() == "left-out") {
          news.problems.push_back(error);
        }
        throw;
      }
    }
    // It then sends latecomers on, and stops its reminders.
    handback::events(folder, http, folder.state().moved, news.progress);
  });
  folder.set_text(journal::left_server, "");
}

}  // namespace mwif::motion
