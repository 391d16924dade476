#include "common/journal/seating.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/limits.h"

namespace mwif {
namespace {

void check_enrolment_shape(const Enrolment& enrolment, bool invited, bool stranger) {
  if (enrolment.claim.has_value() != invited || enrolment.name.empty() == stranger ||
      enrolment.email.empty() == stranger) {
    refuse(
        "malformed",
        "an invited player has a claim, a stranger a name and an address, and nobody else either");
  }
}

void check_key_is_new(const State& state, const Enrolment& enrolment) {
  for (const Member& other : state.roster) {
    if (other.keys && other.keys->signing == enrolment.keys.signing) {
      if (other.removed != 0) {
        refuse("removed",
               "this identity has left the game or was removed from it, and that is final");
      }
      refuse("wrong-key", "this identity already holds " + other.name + "'s seat",
             prose("Each player needs an identity of their own. On a shared computer, use {}.",
                   Act::with_home));
    }
  }
}

void check_stranger(const State& state, Seat seat, const Enrolment& enrolment) {
  check_enrolment_shape(enrolment, false, true);
  check_player_name(enrolment.name);
  check_email_address(enrolment.email);
  check_key_is_new(state, enrolment);
  // A name that is typed for a player must not lead to this stranger.
  if (const std::string name = fold(enrolment.name);
      (name.starts_with('p') && is_digits(name.substr(1))) ||
      std::ranges::any_of(state.roster, [&](const Member& other) {
        return std::ranges::count(other.powers, name, fold) > 0;
      })) {
    refuse("name-taken", enrolment.name + " is the name of a seat or a power",
           prose("Give another name with {}.", Act::with_name));
  }
  for (const Member& other : state.roster) {
    if (&other != &state.member_or_nobody(seat) && fold(other.name) == fold(enrolment.name)) {
      refuse("name-taken", "the game already has someone named " + other.name,
             prose("Give another name with {}.", Act::with_name));
    }
  }
}

void admit_spectator(const Situation& now, const Request& request) {
  const State& state = now.state();
  if (now.terms().charter().spectators == 0) {
    refuse("no-room", "this game takes no spectators");
  }
  if (state.status == Status::awaiting) {
    refuse("not-started", "a game can be watched once it has started, and " + now.who_is_due());
  }
  check_stranger(state, request.seat, request.body.enrolment.value());
  if (now.room_to_watch() <= 0) {
    refuse("no-room", "this game has all the spectators that it takes");
  }
  if (request.seat.index() != state.roster.size()) {
    refuse("seat-taken", "another spectator got in first", "Try again.");
  }
}

void admit_invited(const Situation& now, const Request& request, const SeatTerms& seat) {
  const Enrolment& enrolment = request.body.enrolment.value();
  const bool founding = request.kind == Kind::register_game;
  if (seat.key && *seat.key != enrolment.keys.signing) {
    refuse("wrong-key",
           fmt::format("{}'s seat is reserved for key {}, not {}", seat.name,
                       seat.key->fingerprint(), enrolment.keys.signing.fingerprint()),
           "Join with the identity whose key the founder was given.");
  }
  check_enrolment_shape(enrolment, !founding, false);
  const SeatClaim claim{{}, request.game, request.seat, enrolment.keys};
  if (!founding && !Signed<SeatClaim>{claim, *enrolment.claim}.is_by(*seat.seat_key)) {
    refuse("no-invitation", "the request is not vouched for by " + seat.name + "'s invitation");
  }
  check_key_is_new(now.state(), enrolment);
}

}  // namespace

void admit_enrolment(const Situation& now, const Request& request) {
  if (request.kind == Kind::watch) {
    admit_spectator(now, request);
    return;
  }
  const State& state = now.state();
  if (!contains(now.table().seats(), request.seat)) {
    refuse("no-seat", "this game has no seat " + request.seat.text());
  }
  const Member& member = state.member(request.seat);
  const SeatTerms& seat = now.terms().charter().seats[request.seat.index()];
  const Enrolment& enrolment = request.body.enrolment.value();
  if (member.arriving && member.removed == 0 && member.keys == enrolment.keys &&
      request.kind == Kind::join) {
    check_enrolment_shape(enrolment, false, false);
    return;
  }
  if (member.keys) {
    refuse(
        "seat-taken",
        fmt::format("{}'s seat is already taken, by key {}", member.name,
                    member.keys->signing.fingerprint()),
        seat.open
            ? "Try again for another open seat."
            : "If that was not you, someone else has used your invitation. Tell the other players, "
              "and start a new game.");
  }
  const bool founding = request.kind == Kind::register_game;
  if (founding != (state.serial() == 0) ||
      founding != (request.seat == now.terms().charter().founder)) {
    refuse("malformed", "the founder registers the game, and then the others join");
  }
  if (seat.open) {
    check_stranger(state, request.seat, enrolment);
  } else {
    admit_invited(now, request, seat);
  }
}

// Only the last seats can be dropped, since the others' numbers are in signed events.
State started_early(const Situation& now, Seat seat) {
  const Charter& charter = now.terms().charter();
  if (now.state().status != Status::awaiting) {
    refuse("started", "the game has already started");
  }
  if (seat != charter.founder) {
    refuse("not-founder", "only the founder, " + now.state().member(charter.founder).name +
                              ", can start the game early");
  }
  const Seats empty = now.due();
  if (empty != now.open_seats() || !charter.setup.lots.empty()) {
    refuse("not-started", "the game cannot start yet: " + now.who_is_due());
  }
  State state = now.state();
  if (empty.front().index() + empty.size() != state.roster.size()) {
    refuse("not-started",
           fmt::format("the game cannot start while {} is empty and a later seat is taken",
                       empty.front().text()));
  }
  state.roster.resize(empty.front().index());
  const Table table = Situation(now.terms(), state).table();
  state.position = start_position(table);
  if (state.roster.size() < limits::min_players || state.position.over) {
    refuse("not-started", "the game cannot start before you have an opponent",
           prose("{} shows who has joined.", Act::fetch));
  }
  state.status = Status::playing;
  return state;
}

void check_role(const State& state, Seat seat, Kind kind) {
  const std::string& name = state.member(seat).name;
  const Role role = state.role_of(seat);
  if (role == Role::removed) {
    refuse("removed", name + " is no longer in the game");
  }
  if (role == Role::spectator && kind != Kind::leave) {
    refuse("spectator", name + " only watches this game");
  }
  if (role == Role::eliminated && !is_change(kind)) {
    refuse("eliminated", name + " has been eliminated, and now watches");
  }
  if (role == Role::active && kind == Kind::leave) {
    refuse("still-playing", name + " is still playing, and the game would wait",
           prose("{} with your own name asks the others to play on without you.",
                 Act::propose_removal));
  }
}

}  // namespace mwif
