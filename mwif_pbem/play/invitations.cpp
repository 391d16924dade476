#include "mwif_pbem/play/invitations.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "mwif_pbem/play/mailing.h"
#include "mwif_pbem/post/collect.h"
#include "mwif_pbem/post/sorter.h"

namespace mwif {
namespace {

using Invitations = std::vector<ExaminedEmail>;

const SeatTerms& seat_offered(const ExaminedEmail& email) {
  return email.bundle().charter.value().document.seats.at(
      email.bundle().ticket.value().seat.index());
}

void add_invitation(const mail::Delivery& delivery, Invitations& found) {
  const auto not_invitation = [] {
    refuse("not-invitation", "this is not an invitation",
           "For other game emails there is `mwif-pbem receive`.");
  };
  if (age::looks_encrypted(delivery.payload)) {
    not_invitation();
  }
  ReadBundle read = open_payload(delivery.payload, {});
  if (!read.bundle.charter) {
    not_invitation();
  }
  const PublicKey server_key = read.bundle.charter->document.server.key;
  ExaminedEmail email(std::move(read), delivery.texts, server_key);
  if (std::ranges::none_of(found, [&](const ExaminedEmail& other) {
        return other.bundle().ticket->secret == email.bundle().ticket->secret &&
               other.bundle().letter.game == email.bundle().letter.game;
      })) {
    found.push_back(std::move(email));
  }
}

/// An invitation that was meant for someone else is taken only where it is the only one.
void narrow_to_player(Invitations& found, const Profile& profile) {
  const auto is_for_other = [&](const ExaminedEmail& email) {
    return lower(seat_offered(email).email) != lower(profile.email);
  };
  if (!std::ranges::all_of(found, is_for_other)) {
    std::erase_if(found, is_for_other);
  }
}

std::string listing(const Invitations& found) {
  Strings lines;
  for (const ExaminedEmail& email : found) {
    const Letter& letter = email.bundle().letter;
    lines.push_back(
        fmt::format("{} ({}, from {} for {}, {})", letter.game.digest.brief(),
                    in_quotes(letter.game_name), email.sender(), seat_offered(email).name,
                    split(email.bundle().charter->document.created.text(), "T").front()));
  }
  return join(lines, "; ");
}

/// Anyone can put an invitation into a mailbox, and old ones stay there.
void keep_only_new(Invitations& found, const Home& home) {
  const std::string all = listing(found);
  const std::size_t dropped = std::erase_if(found, [&](const ExaminedEmail& email) {
    return home.has_joined(email.bundle().letter.game.text()) ||
           lower(seat_offered(email).email) != lower(home.profile().email);
  });
  if (found.empty() && dropped > 0) {
    try_later("no-invitation",
              "your mailbox holds only invitations that you have used, or that are for another "
              "address: " +
                  all,
              "Wait for the new one, or pick one of these with --game NAME.");
  }
}

}  // namespace

ExaminedEmail find_invitation(const Home& home, const std::optional<Path>& saved,
                              const std::string& game, News& news) {
  Invitations found;
  News trouble;
  Sorter sorter(std::nullopt, trouble,
                [&](const mail::Delivery& delivery, const std::string& /*source*/) {
                  add_invitation(delivery, found);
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
    news.notices.push_back(std::string("Passed over ") + error.what() + ".");
  }
  if (!saved && game.empty()) {
    keep_only_new(found, home);
  }
  if (found.empty()) {
    try_later(
        "no-invitation",
        fmt::format("your mailbox holds no invitation from the last {} days", invitation_days),
        "Wait for it, or ask the founder to run `mwif-pbem resend`. If you have it elsewhere, save "
        "it, and run `mwif-pbem join FILE DIR`.");
  }
  const std::string all = listing(found);
  std::erase_if(found, [&](const ExaminedEmail& email) {
    const Letter& letter = email.bundle().letter;
    return !game.empty() && fold(letter.game_name) != fold(game) &&
           letter.game.digest.brief() != lower(game) && letter.game.text() != lower(game);
  });
  if (found.size() > 1) {
    narrow_to_player(found, home.profile());
  }
  if (found.size() != 1) {
    refuse("which-invitation",
           found.empty()
               ? fmt::format("there is no invitation to {}, only: {}", in_quotes(game), all)
               : "there are several invitations: " + listing(found),
           "Pick one with --game NAME, or with --game and the code before its name.");
  }
  return std::move(found.front());
}

}  // namespace mwif
