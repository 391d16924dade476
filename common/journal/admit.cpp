#include "common/journal/admit.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/consent.h"
#include "common/journal/dice.h"
#include "common/journal/live_question.h"
#include "common/journal/seating.h"
#include "common/rules/decision.h"
#include "common/rules/orders_check.h"

namespace mwif {
namespace {

void expect_member(std::string_view name, bool present, bool wanted) {
  if (present != wanted) {
    refuse("malformed",
           fmt::format("this request {} \"{}\"", wanted ? "needs" : "must not have", name));
  }
}

void check_shape(const Situation& now, const Request& request) {
  const Body& body = request.body;
  const bool seating = takes_seat(request.kind);
  const bool thrown = is_throw(request.kind);
  const bool done = request.kind == Kind::done;
  const bool orders = request.kind == Kind::orders;
  const bool in_phase = is_play(request.kind);
  const bool answers =
      contains(std::array{Kind::consent, Kind::decline, Kind::withdraw, Kind::answer, Kind::reopen},
               request.kind);
  // A change to a pool is open at once, since the other players' draws depend on it.
  const bool sealed = now.is_sealed() && (uses_dice(request.kind) || done);
  const bool packet = !now.phase().bare &&
                      !(body.purpose && now.is_aside(request.seat, request.kind, *body.purpose));
  expect_member("phase", request.phase.has_value(), in_phase);
  expect_member("seen", request.seen.has_value(), request.kind != Kind::register_game);
  expect_member("enrolment", body.enrolment.has_value(), seating);
  expect_member("reveal", body.reveal.has_value(), uses_dice(request.kind));
  expect_member("purpose", body.purpose.has_value(), thrown && !sealed);
  expect_member("decision", body.decision.has_value(), done && !sealed);
  expect_member("cover", body.cover.has_value(), sealed || orders);
  expect_member("log", body.log.has_value(), in_phase);
  expect_member("lodged", body.lodged.has_value(), (thrown || done) && packet);
  expect_member("packet", body.packet.has_value(), done && packet);
  expect_member("for_side", body.for_side && !done, false);
  expect_member("pass_to", body.pass_to && !done, false);
  expect_member("key", body.key && !body.packet, false);
  expect_member("dispute", body.dispute.has_value(), request.kind == Kind::dispute);
  expect_member("proposal", body.proposal.has_value(), request.kind == Kind::propose);
  expect_member("about", body.about != 0, answers);
  expect_member("email", !body.email.empty(), request.kind == Kind::address);
  expect_member("ballot", body.ballot.has_value(), request.kind == Kind::move);
  expect_member("sits_out", body.sits_out.has_value(), request.kind == Kind::sit_out);
  expect_member("answer", !body.answer.empty() && request.kind != Kind::answer, false);
  expect_member("freezes", body.freezes && (request.kind != Kind::take || !now.has_semantics(2)),
                false);
}

void check_seen(const State& state, const Request& request) {
  if (!request.seen) {
    return;
  }
  const Mark& seen = *request.seen;
  if (seen.serial < 1 || seen.serial > state.serial() ||
      (seen.serial == state.serial() && seen != state.head)) {
    refuse("fork",
           fmt::format("the request has seen a receipt #{} that this journal lacks", seen.serial));
  }
  // This is also what stops anyone from having an old request receipted again.
  if (seen.serial < state.member_or_nobody(request.seat).latest) {
    refuse("stale", "the request has not seen its own seat's newest event");
  }
}

void check_reveal(const Member& member, const Reveal& reveal) {
  if (reveal.number != member.throws + 1 || reveal.hash != member.player_hash ||
      commitment(reveal.value) != reveal.hash) {
    refuse("wrong-value",
           fmt::format("this is not the dice value that {} committed to for throw {}", member.name,
                       member.throws + 1));
  }
}

std::string enter(const Situation& now, const Ledger& ledger, const Request& request,
                  const Purpose& purpose) {
  expect_member("chain", purpose.chain.has_value(),
                !now.phase().bare && !now.is_aside(request.seat, request.kind, purpose));
  if (request.kind == Kind::roll && !purpose.from.empty()) {
    check_semantics_2(now, "a die for each target");
  }
  if (handles_single_chits(purpose)) {
    check_semantics_2(now, "piles, discards, and showing or taking a single chit");
  }
  Ledger trial = excerpt_for(now.table(), ledger, request.seat, purpose);
  const OpenStep open = enter_throw(now.table(), now.position(), trial, request.seat, request.kind,
                                    purpose, now.state().serial() + 1);
  check_beside_questions(now, request.kind, purpose, open.rank);
  if (request.kind == Kind::pool) {
    Pools pools = now.state().pools;
    change_pool(pools, request.seat, purpose);
  } else if (open.id == owed_step && purpose.pool.empty() && !now.state().pools.empty()) {
    refuse("bad-pool", "an earned chit is drawn from a pool",
           prose("Name it with {}.", Act::with_pool));
  } else if (purpose.draws_from_hand()) {
    if (now.is_sealed() || open.id == owed_step || open.id == forfeit_step) {
      refuse(
          "bad-pool",
          "no chit is drawn from a hand in a simultaneous phase, or as one that is owed or lost");
    }
    check_whole_hand(pool_named(now.state().pools, purpose.pool), purpose.from);
  } else if (!purpose.pool.empty()) {
    if (const int size = pool_named(now.state().pools, purpose.pool).size(); purpose.count > size) {
      refuse("bad-pool", fmt::format("cannot draw {} from the pool {}, which has {}", purpose.count,
                                     purpose.pool, size));
    }
  }
  return open.title;
}

std::string admit_throw(const Situation& now, const Request& request) {
  const Member& member = now.state().member(request.seat);
  if (request.body.reveal) {
    check_reveal(member, *request.body.reveal);
  }
  if (std::ssize(member.unbound) >= limits::throws_per_phase) {
    refuse("too-many", "this player has had all the rolls and draws that one phase allows");
  }
  if (request.kind == Kind::ask && now.is_sealed()) {
    refuse("bad-step", "standing orders are not asked in a simultaneous phase");
  }
  return request.body.purpose ? enter(now, now.state().phase.ledger, request, *request.body.purpose)
                              : "";
}

void check_playing(const Situation& now) {
  if (now.state().status == Status::finished) {
    refuse("finished", "the game is over");
  }
  if (now.state().status == Status::awaiting) {
    refuse("not-started", "the game has not started: " + now.who_is_due());
  }
}

void check_sit_out(const Situation& now, Seat seat, const SitOut& wish) {
  check_semantics_2(now, "sitting phases out");
  const Ruleset& ruleset = *now.table().ruleset;
  if (wish.phases.size() > ruleset.phases.size() ||
      (wish.turn != 0 && wish.turn != now.position().turn)) {
    refuse("malformed", "a player sits out some of the phases, in this turn or in all");
  }
  for (const std::string& id : wish.phases) {
    if (!can_be_sat_out(ruleset.phase(id))) {
      refuse("no-phase", ruleset.phase(id).title() + " is not one that each player owes");
    }
  }
  if (!wish.phases.empty() && now.audience(seat, Audience::side).size() == 1) {
    refuse("no-teammate", now.state().member(seat).name + " has no teammate to leave a phase to");
  }
}

/// These can be made whoever is due.
void admit_provision(const Situation& now, const Request& request) {
  check_playing(now);
  check_shape(now, request);
  check_seen(now.state(), request);
  const auto& lodgings = now.state().phase.lodgings;
  if (const auto count = lodgings.find(request.seat.text());
      count != lodgings.end() && count->second >= limits::orders_per_phase) {
    refuse("too-many", fmt::format("a player can lodge orders at most {} times in one phase",
                                   limits::orders_per_phase));
  }
  if (const auto& wish = request.body.sits_out) {
    check_sit_out(now, request.seat, *wish);
  }
}

void check_disclosures(const Situation& now, const Decision& decision) {
  expect_member("discloses",
                !decision.discloses.empty() && (now.phase().bare || !now.has_semantics(2)), false);
  if (decision.discloses.size() > limits::listed_disclosures) {
    refuse("too-many",
           fmt::format("a `done` lists at most {} disclosures", limits::listed_disclosures));
  }
}

void admit_take(const Situation& now, const Request& request) {
  if (request.body.freezes ? !now.is_fluid_for(request.seat)
                           : contains(now.state().phase.begun, request.seat)) {
    refuse("baton", now.state().member(request.seat).name + " has already taken the move");
  }
}

/// What a sealed draw is from is covered, so every draw waits.
void check_pools_free(const State& state, const Request& request) {
  const auto& drawing = state.phase.drawing;
  if (drawing && drawing != request.seat &&
      (request.kind == Kind::draw || request.kind == Kind::pool || request.body.freezes)) {
    refuse(pools_frozen, state.member(*drawing).name + " is in the middle of a draw from a pool",
           "Try again in a moment. If it lasts, they must finish that draw.");
  }
}

void check_pass(const Situation& now, const Request& request) {
  const Seat next = *request.body.pass_to;
  if (now.phase().owed.value().each || now.phase().bare) {
    refuse("bad-pass", now.phase().label() + " cannot be passed on",
           prose("{} is for a phase in which one player speaks for the side.", Act::with_pass_to));
  }
  if (next == request.seat || !contains(now.position().owed, next)) {
    refuse("bad-pass", now.state().member(next).name + " is not a teammate who could take over");
  }
  Decision decision = request.body.decision.value();
  check_disclosures(now, decision);
  decision.discloses.clear();
  if (encode(decision) != "{}" || request.body.for_side) {
    refuse("bad-pass", "the player who closes the phase makes its choices",
           prose("With {}, leave out {}, {} and {}.", Act::with_pass_to, Act::with_choose,
                 Act::with_stated, Act::with_for_side));
  }
}

void admit_done(const Situation& now, const Request& request) {
  const Body& body = request.body;
  check_all_answered(now);
  if (body.pass_to) {
    check_pass(now, request);
  } else if (body.decision) {
    check_finish(now, request.seat, *body.decision);
  }
  if (!body.for_side) {
    return;
  }
  if (now.phase().auction) {
    refuse("bad-choice", "each player bids for themselves",
           prose("Leave out {}.", Act::with_for_side));
  }
  if (body.decision && interrupts(now.phase(), body.decision->picks)) {
    refuse("bad-choice", "this choice leaves the phase unfinished",
           prose("Leave out {}.", Act::with_for_side));
  }
  for (const Seat other : now.state().phase.begun) {
    if (other != request.seat && now.table().side_of(other) == now.table().side_of(request.seat)) {
      refuse("baton", now.state().member(other).name + " has begun this phase, and must finish it",
             prose("Leave out {}.", Act::with_for_side));
    }
  }
}

void check_phase(const Situation& now, const Request& request) {
  check_due(now, request.seat);
  if (request.phase != now.state().phase.id) {
    refuse("phase-over", "that phase is over: " + now.who_is_due());
  }
}

}  // namespace

const PublicKey& signer_of(const State& state, const Request& request) {
  if (takes_seat(request.kind)) {
    expect_member("enrolment", request.body.enrolment.has_value(), true);
    return request.body.enrolment->keys.signing;
  }
  const Member& member = state.member(request.seat);
  if (!member.keys) {
    refuse("no-seat", member.name + " has not joined");
  }
  return member.keys->signing;
}

void check_semantics_2(const Situation& now, std::string_view what) {
  if (!now.has_semantics(2)) {
    refuse("old-semantics",
           fmt::format("this game has the rules of release 0.1.0, which lack {}", what));
  }
}

void check_due(const Situation& now, Seat seat) {
  check_playing(now);
  if (contains(now.due(), seat)) {
    return;
  }
  check_role(now.state(), seat, Kind::take);
  if (now.state().is_paused()) {
    refuse("paused", now.who_is_due(), prose("{} shows how it can go on.", Act::status));
  }
  const std::string& name = now.state().member(seat).name;
  if (now.baton() && contains(now.position().owed, seat)) {
    refuse("baton", fmt::format("{} has taken the move in {}, so {} must wait",
                                now.state().member(*now.baton()).name, now.phase().label(), name));
  }
  refuse("not-due", fmt::format("it is not {}'s move: {}", name, now.who_is_due()));
}

Ledger ledger_of(const Situation& now, Seat seat, const Openings& openings) {
  Ledger ledger = now.state().phase.ledger;
  for (const Sealed& sealed : now.state().phase.sealed) {
    if (sealed.seat == seat && uses_dice(sealed.kind)) {
      enter_throw(now.table(), now.position(), ledger, seat, sealed.kind,
                  openings.open<Purpose>(sealed.cover), sealed.serial);
    }
  }
  return ledger;
}

Purpose purpose_of(const Request& request, const Openings& openings) {
  const Body& body = request.body;
  expect_member("purpose", body.purpose.has_value(), !body.cover);
  return body.cover ? openings.open<Purpose>(*body.cover) : *body.purpose;
}

void check_finish(const Situation& now, Seat seat, const Decision& decision) {
  const std::vector<OpenStep> owed =
      rolls_owed(now.table(), now.position(), now.state().phase.ledger);
  if (!owed.empty()) {
    refuse("roll-owed",
           fmt::format("phase {} needs its roll first: step {} {}", now.phase().label(),
                       owed.front().id, owed.front().title),
           prose("{} shows what to type.", Act::status));
  }
  check_decision(now.table(), now.position(), seat, decision.picks, decision.stated);
  check_eliminations(now.table(), now.position(), decision.eliminates);
  check_disclosures(now, decision);
  expect_member("key", decision.key.has_value(), now.is_sealed());
  expect_member("note", !decision.note.empty() && !now.phase().bare, false);
  if (decision.note.size() > limits::note_bytes || printable(decision.note) != decision.note) {
    refuse("bad-text", fmt::format("a note is plain text of at most {} bytes", limits::note_bytes));
  }
}

Admitted admit(const Situation& now, const Request& request) {
  const State& state = now.state();
  if (request.game != now.terms().id()) {
    refuse("wrong-game", "the request is for another game");
  }
  if (takes_seat(request.kind)) {
    if (state.status == Status::finished) {
      check_playing(now);
    }
    check_shape(now, request);
    admit_enrolment(now, request);
    check_seen(state, request);
    return {now, request};
  }
  check_role(state, request.seat, request.kind);
  if (const Member& member = state.member(request.seat); member.arriving) {
    refuse("no-seat", member.name + " has yet to join", prose("Run {}.", Act::fetch));
  }
  if (is_change(request.kind) || request.kind == Kind::answer) {
    check_playing(now);
    check_shape(now, request);
    check_seen(state, request);
    request.kind == Kind::answer ? admit_live_answer(now, request) : admit_change(now, request);
    return {now, request};
  }
  if (request.kind == Kind::start) {
    check_shape(now, request);
    check_seen(state, request);
    static_cast<void>(started_early(now, request.seat));
    return {now, request};
  }
  if (is_provision(request.kind)) {
    admit_provision(now, request);
    return {now, request};
  }
  check_phase(now, request);
  check_shape(now, request);
  check_seen(state, request);
  if (request.body.log != state.log_for(request.seat)) {
    refuse("stale", "the request was made before earlier moves entered the log");
  }
  check_pools_free(state, request);
  if (request.kind == Kind::done) {
    admit_done(now, request);
  } else if (is_throw(request.kind)) {
    return {now, request, admit_throw(now, request)};
  } else {
    admit_take(now, request);
  }
  return {now, request};
}

Admitted admit(const Situation& now, const Request& request, const Openings& openings) {
  Admitted admitted = admit(now, request);
  if (!request.body.cover && now.state().phase.sealed.empty()) {
    return admitted;
  }
  if (is_throw(request.kind)) {
    return {
        now, request,
        enter(now, ledger_of(now, request.seat, openings), request, purpose_of(request, openings))};
  }
  if (request.kind == Kind::orders) {
    const auto orders = openings.open<Orders>(request.body.cover.value());
    check_orders(now.terms().charter().ruleset, orders);
    for (const auto& [step, rules] : orders.rules) {
      check_live_allowed(now, std::ranges::any_of(rules, &Rule::live));
    }
  } else if (request.body.cover) {
    check_finish(now, request.seat, openings.open<Decision>(*request.body.cover));
  }
  return admitted;
}

}  // namespace mwif
