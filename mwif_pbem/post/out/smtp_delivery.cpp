#include "mwif_pbem/post/out/smtp_delivery.h"

#include "common/base/limits.h"
#include "common/mail/smtp.h"
#include "common/platform/system.h"
#include "mwif_pbem/post/out/briefing.h"
#include "mwif_pbem/post/send_queue.h"

namespace mwif {
namespace {

void report_once(const Error& error, News& news) {
  if (std::ranges::none_of(news.unsent, [&](const Error& told) {
        return std::string_view(told.what()) == error.what();
      })) {
    news.unsent.push_back(error);
  }
}

void note_failure(Folder& folder, tray::Waiting& email, const std::string& problem, bool refused,
                  News& news) {
  email.problem = problem;
  email.refused = refused;
  tray::update(folder, email);
  tray::follow(tray::describe(folder, email), news);
}

void send_one(Folder& folder, mail::Smtp& server, const std::string& address, tray::Waiting& email,
              News& news) {
  WrittenEmail posted = tray::describe(folder, email);
  // Two seats can share an address.
  Strings to;
  std::ranges::copy_if(posted.to, std::back_inserter(to),
                       [&](const std::string& one) { return !contains(to, one); });
  const std::vector<mail::Refusal> refusals =
      server.send(address, to,
                  mail::refreshed(read_file(posted.message, limits::email_bytes),
                                  {folder.me().name, address}, now()));
  // A crash from here on sends it again, and a duplicate does no harm.
  if (refusals.empty()) {
    tray::follow(news.sent.emplace_back(tray::file_as_sent(folder, email)), news);
    return;
  }
  const auto is_refused = [&](const std::string& one) {
    return std::ranges::count(refusals, one, &mail::Refusal::address) > 0;
  };
  std::erase_if(posted.to, is_refused);
  if (!posted.to.empty()) {
    news.sent.push_back(posted);
  }
  std::erase_if(email.to,
                [&](Seat seat) { return !is_refused(folder.state().member(seat).email); });
  Strings problems;
  bool for_good = true;
  for (const mail::Refusal& refusal : refusals) {
    // The sender can mend their own settings, and the email then goes by itself.
    for_good = for_good && refusal.error.fault() != Fault::temporary &&
               refusal.error.code() != "mail-sender";
    if (!contains(problems, refusal.error.what())) {
      problems.emplace_back(refusal.error.what());
      report_once(refusal.error, news);
    }
  }
  note_failure(folder, email, join(problems, "; "), for_good, news);
}

std::vector<tray::Waiting> emails_to_try(const Folder& folder, Retry retry) {
  std::vector<tray::Waiting> emails = tray::waiting(folder);
  std::erase_if(
      emails, [&](const tray::Waiting& email) { return email.refused && retry == Retry::hopeful; });
  return emails;
}

}  // namespace

void send_waiting(Folder& folder, const mail::Account& smtp, const std::string& address,
                  Retry retry, News& news) {
  tray::prune(folder, news);
  tray::file_delivered(folder);
  if (emails_to_try(folder, retry).empty()) {
    return;
  }
  std::optional<mail::Smtp> server;
  std::optional<Error> general;  // It would befall every email.
  try {
    outbox::fit_briefings(folder, server.emplace(smtp).size_limit(), news);
  } catch (const Error& error) {
    general = error;
    report_once(error, news);
  }
  for (tray::Waiting& email : emails_to_try(folder, retry)) {
    if (general) {
      note_failure(folder, email, general->what(), false, news);
      continue;
    }
    try {
      send_one(folder, server ? *server : server.emplace(smtp), address, email, news);
    } catch (const Error& error) {
      // A server that hangs up on one email may take the next.
      general = server && error.code() == "mail-cut-off" ? std::nullopt : std::optional(error);
      server.reset();
      report_once(error, news);
      note_failure(folder, email, error.what(), false, news);
    }
  }
}

std::vector<WrittenEmail> mark_as_sent(Folder& folder, const std::vector<WrittenEmail>& unseen) {
  std::vector<WrittenEmail> marked;
  for (const tray::Waiting& email : tray::waiting(folder)) {
    if (std::ranges::count(unseen, tray::describe(folder, email).message, &WrittenEmail::message) ==
        0) {
      marked.push_back(tray::file_as_sent(folder, email));
    }
  }
  tray::file_delivered(folder);
  return marked;
}

}  // namespace mwif
