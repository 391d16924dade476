#include "mwif_pbem/play/mail/outgoing_mail.h"

#include <fmt/core.h>

#include <ranges>

#include "common/platform/cancellation.h"
#include "mwif_pbem/post/out/briefing.h"
#include "mwif_pbem/post/out/due_emails.h"
#include "mwif_pbem/post/out/server_delivery.h"
#include "mwif_pbem/post/send_queue.h"
#include "mwif_pbem/post/turn_archive.h"

namespace mwif {
namespace {

using Archived = std::vector<archive::Entry>;

Prose see_the_list() { return prose("{} shows the emails that you hold.", Act::past_emails); }

Seats may_lack(const Folder& folder, const archive::Entry& entry) {
  Seats seats = outbox::others_than(folder, entry.from);
  std::erase_if(seats, [&](Seat seat) { return tray::has_got(folder, seat, entry.number); });
  return seats;
}

const archive::Entry& latest_of(const Folder& folder, const Archived& held, Seat author) {
  const auto backwards = std::views::reverse(held);
  const auto found = std::ranges::find(backwards, author, &archive::Entry::from);
  if (found == backwards.end()) {
    refuse("no-email",
           author == folder.seat()
               ? "you have written no turn email yet"
               : "this folder holds no turn email from " + folder.name_of(author),
           see_the_list());
  }
  return *found;
}

Archived named_by(const Folder& folder, const Archived& held, const ResendWish& wish) {
  Archived named;
  for (const Serial number : wish.numbers) {
    const auto found = std::ranges::find(held, number, &archive::Entry::number);
    if (found == held.end()) {
      refuse("no-email", fmt::format("this folder holds no turn email number {}", number),
             see_the_list());
    }
    named.push_back(*found);
  }
  if (wish.from || (named.empty() && wish.to.empty())) {
    named.push_back(latest_of(folder, held, wish.from.value_or(folder.seat())));
  }
  return named;
}

/// Puts forward the email that is still in the tray for just these players, if there is one.
bool offer_waiting(Folder& folder, const archive::Entry& entry, const Seats& to, News& news) {
  for (tray::Waiting& email : tray::waiting(folder)) {
    if (email.done == entry.number && email.to == to) {
      email.refused = false;
      tray::update(folder, email);
      news.emails.push_back(tray::describe(folder, email));
      return true;
    }
  }
  return false;
}

void invite_again(Session& session, const Seats& to) {
  Folder& folder = session.folder();
  Seats guests = to.empty() ? outbox::others_than(folder, folder.seat()) : to;
  std::erase_if(guests,
                [&](Seat seat) { return folder.text(outbox::invitation_secret(seat)).empty(); });
  if (guests.empty()) {
    refuse("no-email", "the game has not started, and you hold no invitation to send",
           "Only the founder can send one, to a player who has not joined.");
  }
  for (const Seat guest : guests) {
    outbox::write_invitation(folder, guest, session.news());
  }
}

}  // namespace

bool post_waiting(Folder& folder, const Home& home, Retry retry, News& news) {
  try {
    const std::optional<Profile> profile = home.profile_if_any();
    const bool has_smtp = profile && profile->can_send();
    for (const Error& failure : folder.terms().charter().server_delivery
                                    ? hand_in_waiting(folder, has_smtp, news)
                                    : std::vector<Error>()) {
      if (has_smtp) {
        news.tell("not-carried",
                  prose("Your own mail server is used, since {cause}.", failure.message()));
      } else {
        news.unsent.push_back(failure.with_advice(
            prose("It waits in the outbox. {} tries again, and you can also send it by hand.",
                  Act::send)));
      }
    }
    if (!has_smtp) {
      return false;
    }
    send_waiting(folder, profile->smtp.value(), profile->email, retry, news);
  } catch (const Error& error) {
    news.unsent.push_back(error);
  } catch (const Cancelled&) {
    news.unsent.emplace_back(Fault::temporary, "cancelled", "sending was cancelled",
                             prose("{} sends what is waiting.", Act::fetch));
  }
  return true;
}

Error lack_of_account(const Home& home, mail::Protocol protocol) {
  const bool sending = protocol == mail::Protocol::smtp;
  return {Fault::refused, "no-mail-account",
          sending ? "sending is not set up" : "no mailbox is set up",
          prose("Fill in [mail] and [{}] in {}, and run {}. {}", name_of(protocol),
                home.profile_path().string(), Act::doctor,
                sending ? prose("Or send by hand, and then run {}.", Act::mark_sent)
                        : "Or save the email, and name its file.")};
}

void refuse_without_account(const Home& home, mail::Protocol protocol) {
  throw lack_of_account(home, protocol);
}

void resend(Session& session, const ResendWish& wish) {
  Folder& folder = session.folder();
  if (contains(wish.to, folder.seat()) && !folder.is_retired()) {
    refuse("no-email", "you cannot send an email to yourself",
           prose("{} names the player who lacks it.", Act::with_to));
  }
  if (folder.state().status == Status::awaiting) {
    invite_again(session, wish.to);
    return;
  }
  if (wish.briefing) {
    for (const Seat seat : wish.to) {
      outbox::write_briefing(folder, seat, session.news());
    }
    return;
  }
  // Its email has the moves that are in no turn email yet.
  const bool asked = wish.numbers.empty() && !wish.from &&
                     outbox::write_questions_again(folder, wish.to, session.news());
  if (asked && wish.to.empty()) {
    return;
  }
  const Archived held = archive::entries(folder);
  const Archived named = wish.all ? held : named_by(folder, held, wish);
  bool written = asked;
  for (const archive::Entry& entry : named.empty() ? held : named) {
    Seats to = wish.to.empty() ? outbox::others_than(folder, entry.from) : wish.to;
    if (named.empty()) {
      const Seats lacking = may_lack(folder, entry);
      std::erase_if(to, [&](Seat seat) { return !contains(lacking, seat); });
    }
    if (!to.empty()) {
      if (!offer_waiting(folder, entry, to, session.news())) {
        outbox::write_again(folder, entry, to, session.news());
      }
      written = true;
    }
  }
  if (!written) {
    refuse("no-email",
           wish.to.empty()
               ? prose("there is no other player to send that to; name its author with {}",
                       Act::with_to)
               : fmt::format("you hold no email that {} can lack",
                             in_words(folder.names_of(wish.to), "or")),
           prose("A player who has acted has every earlier one. For one who has lost their folder, "
                 "add {}. {}",
                 Act::with_briefing, see_the_list()));
  }
}

std::vector<PastEmail> past_emails(const Folder& folder) {
  std::vector<PastEmail> emails;
  for (const archive::Entry& entry : archive::entries(folder)) {
    emails.push_back({entry.number, folder.name_of(entry.from), archive::title_of(folder, entry),
                      folder.names_of(may_lack(folder, entry))});
  }
  return emails;
}

}  // namespace mwif
