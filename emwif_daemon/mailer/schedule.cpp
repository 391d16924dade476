#include "emwif_daemon/mailer/schedule.h"

namespace mwif::server {
namespace {

constexpr int most_gatherings = 6;
/// What RFC 5321 asks of a mail server's own queue.
constexpr std::chrono::seconds patience = std::chrono::days(5);

}  // namespace

Time Schedule::ripe_at(const Burst& burst) const {
  if (gather.count() == 0) {
    return {};
  }
  return {std::min(burst.last.unix_seconds + gather.count(),
                   burst.first.unix_seconds + (most_gatherings * gather.count()))};
}

std::vector<std::vector<Notice>> Schedule::emails_for(std::vector<Notice> notices) const {
  std::vector<std::vector<Notice>> emails;
  std::size_t events = 0;
  for (Notice& notice : notices) {
    events += notice.events.size();
    if (emails.empty() || gather.count() == 0 || events > events_an_email) {
      emails.emplace_back();
      events = notice.events.size();
    }
    emails.back().push_back(std::move(notice));
  }
  return emails;
}

std::chrono::seconds Schedule::pause(int failures) const {
  return std::min(retry * (1 << std::clamp(failures - 1, 0, 12)), longest_pause);
}

bool may_pass(const Error& refusal) {
  return refusal.fault() == Fault::temporary || refusal.code() == "mail-sender" ||
         has_text(refusal.what(), " 5.4.5 ") || has_text(refusal.what(), " 5.7.");
}

bool is_hopeless(const Mailing& mailing, Time now) {
  return mailing.put_off && now.unix_seconds - mailing.put_off->unix_seconds >= patience.count();
}

}  // namespace mwif::server
