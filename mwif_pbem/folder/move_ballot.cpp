#include "mwif_pbem/folder/move_ballot.h"

#include <fmt/core.h>

#include "common/journal/consent.h"
#include "common/journal/dice.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/own_requests.h"

namespace mwif::motion {
namespace {

constexpr std::string_view ballot_name = "ballot";
constexpr std::string_view declined_name = "declined motions";
constexpr std::size_t declined_bytes = 6500;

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

bool is_declined(const Folder& folder, const Ballot& ballot) {
  return std::ranges::any_of(ballot.votes, [&](const Signed<Vote>& vote) {
    return vote.document.declines && folder.state().role_of(vote.document.seat) == Role::active;
  });
}

bool is_live(const Folder& folder, const Ballot& ballot) {
  return folder.state().status == Status::playing && !is_declined(folder, ballot) &&
         !was_declined(folder, ballot.motion) &&
         contains(consents_in(folder.state(), ballot), ballot.motion.seat);
}

/// So that a late email does not bring a motion back. Returns whether that is news.
bool note_if_declined(Folder& folder, const Ballot& ballot) {
  if (!is_declined(folder, ballot) || was_declined(folder, ballot.motion)) {
    return false;
  }
  folder.set_text(
      declined_name,
      (hash_of(ballot.motion).text() + " " + folder.text(declined_name)).substr(0, declined_bytes));
  return true;
}

/// "a roll (Land combat, Lodz)", as all may know it.
std::string dice_wanted(const Folder& folder, const Request& request) {
  const auto& purpose = request.body.purpose;
  if (!purpose) {
    return "a sealed " + name_of(request.kind);
  }
  const Step* step = folder.terms().charter().ruleset->thrown_step(purpose->step);
  Throw named;
  named.kind = request.kind;
  named.purpose = purpose;
  named.purpose->title = step == nullptr ? purpose->step : step->name;
  // It stands in emails' text, where it must not pass for a roll.
  return squeeze(
      replace_all(fmt::format("a {} ({})", name_of(request.kind), label_of(named)), "#", "no. "));
}

}  // namespace

std::optional<Ballot> latest(const Folder& folder) {
  const std::string bytes = folder.text(ballot_name);
  return bytes.empty() ? std::nullopt : std::optional(decode<Ballot>(bytes));
}

std::optional<Ballot> open(const Folder& folder) {
  std::optional<Ballot> ballot = latest(folder);
  return ballot && is_live(folder, *ballot) ? ballot : std::nullopt;
}

bool was_declined(const Folder& folder, const Motion& motion) {
  return has_text(folder.text(declined_name), hash_of(motion).text());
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

bool merge(Folder& folder, const Ballot& ballot) {
  if (!is_sound(folder, ballot)) {
    return false;
  }
  const auto rank = [](const Ballot& each) {
    return std::pair(each.motion.made, hash_of(each.motion));
  };
  const bool declined = note_if_declined(folder, ballot);
  std::optional<Ballot> held = latest(folder);
  const std::string before = encode(held);
  if (held && rank(*held) == rank(ballot)) {
    for (const Signed<Vote>& vote : ballot.votes) {
      add_vote(*held, vote);
    }
  } else if (is_live(folder, ballot) && (!open(folder) || rank(*held) < rank(ballot))) {
    held = ballot;
  }
  if (held) {
    folder.set_text(ballot_name, encode(held));
  }
  return declined || encode(held) != before;
}

void vote(Folder& folder, Ballot ballot, bool declines) {
  const Digest skipped_to = dice_value(folder.identity().secret(), folder.terms().id(),
                                       folder.seat(), folder.me().throws + 2);
  const auto unanswered = folder.now().has_semantics(2) ? unanswered_dice(folder) : std::nullopt;
  add_vote(ballot, sign(Vote{{},
                             hash_of(ballot.motion),
                             folder.seat(),
                             folder.state().head.value(),
                             declines,
                             !holds_own_openings(folder),
                             commitment(skipped_to),
                             unanswered ? dice_wanted(folder, *unanswered) : ""},
                        folder.identity().signing()));
  const Seats consents = consents_in(folder.state(), ballot);
  std::erase_if(ballot.votes, [&](const Signed<Vote>& each) {
    return !each.document.declines && !contains(consents, each.document.seat);
  });
  check_ballot(folder.now(), ballot);
  folder.atomically([&] {
    note_if_declined(folder, ballot);
    folder.set_text(ballot_name, encode(ballot));
  });
}

}  // namespace mwif::motion
