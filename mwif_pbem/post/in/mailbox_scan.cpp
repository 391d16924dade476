#include "mwif_pbem/post/in/mailbox_scan.h"

#include "common/base/address.h"
#include "common/base/spaces.h"
#include "common/mail/text_bounce.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/journal.h"

namespace mwif {
namespace {

/// IMAP's dates are in the server's time zone, and clocks can be wrong.
constexpr std::int64_t slack_days = 7;

/// In the name of an attachment, or in the id of a message that it answers or forwards.
bool mentions_the_tools(const mailbox::Glance& glance) {
  return has_text(lower(glance.outline), "mwif");
}

bool is_from_roster(const Folder& folder, const mail::Headers& headers) {
  return std::ranges::any_of(folder.state().roster, [&](const Member& member) {
    return is_same_mailbox(member.email, headers.from);
  });
}

bool has_games_subject(const Folder& folder, const mail::Headers& headers) {
  const auto plain = [](const std::string& text) { return lower(squeeze(plain_spaces(text))); };
  return has_text(plain(headers.subject), plain("[" + folder.terms().charter().name + "]"));
}

bool may_belong(const Folder& folder, const mailbox::Glance& glance) {
  const mail::Headers& headers = glance.headers;
  if (mail::is_from_mail_system(headers)) {
    return true;
  }
  if (!headers.stamp.empty()) {
    return has_text(headers.stamp, folder.terms().id().text());
  }
  if (headers.content_type == "text/plain" || headers.content_type == "text/html") {
    return is_players_mail(folder, headers);
  }
  return is_from_roster(folder, headers) || mentions_the_tools(glance) ||
         headers.content_type == "multipart/report" || has_games_subject(folder, headers);
}

struct Bookmark {
  Format format;
  Blob place;  ///< In the protocol's own terms.

  MWIF_FIELDS(format, place)
};

std::string bookmark_in(const Folder& folder, const std::string& name) {
  const std::string stored = folder.text(name);
  return stored.empty() ? "" : within(name, [&] { return decode<Bookmark>(stored).place.bytes; });
}

mailbox::Tally scan_afresh(const mail::Account& account, Time since,
                           const std::function<bool(const mailbox::Glance&)>& wants,
                           const mailbox::Reader& reader) {
  return mailbox::scan(
      account, {since, wants, reader, [](const std::string& /*name*/) { return std::string(); },
                [](const std::string& /*name*/, const std::string& /*value*/) {}});
}

Time start_of(const Folder& folder) {
  const Time created = folder.terms().charter().created;
  return folder.state().head ? std::min(created, journal::event(folder, 1).receipt.document.time)
                             : created;
}

}  // namespace

bool is_players_mail(const Folder& folder, const mail::Headers& headers) {
  return is_from_roster(folder, headers) && has_games_subject(folder, headers) &&
         lower(headers.from) != lower(folder.me().email);
}

mailbox::Tally collect_game_mail(Folder& folder, const mail::Account& account, bool rescan,
                                 const mailbox::Reader& reader) {
  return mailbox::scan(
      account, {days_after(start_of(folder), -slack_days),
                [&](const mailbox::Glance& glance) { return may_belong(folder, glance); }, reader,
                [&](const std::string& name) { return rescan ? "" : bookmark_in(folder, name); },
                [&](const std::string& name, const std::string& value) {
                  folder.set_text(name, encode(Bookmark{{}, {value}}));
                }});
}

mailbox::Tally collect_all_games(const mail::Account& account, const mailbox::Reader& reader) {
  return scan_afresh(
      account, days_after(Time(), 1),
      [](const mailbox::Glance& glance) {
        const std::string& stamp = glance.headers.stamp;
        return stamp.empty() ? mentions_the_tools(glance)
                             : !stamp.starts_with(name_of(LetterKind::dice));
      },
      reader);
}

mailbox::Tally collect_invitations(const mail::Account& account, const mailbox::Reader& reader) {
  return scan_afresh(
      account, days_after(now(), -invitation_days),
      [](const mailbox::Glance& glance) {
        const std::string& stamp = glance.headers.stamp;
        return stamp.empty()
                   ? mentions_the_tools(glance) || has_text(glance.headers.subject, " invites ")
                   : stamp.starts_with(name_of(LetterKind::invitation)) ||
                         stamp.starts_with(name_of(LetterKind::briefing));
      },
      reader);
}

}  // namespace mwif
