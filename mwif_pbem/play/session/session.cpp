#include "mwif_pbem/play/session/session.h"

#include <fmt/core.h>

#include <set>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/link/signed_requests.h"
#include "mwif_pbem/play/session/follow_up.h"
#include "mwif_pbem/post/in/mailbox_scan.h"
#include "mwif_pbem/post/in/server_collection.h"
#include "mwif_pbem/post/out/due_emails.h"

namespace mwif {
namespace {

/// Brings the copies of an email up to date with what became of it after it was held.
void note_later_fate(const inbox::Arrival& later, std::vector<inbox::Arrival>& arrivals) {
  const bool is_new = later.fate == inbox::Fate::applied || later.fate == inbox::Fate::duplicate;
  inbox::Fate fate = is_new ? inbox::Fate::applied : later.fate;
  for (inbox::Arrival& arrival : arrivals) {
    if (arrival.payload == later.payload) {
      arrival.fate = std::exchange(fate, is_new ? inbox::Fate::duplicate : fate);
    }
  }
}

}  // namespace

Session::Session(const Path& path, const Identity& identity, News& news, Use use)
    : folder_(path, identity, use), news_(&news), link_(folder_, news) {}

std::optional<Event> Session::finish_pending() {
  std::optional<Event> resumed;
  if (const auto pending = pending_request(folder_);
      pending && !motion::has_consented(folder_) && !changes::is_unaccepted(folder_)) {
    const std::string kind = name_of(pending->request.document.kind);
    try {
      resumed = link_.settle();
      news_->tell(
          "request-finished",
          prose("Your earlier `{request}` had no answer. It now has its receipt, #{serial}.", kind,
                resumed.value().serial()));
      follow_up::warn_of_overtaking(folder_, *resumed, *news_);
    } catch (const Error& error) {
      if (pending_request(folder_) || error.fault() != Fault::temporary) {
        throw;
      }
      news_->tell("request-dropped", prose("Your earlier `{request}` did not take place: {cause}.",
                                           kind, error.message()));
    }
  }
  return resumed;
}

std::optional<Event> Session::fetch() {
  motion::look_for_move(folder_, *news_);
  std::optional<Event> resumed = finish_pending();
  refresh();
  return resumed;
}

void Session::refresh() {
  link_.catch_up();
  motion::take_leave(folder_, *news_);
  if (!link_.unheard().empty()) {
    news_->tell("server-healing", "For now " + wire::wait_in_words(link_.unheard()) + ".");
  } else if (folder_.is_seated() && folder_.me().arriving && !changes::is_unaccepted(folder_) &&
             folder_.state().status == Status::playing) {
    link_.submit(requests::enrolment(folder_, {}));
  }
  tidy();
  link_.collect_release();
}

void Session::look_at(const std::string& url) {
  const bool allow_http = folder_.server().allow_http;
  Link(folder_, *news_, ServerPin{"", url, fetch_server_key(url, allow_http), allow_http})
      .look_ahead();
}

Event Session::submit(const wire::Submission& submission) {
  if (!link_.unheard().empty()) {
    try_later(wire::healing, "the game is waiting", "Nothing was sent, and nothing is lost.");
  }
  std::optional<Event> event;
  try {
    event = link_.submit(submission);
  } catch (const Error&) {
    tidy();
    throw;
  }
  tidy();
  link_.collect_release();
  return std::move(*event);
}

void Session::sort(Haul& haul, const std::function<void(Sorter&)>& bring) {
  std::set<Digest> doubted;
  Sorter sorter(folder_.terms().id(), *news_,
                [&](const mail::Delivery& delivery, const std::string& source) {
                  try {
                    haul.arrivals.push_back(inbox::receive(folder_, delivery, source));
                  } catch (const Error& error) {
                    const auto held = error.code() == "forged"
                                          ? inbox::hold_if_ahead(folder_, delivery, source)
                                          : std::nullopt;
                    if (!held) {
                      throw;
                    }
                    sorter.doubt(delivery);
                    doubted.insert(haul.arrivals.emplace_back(*held).payload);
                  }
                });
  std::vector<inbox::Arrival> taken_later;
  try {
    try {
      bring(sorter);
    } catch (const Error& error) {
      news_->problems.push_back(error);
    }
    taken_later = tidy();
  } catch (const std::exception&) {
    // The emails stay applied, and may never be read again.
    follow_up::tell_of_unsigned_text(haul.arrivals, *news_);
    throw;
  }
  haul.passed_over = sorter.passed_over();
  for (const inbox::Arrival& later : taken_later) {
    doubted.erase(later.payload);
    note_later_fate(later, haul.arrivals);
  }
  // Those have proved forged, and are among the problems.
  std::erase_if(haul.arrivals,
                [&](const inbox::Arrival& each) { return doubted.contains(each.payload); });
  follow_up::tell_of_unsigned_text(haul.arrivals, *news_);
}

Haul Session::receive(const std::vector<Path>& files) {
  Haul haul;
  sort(haul, [&](Sorter& sorter) { sorter.sort_files(files); });
  return haul;
}

Haul Session::collect(const mail::Account& account, bool rescan) {
  Haul haul;
  sort(haul, [&](Sorter& sorter) {
    sorter.expect([&](const mail::Headers& headers) { return is_players_mail(folder_, headers); });
    haul.tally = collect_game_mail(folder_, account, rescan, sorter.reader());
  });
  for (Error& problem : news_->problems) {
    if (problem.code() == newer_format) {
      problem = problem.with_advice(
          prose("If it is a player's, upgrade mwif-pbem, and run {}.", Act::rescan));
    }
  }
  return haul;
}

Haul Session::collect_carried(bool rescan) {
  Haul haul;
  if (folder_.terms().charter().server_delivery && (folder_.is_seated() || folder_.is_retired())) {
    sort(haul, [&](Sorter& sorter) { collect_from_server(folder_, rescan, sorter, *news_); });
  }
  return haul;
}

Event Session::send(const wire::Submission& submission, const std::function<void()>& alongside) {
  folder_.atomically([&] {
    alongside();
    link_.stage(submission);
  });
  std::optional<Event> event;
  try {
    event = link_.settle();
  } catch (const Error& error) {
    if (error.fault() != Fault::temporary || pending_request(folder_)) {
      throw;
    }
    tidy();
    try_later("overtaken", "someone got in first: " + error.message(),
              prose("Your draft is kept. {} shows where the game stands.", Act::status));
  }
  follow_up::warn_of_overtaking(folder_, event.value(), *news_);
  tidy();
  return std::move(*event);
}

void Session::write_emails() {
  try {
    outbox::write_due(folder_, *news_);
  } catch (const Error& error) {
    if (!emails_can_wait_ || !error.is_of_storage()) {
      throw;
    }
    if (news_->problems.empty()) {
      news_->problems.push_back(error.with_advice(prose(
          "The result stands. Its email is not written yet: mend that, and run {}.", Act::fetch)));
    }
  }
}

std::vector<inbox::Arrival> Session::tidy() {
  std::vector<inbox::Arrival> arrivals = inbox::retry_held(folder_, *news_);
  follow_up::check_server(folder_, *news_);
  follow_up::tell_changes(folder_, *news_);
  follow_up::close_draft(folder_, *news_);
  write_emails();
  follow_up::extend_log(folder_, *news_);
  history::sum_up_draft(folder_);
  follow_up::tell_messages(folder_, *news_);
  return arrivals;
}

void Session::check_can_act() const {
  changes::check_may_request(folder_);
  check_due(folder_.now(), folder_.seat());
  if (const record::Reach reach = record::reach(folder_); !reach.missing.empty()) {
    try_later(
        "mail-missing",
        prose("you have not received {emails}", in_words(few_of(missing_emails(folder_, reach)))),
        advice_on_missing(folder_));
  }
}

PublicKey key_of_server(const ServerSetting& server) { return offer_of_server(server).key; }

wire::ServerInfo offer_of_server(const ServerSetting& server) {
  wire::ServerInfo offered = fetch_server_info(server.url, server.allow_http);
  if (server.key.value_or(offered.key) != offered.key) {
    reject("wrong-server",
           fmt::format("the server at {} has the key {}, not the one that you gave", server.url,
                       offered.key.text()),
           "Ask its operator which is right.");
  }
  return offered;
}

}  // namespace mwif
