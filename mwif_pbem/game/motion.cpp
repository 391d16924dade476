#include "mwif_pbem/game/motion.h"

#include <fmt/core.h>

#include "common/journal/consent.h"
#include "common/journal/dice.h"
#include "common/platform/system.h"
#include "mwif_pbem/game/handback.h"
#include "mwif_pbem/game/journal.h"
#include "mwif_pbem/game/link.h"
#include "mwif_pbem/game/requests.h"

namespace mwif::motion {
namespace {

constexpr std::string_view ballot_name = "ballot";

bool is_sound(const Folder& folder, const Ballot& ballot) {
  try {
    check_ballot(folder.now(), ballot);
    return true;
  } catch (const Error&) {
    return false;  // A move or a new key that has come between is nobody's fault.
  }
}

/// A "no" is final, and otherwise the later vote counts.
void add_vote(Ballot& ballot, const Signed<Vote>& vote) {
  const auto place =
      std::ranges::lower_bound(ballot.votes, vote.document.seat, {},
                               [](const Signed<Vote>& each) { return each.document.seat; });
  const auto weight = [](const Signed<Vote>& each) {
    return std::pair(each.document.declines, each.document.seen.serial);
  };
  if (place == ballot.votes.end() || place->document.seat != vote.document.seat) {
    ballot.votes.insert(place, vote);
  } else if (weight(vote) > weight(*place)) {
    *place = vote;
  }
}

/// Whether the folder can give a new server all of this seat's that the game will need.
bool holds_own_openings(const Folder& folder) {
  std::vector<Serial> needed;
  for (const auto& lodging : {folder.me().orders, folder.me().next_orders}) {
    needed.push_back(lodging.value_or(Lodging()).serial);
  }
  for (const Sealed& sealed : folder.state().phase.sealed) {
    needed.push_back(sealed.seat == folder.seat() ? sealed.serial : 0);
  }
  for (const auto& [name, pool] : folder.state().pools) {
    for (const auto& [chit, holder] : pool.held) {
      needed.push_back(holder == folder.seat() ? draw_of(chit) : 0);
    }
  }
  std::erase(needed, 0);
  return std::ranges::all_of(needed, [&](Serial serial) {
    const Event event = journal::event(folder, serial);
    const Openings openings = journal::openings_for(folder, serial);
    return std::ranges::all_of(std::array{event.body().cover, event.outcome().cover},
                               [&](const auto& cover) { return !cover || openings.has(*cover); });
  });
}

/// An old server that is alive then sends latecomers on, and stops its reminders.
void tell_old_server(const Folder& folder, const ServerPin& old) {
  try {
    HttpClient http(old);
    handback::events(folder, http);
  } catch (const Error&) {
    return;  // It is often dead.
  }
}

}  // namespace

std::optional<Ballot> latest(const Folder& folder) {
  const std::string bytes = folder.text(ballot_name);
  return bytes.empty() ? std::nullopt : std::optional(decode<Ballot>(bytes));
}

std::optional<Ballot> open(const Folder& folder) {
  std::optional<Ballot> ballot = latest(folder);
  const auto declines = [](const Signed<Vote>& vote) { return vote.document.declines; };
  if (!ballot || folder.state().status != Status::playing ||
      std::ranges::any_of(ballot->votes, declines) ||
      !contains(consents_in(folder.state(), *ballot), ballot->motion.seat)) {
    return std::nullopt;
  }
  return ballot;
}

bool has_consented(const Folder& folder) {
  const std::optional<Ballot> ballot = open(folder);
  return ballot && contains(consents_in(folder.state(), *ballot), folder.seat());
}

bool is_ready(const Folder& folder) {
  if (!has_consented(folder)) {
    return false;
  }
  const Ballot ballot = open(folder).value();
  const Situation game = folder.now();
  return awaited(game, ballot.motion.proposal, consents_in(folder.state(), ballot)).empty() ||
         now() >= end_of_notice(game, ballot.motion);
}

bool merge(const Folder& folder, const Ballot& ballot) {
  if (!is_sound(folder, ballot)) {
    return false;
  }
  const auto rank = [](const Ballot& each) {
    return std::pair(each.motion.round, hash_of(each.motion));
  };
  std::optional<Ballot> held = latest(folder);
  const std::string before = encode(held);
  if (!held || rank(*held) < rank(ballot)) {
    held = ballot;
  } else if (rank(*held) == rank(ballot)) {
    for (const Signed<Vote>& vote : ballot.votes) {
      add_vote(*held, vote);
    }
  }
  folder.set_text(ballot_name, encode(held));
  return encode(held) != before;
}

void vote(const Folder& folder, Ballot ballot, bool declines) {
  const Digest skipped_to = dice_value(folder.identity().secret(), folder.terms().id(),
                                       folder.seat(), folder.me().throws + 2);
  add_vote(ballot, sign(Vote{{},
                             hash_of(ballot.motion),
                             folder.seat(),
                             folder.state().head.value(),
                             declines,
                             !holds_own_openings(folder),
                             commitment(skipped_to)},
                        folder.identity().signing()));
  const Seats consents = consents_in(folder.state(), ballot);
  std::erase_if(ballot.votes, [&](const Signed<Vote>& each) {
    return !each.document.declines && !contains(consents, each.document.seat);
  });
  check_ballot(folder.now(), ballot);
  folder.set_text(ballot_name, encode(ballot));
}

void pursue(Folder& folder, News& news) {
  if (!has_consented(folder)) {
    return;
  }
  const ServerPin old = folder.server();
  const ServerPin pin = open(folder).value().motion.proposal.server.value();
  Link link(folder, news, pin);
  link.look_ahead();
  if (!is_ready(folder)) {
    return;
  }
  Ballot ballot = open(folder).value();
  const Seats consents = consents_in(folder.state(), ballot);
  std::erase_if(ballot.votes,
                [&](const Signed<Vote>& each) { return !contains(consents, each.document.seat); });
  HttpClient http(pin);
  check_server_key(pin.url, pin.allow_http, pin.key);
  handback::events(folder, http);
  link.submit(requests::change(folder, Kind::move, {.ballot = std::move(ballot)}));
  if (old.key != pin.key) {
    tell_old_server(folder, old);
  }
}

}  // namespace mwif::motion
