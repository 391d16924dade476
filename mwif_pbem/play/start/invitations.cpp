#include "mwif_pbem/play/start/invitations.h"

#include <fmt/core.h>

#include "common/base/address.h"
#include "common/base/unicode.h"
#include "mwif_pbem/play/mail/outgoing_mail.h"
#include "mwif_pbem/post/in/mail_sorter.h"
#include "mwif_pbem/post/in/mailbox_scan.h"

namespace mwif {
namespace {

struct Invitation {
  ExaminedEmail email;
  Substitute seat;  ///< Whom it is for.
};

using Invitations = std::vector<Invitation>;

Substitute seat_offered(const Bundle& bundle, const Home& home) {
  if (const auto& ticket = bundle.ticket) {
    const SeatTerms& seat = bundle.charter.value().document.seats.at(ticket->seat.index());
    return {ticket->seat, seat.name, seat.email, {}};
  }
  const auto substitute = substitute_in(bundle, home.identity().keys());
  if (!substitute) {
    refuse("not-invitation", "this briefing offers you no new seat",
           prose("{} makes your folder from it.", Act::rebuild_from_file));
  }
  return *substitute;
}

void add_invitation(const Home& home, const mail::Delivery& delivery, Invitations& found) {
  const auto not_invitation = [] {
    refuse("not-invitation", "this is not an invitation, or not one for this identity",
           prose("For other game emails there is {}.", Act::receive));
  };
  ReadBundle read;
  try {
    read = open_payload(delivery.payload, [&] { return home.identity(); });
  } catch (const Error& error) {
    if (error.code() != "not-yours") {
      throw;
    }
  }
  if (!read.bundle.charter) {
    not_invitation();
  }
  // The journal is checked from the charter's key on, as the folder takes it in.
  const PublicKey server_key = read.bundle.ticket ? read.bundle.charter->document.server.key
                                                  : claimed_server_key(read.bundle);
  ExaminedEmail email(std::move(read), delivery.texts, server_key);
  Substitute seat = seat_offered(email.bundle(), home);
  const auto same = std::ranges::find_if(found, [&](const Invitation& other) {
    return other.seat.seat == seat.seat &&
           other.email.bundle().letter.game == email.bundle().letter.game;
  });
  if (same == found.end()) {
    found.push_back({std::move(email), std::move(seat)});
  } else if (email.bundle().events.size() > same->email.bundle().events.size()) {
    *same = {std::move(email), std::move(seat)};
  }
}

/// An invitation that was meant for someone else is taken only where it is the only one. Two
/// players can share a mailbox by +tags, so the very address counts for more.
void narrow_to_player(Invitations& found, const Profile& profile) {
  const auto drop_unless_all = [&](const auto& is_for_other) {
    if (!std::ranges::all_of(found, is_for_other)) {
      std::erase_if(found, is_for_other);
    }
  };
  drop_unless_all(
      [&](const Invitation& each) { return !is_same_mailbox(each.seat.email, profile.email); });
  drop_unless_all(
      [&](const Invitation& each) { return lower(each.seat.email) != lower(profile.email); });
}

std::string listing(const Invitations& found) {
  Strings lines;
  for (const auto& [email, seat] : found) {
    const Letter& letter = email.bundle().letter;
    lines.push_back(fmt::format("{} ({}, from {} for {}, {})", letter.game.digest.brief(),
                                in_quotes(letter.game_name), email.sender(), seat.name,
                                email.bundle().charter->document.created.day()));
  }
  return join(lines, "; ");
}

/// Anyone can put an invitation into a mailbox, and old ones stay there.
void keep_only_new(Invitations& found, const Home& home) {
  const std::string all = listing(found);
  const std::size_t dropped = std::erase_if(found, [&](const Invitation& each) {
    return home.has_joined(each.email.bundle().letter.game.text()) ||
           !is_same_mailbox(each.seat.email, home.profile().email);
  });
  if (found.empty() && dropped > 0) {
    try_later("no-invitation",
              "your mailbox holds only invitations that you have used, or that are for another "
              "address: " +
                  all,
              prose("Wait for the new one, or pick one of these with {}.",
                    Action{Act::with_game, {"NAME"}}));
  }
}

}  // namespace

ExaminedEmail find_invitation(const Home& home, const std::optional<Path>& saved,
                              const std::string& game, News& news) {
  Invitations found;
  News trouble;
  Sorter sorter(std::nullopt, trouble,
                [&](const mail::Delivery& delivery, const std::string& /*source*/) {
                  add_invitation(home, delivery, found);
                });
  if (saved) {
    sorter.sort_files({*saved});
  } else if (const Profile& profile = home.profile(); profile.can_fetch()) {
    collect_invitations(profile.mailbox.value(), sorter.reader());
  } else {
    refuse_without_account(home, mail::Protocol::imap);
  }
  if (saved && found.empty()) {
    throw Error(trouble.problems.back());
  }
  for (const Error& error : trouble.problems) {
    news.tell("mail-passed-over", std::string("Passed over ") + error.what() + ".");
  }
  if (!saved && game.empty()) {
    keep_only_new(found, home);
  }
  if (found.empty()) {
    try_later(
        "no-invitation",
        fmt::format("your mailbox holds no invitation from the last {} days", invitation_days),
        prose("Wait for it, or ask the founder to run {}. If you have it elsewhere, save it, and "
              "run {}.",
              Act::resend, Act::join));
  }
  const std::string all = listing(found);
  std::erase_if(found, [&](const Invitation& each) {
    const Letter& letter = each.email.bundle().letter;
    return !is_game_named(letter.game, letter.game_name, game);
  });
  if (found.size() > 1) {
    narrow_to_player(found, home.profile());
  }
  if (found.size() != 1) {
    refuse("which-invitation",
           found.empty()
               ? fmt::format("there is no invitation to {}, only: {}", in_quotes(game), all)
               : "there are several invitations: " + listing(found),
           prose("Pick one with {}, or with {} and the code before its name.",
                 Action{Act::with_game, {"NAME"}}, Act::with_game));
  }
  return std::move(found.front().email);
}

}  // namespace mwif
