#include "mwif_pbem/play/session/session.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/order_checks.h"
#include "mwif_pbem/folder/overtaken_throws.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/link/signed_requests.h"
#include "mwif_pbem/play/session/open_proposals.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/post/in/mailbox_scan.h"
#include "mwif_pbem/post/out/due_emails.h"

namespace mwif {
namespace {

constexpr std::size_t most_emails_named = 6;
constexpr std::size_t most_lines_quoted = 3;

bool lacks_briefing(const Folder& folder, const std::vector<Logged>& missing) {
  return folder.me().is_spectator() && !missing.empty() &&
         missing.back().serial < folder.me().since;
}

bool share_an_email(const Folder& folder, const Logged& first, const Logged& second) {
  return first.seat == second.seat &&
         std::ranges::all_of(journal::events(folder, first.serial, second.serial),
                             [&](const Event& event) {
                               return event.kind() == Kind::orders || event.kind() == Kind::watch ||
                                      (event.seat() == first.seat && !event.body().cover &&
                                       journal::announcements(folder, event.serial()).empty());
                             });
}

std::string unsigned_text_notice(const inbox::Arrival& arrival) {
  const TextVerdict& text = arrival.text;
  Strings quoted;
  for (const std::string& line : std::views::take(text.unsigned_lines, most_lines_quoted)) {
    quoted.push_back(in_quotes(line));
  }
  if (text.unsigned_count > quoted.size()) {
    quoted.push_back(counted(text.unsigned_count - quoted.size(), "more line"));
  }
  return fmt::format(
      "Only the attachment of the {} email from {} counts.{}{}", name_of(arrival.kind),
      arrival.sender,
      quoted.empty() ? "" : " Nobody signed this around it: " + in_words(quoted) + ".",
      text.left_out.empty() ? ""
                            : " Its text leaves out or garbles " +
                                  counted(text.left_out.size(), "signed line") + ".");
}

/// A server of release 0.1.0 signs no heading, so a mailbox's dice emails are only counted.
void tell_of_unsigned_text(const std::vector<inbox::Arrival>& arrivals, News& news) {
  std::size_t told = 0;
  std::size_t others = 0;
  for (const inbox::Arrival& arrival : arrivals) {
    if (!arrival.text.is_doubtful()) {
      continue;
    }
    if (told < most_lines_quoted && (arrival.kind != LetterKind::dice || arrivals.size() == 1)) {
      news.notices.push_back(unsigned_text_notice(arrival));
      ++told;
    } else {
      ++others;
    }
  }
  if (others > 0) {
    news.notices.push_back(
        fmt::format("{}{} text that nobody signed. `mwif-pbem verify FILE` lists it.",
                    told > 0 ? "Besides, " : "", counted(others, "email has", "emails have")));
  }
}

void warn_of_overtaking(Folder& folder, const Event& event, News& news) {
  if (!is_throw(event.kind())) {
    return;
  }
  const std::string name = fmt::format("{} #{}", name_of(event.kind()), event.serial());
  for (const std::string& doubt :
       overtaking::of(folder, journal::throw_at(folder, event.serial()))) {
    news.notices.push_back(fmt::format("Warning: {} is flagged for all to see: {}.", name, doubt));
  }
  const bool has_draft =
      event.request.document.phase == folder.state().phase.id && !folder.now().phase().bare;
  folder.atomically([&] {
    for (const std::string& doubt : overtaking::since_given_up(folder, event)) {
      const std::string text = fmt::format("{} had sent {} before and got no answer, and {}.",
                                           folder.me().name, name, doubt);
      if (has_draft) {
        draft::set_loose(folder, extended_draft(folder, note_items(text)));
      }
      news.notices.push_back(
          "Warning: " + text +
          (has_draft ? " A note in your draft tells the others." : " Tell the others so."));
    }
  });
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
      news_->notices.push_back(
          fmt::format("Your earlier `{}` had no answer. It now has its receipt, #{}.", kind,
                      resumed.value().serial()));
      warn_of_overtaking(folder_, *resumed, *news_);
    } catch (const Error& error) {
      if (pending_request(folder_) || error.fault() != Fault::temporary) {
        throw;
      }
      news_->notices.push_back(
          fmt::format("Your earlier `{}` did not take place: {}.", kind, error.what()));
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
    news_->notices.push_back("For now " + printable(squeeze(wire::waiting_for(link_.unheard()))) +
                             ".");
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
  Sorter sorter(folder_.terms().id(), *news_,
                [&](const mail::Delivery& delivery, const std::string& source) {
                  haul.arrivals.push_back(inbox::receive(folder_, delivery, source));
                });
  try {
    bring(sorter);
  } catch (const Error& error) {
    news_->problems.push_back(error);
  }
  haul.passed_over = sorter.passed_over();
  tell_of_unsigned_text(haul.arrivals, *news_);
  for (const inbox::Arrival& later : tidy()) {
    bool first = true;
    for (inbox::Arrival& arrival : haul.arrivals) {
      if (arrival.payload == later.payload) {
        const bool fresh = std::exchange(first, false);
        arrival.fate = fresh ? inbox::Fate::applied : inbox::Fate::duplicate;
        arrival.fate = later.fate == inbox::Fate::sealed || later.fate == inbox::Fate::early
                           ? later.fate
                           : arrival.fate;
      }
    }
  }
}

Haul Session::receive(const std::vector<Path>& files) {
  Haul haul;
  sort(haul, [&](Sorter& sorter) { sorter.sort_files(files); });
  return haul;
}

Haul Session::collect(const mail::Account& account, bool rescan) {
  Haul haul;
  sort(haul, [&](Sorter& sorter) {
    haul.tally = collect_game_mail(folder_, account, rescan, sorter.reader());
  });
  for (Error& problem : news_->problems) {
    if (problem.code() == newer_format) {
      problem = {problem.fault(), problem.code(), problem.what(),
                 "If it is a player's, upgrade mwif-pbem, and run `mwif-pbem fetch --rescan`."};
    }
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
    try_later("overtaken", std::string("someone got in first: ") + error.what(),
              "Your draft is kept. `mwif-pbem status` shows where the game stands.");
  }
  warn_of_overtaking(folder_, event.value(), *news_);
  tidy();
  return std::move(*event);
}

std::vector<inbox::Arrival> Session::tidy() {
  std::vector<inbox::Arrival> arrivals = inbox::retry_held(folder_, *news_);
  own_orders::check_answers(folder_, *news_);
  if (std::string warning = dates::take_warning(folder_); !warning.empty()) {
    news_->notices.push_back(std::move(warning));
  }
  std::ranges::move(changes::unseen(folder_), std::back_inserter(news_->changes));
  save_proposed_files(folder_, news_->progress);
  if (folder_.state().status == Status::finished && has_own_records(folder_)) {
    folder_.atomically([&] {
      if (draft::put_loose_aside(folder_)) {
        news_->notices.emplace_back(
            "The game has ended before your draft went out. `mwif-pbem log --set-aside` shows it.");
      }
    });
  }
  outbox::write_due(folder_, *news_);
  std::ranges::move(history::turn_pages(folder_, news_->progress),
                    std::back_inserter(news_->chapters));
  return arrivals;
}

void Session::check_can_act() const {
  changes::check_may_request(folder_);
  check_due(folder_.now(), folder_.seat());
  if (const record::Reach reach = record::reach(folder_); !reach.missing.empty()) {
    try_later("mail-missing",
              "you have not received " + in_words(few_of(missing_emails(folder_, reach))),
              how_to_get_missing(folder_));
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

std::string how_to_get_missing(const Folder& folder) {
  const record::Reach reach = record::reach(folder);
  const std::vector<Logged>& missing = reach.missing;
  if (lacks_briefing(folder, missing)) {
    return "The next player to finish a phase mails it to you.";
  }
  if (missing_emails(folder, reach).size() > most_emails_named) {
    return fmt::format(
        "`fetch` them from your mailbox, or `receive` their files, or the rest of your briefing. "
        "Another player can send the whole game: mwif-pbem resend --briefing --to {}",
        folder.seat().text());
  }
  const std::optional<Seat> playing = folder.now().baton();
  if (!missing.empty() && missing.front().seat == playing && missing.back().seat == playing &&
      share_an_email(folder, missing.front(), missing.back())) {
    return fmt::format("{} is still playing, and that email may come only when the move passes on.",
                       folder.name_of(*playing));
  }
  return fmt::format(
      "`fetch` it from your mailbox, or `receive` its file. If it is lost, its sender or anyone "
      "who has it runs: mwif-pbem resend --to {}",
      folder.seat().text());
}

Strings missing_emails(const Folder& folder, const record::Reach& reach) {
  if (lacks_briefing(folder, reach.missing)) {
    return {"the game so far"};
  }
  Strings emails;
  for (auto logged = reach.missing.begin(); logged != reach.missing.end(); ++logged) {
    // Packets that share an email name it for the last of them.
    if (logged + 1 == reach.missing.end() || !share_an_email(folder, *logged, *(logged + 1))) {
      emails.push_back(fmt::format("{}'s email for {}",
                                   journal::event(folder, logged->serial).receipt.document.player,
                                   record::title_of(folder, *logged)));
    }
  }
  return emails;
}

Strings few_of(Strings emails) {
  if (const std::size_t all = emails.size(); all > most_emails_named) {
    emails.resize(most_emails_named - 1);
    emails.push_back(counted(all - emails.size(), "later email"));
  }
  return emails;
}

}  // namespace mwif
