#include "common/journal/consent.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "common/journal/throw_text.h"

namespace mwif {
namespace {

void check_reason(const std::string& reason) {
  if (!reason.empty()) {
    check_label("a reason", reason, limits::sentence_bytes);
  }
}

void check_unanswered(const Situation& now, const std::string& unanswered) {
  if (unanswered.empty()) {
    return;
  }
  check_label("an unanswered roll", unanswered, limits::sentence_bytes);
  if (!now.has_semantics(2) || mentions_throw(unanswered)) {
    refuse("malformed", "a vote cannot name its unanswered roll so");
  }
}

bool has_its_parts(const Proposal& proposal) {
  const Cure cure = proposal.cure;
  return proposal.packet.has_value() == (cure == Cure::amend || cure == Cure::skip) &&
         proposal.skip.has_value() == (cure == Cure::skip) &&
         (cure == Cure::rewind || !proposal.rewind || proposal.rewind->reopens.empty()) &&
         proposal.removes.has_value() == (cure == Cure::remove) &&
         (cure == Cure::reseat || cure == Cure::remove ||
          proposal.rewind.has_value() == (cure == Cure::rewind)) &&
         proposal.substitute.has_value() == (cure == Cure::reseat) &&
         proposal.server.has_value() == (cure == Cure::move) &&
         std::ranges::adjacent_find(proposal.missing, std::greater_equal()) ==
             proposal.missing.end();
}

void check_rewind(const State& state, const Rewind& rewind) {
  if (rewind.later.size() >= limits::rewound_phases) {
    refuse("bad-proposal",
           fmt::format("a rewind goes back at most {} phases", limits::rewound_phases));
  }
  Digest trail = extend_trail(rewind.to.trail, hash_of(rewind.to));
  for (const Digest& later : rewind.later) {
    trail = extend_trail(trail, later);
  }
  if (trail != state.trail) {
    refuse("bad-proposal", "the game has not passed through the position to rewind to");
  }
}

void check_reopening(const State& state, Seat seat, const Rewind& rewind) {
  if (sha256(rewind.reopens) != rewind.to.reopens) {
    refuse("bad-proposal", "the game has not passed through the phase that is to be reopened");
  }
  if (const auto reopening = decode<Reopening>(rewind.reopens);
      reopening.seat != seat || state.member(seat).since > reopening.serial) {
    refuse("bad-proposal", "only whoever finished a phase can propose to reopen it");
  }
}

void check_skip(const Situation& now, const Skip& skip) {
  check_semantics_2(now, "skipping ahead");
  if (now.terms().charter().referee || now.phase().auction) {
    refuse("bad-proposal", "neither bids nor a referee's turns can be skipped");
  }
  const auto has_thrown = [](const Member& member) { return !member.unbound.empty(); };
  if (!now.state().phase.sealed.empty() ||
      (!now.phase().bare && std::ranges::any_of(now.state().roster, has_thrown))) {
    refuse("bad-proposal",
           now.phase().title() + " has rolls or sealed moves that a skip would hide",
           "Finish that phase first.");
  }
  static_cast<void>(skipped_to(now.table(), now.position(), skip));
}

void check_substitute(const Situation& now, const Proposal& proposal) {
  const Substitute& substitute = proposal.substitute.value();
  const Member& holder = now.state().member(substitute.seat);
  if (holder.is_spectator() || holder.removed != 0) {
    refuse("bad-proposal", holder.name + " has no seat to hand on");
  }
  check_player_name(substitute.name);
  check_email_address(substitute.email);
  for (const Member& other : now.state().roster) {
    if (other.keys.value().signing == substitute.keys.signing) {
      refuse("bad-proposal", "that key already holds " + other.name + "'s seat",
             prose("Give the keys that {} prints for the seat's new holder.", Act::keys));
    }
    if (&other != &holder && fold(other.name) == fold(substitute.name)) {
      refuse("bad-proposal", "another player is named " + other.name);
    }
  }
  // Only its author's identity can finish a packet that throws have made final.
  if (!holder.unbound.empty() && !now.phase().bare && !proposal.rewind) {
    refuse("bad-proposal",
           holder.name + " has rolled in this phase, so it must be rewound for the new holder");
  }
}

void check_removal(const Situation& now, const Proposal& proposal) {
  const Seat seat = proposal.removes.value();
  const Member& holder = now.state().member(seat);
  if (holder.removed != 0) {
    refuse("bad-proposal", holder.name + " is no longer in the game");
  }
  if (now.phase().auction && !holder.is_spectator()) {
    refuse("bad-proposal", "no player is removed before the bids are in");
  }
  if (removal_needs_rewind(now, seat) && !proposal.rewind) {
    refuse("bad-proposal", "this sealed phase must be rewound to be played without " + holder.name);
  }
}

void check_server(const Situation& now, const ServerPin& server) {
  check_server_pin(server);
  if (server.key == now.server().key && server.url == now.server().url) {
    refuse("bad-proposal", "the game is already on that dice server");
  }
}

void check_not_too_many(const State& state, Seat seat) {
  const auto count = state.phase.petitions.find(seat.text());
  if (count != state.phase.petitions.end() && count->second >= limits::petitions_per_phase) {
    refuse("too-many",
           fmt::format("in one phase a player has at most {} disputes, proposals and new addresses",
                       limits::petitions_per_phase));
  }
}

void admit_dispute(const State& state, const Request& request) {
  check_label("a dispute's reason", request.body.dispute.value().reason, limits::sentence_bytes);
  if (const OpenDispute* own = state.dispute_of(request.seat)) {
    refuse(
        "disputed",
        fmt::format("{}'s dispute #{} is still open", state.member(request.seat).name, own->serial),
        prose("{} takes it back.", Act::withdraw_dispute));
  }
}

void admit_proposal(const Situation& now, const Request& request) {
  if (const auto& open = now.state().proposal) {
    refuse("proposal-open",
           fmt::format("{}'s proposal #{} is open, and there is one at a time",
                       now.state().member(open->seat).name, open->serial),
           open->seat == request.seat
               ? prose("{} takes it back.", Act::withdraw_proposal)
               : prose("Answer it with {}, or add {}.", Act::consent, Act::with_decline));
  }
  if (request.body.proposal.value().cure == Cure::move) {
    refuse("malformed", "a move is proposed by email, and receipted by the new server");
  }
  check_proposal(now, request.seat, *request.body.proposal);
}

void admit_answer(const Situation& now, const Request& request) {
  const State& state = now.state();
  const Serial about = request.body.about;
  const OpenDispute* dispute = state.dispute_of(request.seat);
  if (request.kind == Kind::withdraw && dispute != nullptr && dispute->serial == about) {
    return;
  }
  // `seen` is what ties an answer to the content of the proposal.
  if (!state.proposal || state.proposal->serial != about || request.seen.value().serial < about) {
    refuse("no-proposal", fmt::format("proposal #{} is not open", about));
  }
  const bool own = state.proposal->seat == request.seat;
  if (request.kind != Kind::consent && own != (request.kind == Kind::withdraw)) {
    refuse("no-proposal",
           own ? "a proposal is withdrawn by its proposer, not declined"
               : "only its proposer can withdraw a proposal",
           own ? prose("Run {}.", Act::withdraw_proposal) : prose("Run {}.", Act::decline));
  }
  if (request.kind == Kind::decline &&
      !contains(awaited(now, {.substitute = state.proposal->proposal.substitute}, {}),
                request.seat)) {
    refuse("eliminated",
           state.member(request.seat).name + " has been eliminated, and has no say in this");
  }
  if (request.kind == Kind::consent && contains(state.proposal->consents, request.seat)) {
    check_not_too_many(state, request.seat);
  }
}

void admit_reopen(const Situation& now, const Request& request) {
  check_semantics_2(now, "reopening a phase");
  const auto& last = now.state().reopening;
  if (!last || last->seat != request.seat || last->serial != request.body.about) {
    refuse("too-late",
           "that phase cannot be reopened: someone has acted since, or it has opened sealed moves",
           prose("With the others' consent there is {}.", Act::propose_reopening));
  }
  if (const auto count = last->phase.petitions.find(request.seat.text());
      count != last->phase.petitions.end() && count->second >= limits::petitions_per_phase) {
    refuse("too-many",
           fmt::format("a phase is reopened at most {} times", limits::petitions_per_phase));
  }
}

void admit_move(const Situation& now, const Request& request) {
  const Ballot& ballot = request.body.ballot.value();
  check_ballot(now, ballot);
  const Seats consents = consents_in(now.state(), ballot);
  if (consents.size() != ballot.votes.size() || !contains(consents, request.seat)) {
    refuse("no-consent", "the move holds a vote that is against it or out of date");
  }
  for (const Signed<Vote>& vote : ballot.votes) {
    const Mark& seen = vote.document.seen;
    if (seen.serial > now.state().serial() ||
        (seen.serial == now.state().serial() && seen != now.state().head)) {
      refuse("hidden-event", fmt::format("{} holds a receipt #{} that this journal lacks",
                                         now.state().member(vote.document.seat).name, seen.serial));
    }
  }
}

}  // namespace

Seats awaited(const Situation& now, const Proposal& proposal, const Seats& consents) {
  const Table& table = now.table();
  Seats silent = table.seats();
  std::erase_if(silent, [&](Seat seat) {
    // An eliminated player's secrets are still theirs.
    const bool concerned = proposal.substitute && proposal.substitute->seat == seat;
    return (!concerned && !is_active(table, now.position(), seat)) ||
           std::ranges::any_of(consents, [&](Seat other) {
             return other == seat ||
                    (contains(proposal.missing, seat) && is_active(table, now.position(), other) &&
                     table.side_of(other) == table.side_of(seat));
           });
  });
  return silent;
}

// Only a `done` opens a sealed phase, so a removal must not be what ends one.
bool removal_needs_rewind(const Situation& now, Seat seat) {
  return contains(now.position().owed, seat) && !now.state().phase.sealed.empty();
}

Seats consents_in(const State& state, const Ballot& ballot) {
  Seats seats;
  for (const Signed<Vote>& each : ballot.votes) {
    const Vote& vote = each.document;
    const Member& voter = state.member(vote.seat);
    if (!vote.declines && state.role_of(vote.seat) == Role::active &&
        vote.seen.serial >= std::max({voter.latest, voter.since, state.moved})) {
      seats.push_back(vote.seat);
    }
  }
  return seats;
}

Time end_of_notice(const Situation& now, const OpenProposal& open) {
  return days_after(open.time, now.terms().charter().notice_days);
}

Time end_of_notice(const Situation& now, const Motion& motion) {
  return days_after(std::max(motion.made, now.state().played.value_or(now.state().time)),
                    now.terms().charter().notice_days);
}

void check_proposal(const Situation& now, Seat seat, const Proposal& proposal) {
  if (!has_its_parts(proposal)) {
    refuse("malformed",
           "the proposal does not have what one to " + name_of(proposal.cure) + " has");
  }
  check_reason(proposal.reason);
  if (!proposal.missing.empty() && now.table().ruleset->sides.size() == 1) {
    refuse("bad-proposal",
           "where all are on one side, only the notice replaces a missing player's consent");
  }
  for (const Seat missing : proposal.missing) {
    if (now.state().member(missing).is_spectator()) {
      refuse("bad-proposal", "a spectator's consent is not needed");
    }
    if (missing == seat) {
      refuse("bad-proposal", "whoever proposes is not missing");
    }
  }
  if (proposal.cure == Cure::resume && now.state().disputes.empty()) {
    refuse("bad-proposal", "no dispute has paused the game, so there is nothing to resume");
  }
  if (proposal.cure == Cure::concede && now.state().role_of(seat) != Role::active) {
    refuse("bad-proposal", "only an active player can concede");
  }
  if (proposal.cure == Cure::amend && now.phase().auction) {
    refuse("bad-proposal", "nothing is amended before the bids are in");
  }
  if (proposal.rewind) {
    check_rewind(now.state(), *proposal.rewind);
  }
  if (proposal.rewind && !proposal.rewind->reopens.empty()) {
    check_reopening(now.state(), seat, *proposal.rewind);
  }
  if (proposal.skip) {
    check_skip(now, *proposal.skip);
  }
  if (proposal.substitute) {
    check_substitute(now, proposal);
  }
  if (proposal.removes) {
    check_removal(now, proposal);
  }
  if (proposal.server) {
    check_server(now, *proposal.server);
  }
}

void check_ballot(const Situation& now, const Ballot& ballot) {
  const Motion& motion = ballot.motion;
  if (motion.game != now.terms().id() || motion.proposal.cure != Cure::move ||
      ballot.vote_of(motion.seat) == nullptr) {
    refuse("malformed", "the motion is not its proposer's to move this game");
  }
  check_proposal(now, motion.seat, motion.proposal);
  const Digest hash = hash_of(motion);
  std::optional<Seat> before;
  for (const Signed<Vote>& vote : ballot.votes) {
    const Member& voter = now.state().member(vote.document.seat);
    if (voter.is_spectator() || vote.document.motion != hash || before >= vote.document.seat ||
        !vote.is_by(voter.keys.value().signing)) {
      refuse("no-consent", "the motion holds a vote that is not " + voter.name + "'s");
    }
    check_unanswered(now, vote.document.unanswered);
    before = vote.document.seat;
  }
}

void admit_change(const Situation& now, const Request& request) {
  const State& state = now.state();
  if (request.kind == Kind::reopen) {
    admit_reopen(now, request);
    return;
  }
  if (request.body.about != 0) {
    admit_answer(now, request);
    return;
  }
  if (request.kind == Kind::move) {
    admit_move(now, request);
    return;
  }
  if (request.kind == Kind::leave) {
    return;
  }
  check_not_too_many(state, request.seat);
  if (request.kind == Kind::dispute) {
    admit_dispute(state, request);
  } else if (request.kind == Kind::propose) {
    admit_proposal(now, request);
  } else {
    check_email_address(request.body.email);
  }
}

}  // namespace mwif
