#include "common/journal/state.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/journal/consent.h"

namespace mwif {

namespace {

std::string who_is_lacking(const Situation& now) {
  const Seats open = now.open_seats();
  Seats invited = now.due();
  std::erase_if(invited, [&](Seat seat) { return contains(open, seat); });
  Strings parts;
  if (!invited.empty()) {
    parts.push_back(fmt::format("{} {} yet to join", in_words(now.table().names_of(invited)),
                                invited.size() == 1 ? "has" : "have"));
  }
  if (!open.empty()) {
    parts.push_back(counted(open.size(), "seat is", "seats are") + " open");
  }
  return join(parts, ", and ");
}

}  // namespace

MWIF_CODEC(template, Reopening);

void PhaseState::let_go(Seat seat) {
  std::erase(begun, seat);
  drawing = drawing == seat ? std::nullopt : drawing;
}

const OpenQuestion* PhaseState::question(Serial serial) const {
  const auto found = std::ranges::find(questions, serial, &OpenQuestion::serial);
  return found == questions.end() ? nullptr : &*found;
}

State State::initial(const Terms& terms) {
  State state;
  state.log_head = terms.id().digest;
  for (const SeatTerms& seat : terms.charter().seats) {
    state.roster.push_back({.name = seat.name, .email = seat.email, .powers = seat.powers});
  }
  state.position = start_position(Situation(terms, state).table());
  if (state.position.over) {
    refuse("bad-charter", "the game would end before anyone had played");
  }
  return state;
}

State State::from_bytes(std::string_view bytes) { return decode<State>(bytes); }

std::string State::bytes() const { return encode(*this); }

const Member& State::member(Seat seat) const {
  if (seat.index() >= roster.size()) {
    refuse("no-seat", "this game has no seat " + seat.text());
  }
  return roster[seat.index()];
}

const Member& State::member_or_nobody(Seat seat) const {
  static const Member nobody;
  return seat.index() < roster.size() ? roster[seat.index()] : nobody;
}

Role State::role_of(Seat seat) const {
  if (const Member& holder = member_or_nobody(seat); holder.removed != 0 || holder.is_spectator()) {
    return holder.removed != 0 ? Role::removed : Role::spectator;
  }
  return contains(position.eliminated, seat) ? Role::eliminated : Role::active;
}

Seats State::present() const {
  Seats seats;
  for (std::size_t index = 0; index < roster.size(); ++index) {
    if (roster[index].removed == 0) {
      seats.emplace_back(index);
    }
  }
  return seats;
}

Seats State::spectators() const {
  Seats seats = present();
  std::erase_if(seats, [&](Seat seat) { return !member(seat).is_spectator(); });
  return seats;
}

const OpenDispute* State::dispute_of(Seat seat) const {
  const auto found = std::ranges::find(disputes, seat, &OpenDispute::seat);
  return found == disputes.end() ? nullptr : &*found;
}

void State::end_phase() {
  for (Member& each : roster) {
    each.orders = each.next_orders ? std::exchange(each.next_orders, {}) : each.orders;
    each.unbound.clear();
    each.based_on.reset();
  }
  phase = {};
}

Situation::Situation(const Terms& terms, const State& state)
    : terms_(&terms),
      state_(&state),
      table_{&*terms.charter().ruleset, &terms.charter().setup, {}, {}} {
  for (const Member& member : state.roster) {
    if (member.is_spectator()) {
      break;
    }
    if (member.removed != 0) {
      table_.removed.emplace_back(table_.names.size());
    }
    if (member.sits_out) {
      table_.sitting_out[Seat(table_.names.size())] = *member.sits_out;
    }
    table_.names.push_back(member.name);
    table_.powers.push_back(member.powers);
  }
}

const Phase& Situation::phase() const { return table_.ruleset->phase(position().phase); }

// Where time cannot go back, one slip of the clock dates every later event.
Time Situation::next_time(Time stamped) const {
  return has_semantics(2) ? stamped : std::max(stamped, state_->time);
}

bool Situation::is_sealed() const { return kind_of(table_, position()) == PhaseKind::simultaneous; }

std::optional<Seat> Situation::baton() const {
  const Seats& begun = state_->phase.begun;
  return begun.empty() || is_sealed() ? std::nullopt : std::optional(begun.front());
}

Seats Situation::due() const {
  if (state_->status == Status::awaiting) {
    Seats empty = table_.seats();
    std::erase_if(empty, [&](Seat seat) { return state_->member(seat).keys.has_value(); });
    return empty;
  }
  if (state_->is_paused()) {
    return {};
  }
  const auto holder = baton();
  return holder ? Seats{*holder} : eligible(table_, position());
}

Seats Situation::waited_for() const {
  if (const auto& open = state_->proposal) {
    return awaited(*this, open->proposal, open->consents);
  }
  if (state_->is_paused()) {
    return awaited(*this, {}, {});
  }
  Seats owing;
  for (const OpenQuestion& open : state_->phase.questions) {
    if (const Seat owner = answerers(open.asked).at(0); !contains(owing, owner)) {
      owing.push_back(owner);
    }
  }
  return owing.empty() ? due() : owing;
}

Seats Situation::answerers(const Answer& asked) const {
  Seats team = table_.team(table_.side_of(asked.seat));
  std::erase_if(team, [&](Seat seat) { return state_->role_of(seat) != Role::active; });
  std::ranges::sort(team, {}, [&](Seat seat) { return std::pair(seat != asked.seat, seat); });
  return team;
}

Seats Situation::open_seats() const {
  Seats seats = state_->status == Status::awaiting ? due() : Seats();
  std::erase_if(seats, [&](Seat seat) { return !terms_->charter().seats[seat.index()].open; });
  return seats;
}

int Situation::room_to_watch() const {
  return state_->status != Status::playing
             ? 0
             : std::min(
                   terms_->charter().spectators - static_cast<int>(state_->spectators().size()),
                   static_cast<int>(limits::roster - state_->roster.size()));
}

std::optional<Seats> Situation::survivors() const {
  if (state_->status != Status::finished || !is_decided(table_, position())) {
    return std::nullopt;
  }
  return awaited(*this, {}, {});
}

bool Situation::is_contested(Seat seat) const {
  return !contains(state_->phase.begun, seat) && std::ranges::any_of(due(), [&](Seat other) {
    return other != seat && (!is_sealed() || table_.side_of(other) == table_.side_of(seat));
  });
}

bool Situation::is_aside(Seat seat, Kind kind, const Purpose& purpose) const {
  return kind == Kind::draw && purpose.step == owed_step && has_semantics(2) && !is_sealed() &&
         !phase().bare && is_contested(seat);
}

bool Situation::is_fluid_for(Seat seat) const {
  return is_sealed() ? state_->phase.drawing != seat : !state_->phase.touched;
}

Seats Situation::audience(Seat seat, Audience who) const {
  Seats seats = who == Audience::me ? Seats{seat} : table_.team(table_.side_of(seat));
  std::erase_if(seats,
                [&](Seat other) { return other != seat && contains(table_.removed, other); });
  return seats;
}

Standing Situation::standing() const {
  return {state_->status,  position().turn,    position().impulse,
          phase().label(), position().phasing, due()};
}

std::string Situation::moment() const {
  return moment_name(table_, position().turn, position().impulse);
}

std::string Situation::who_is_due() const {
  const Strings names = table_.names_of(waited_for());
  if (const auto left = survivors()) {
    return "the game is over, " +
           (left->empty() ? "with nobody left" : "won by " + in_words(table_.names_of(*left)));
  }
  if (state_->status == Status::finished) {
    return "the game is over" +
           (state_->conceded.empty() ? "" : ", conceded by the " + state_->conceded);
  }
  if (const auto& open = state_->proposal) {
    return fmt::format("the game is paused until {} {} proposal #{}", in_words(names),
                       names.size() == 1 ? "answers" : "answer", open->serial);
  }
  if (state_->is_paused()) {
    const OpenDispute& first = state_->disputes.front();
    return fmt::format("the game is paused by {}'s dispute #{}", state_->member(first.seat).name,
                       first.serial);
  }
  if (state_->status == Status::awaiting) {
    return who_is_lacking(*this);
  }
  if (const auto& questions = state_->phase.questions; !questions.empty()) {
    return fmt::format("{} {} {} an answer in {}", in_words(names),
                       names.size() == 1 ? "owes" : "owe",
                       state_->member(questions.front().asker).name, phase().title());
  }
  const bool each = phase().owed.value().each;
  return fmt::format("{} {} due for {}", in_words(names, each ? "and" : "or"),
                     each && names.size() > 1 ? "are" : "is", phase().title());
}

Digest extend_log(const Digest& head, const Digest& hash) {
  return sha256(Bytes("mwif-pbem/1 log").append(head.bytes()).append(hash.bytes()));
}

std::string roster_fingerprint(const Terms& terms, const State& state) {
  Json roster = Json::array();
  roster.push(terms.id().text());
  for (const Member& member : state.roster) {
    if (!member.is_spectator()) {
      roster.push(to_json(member.keys));
    }
  }
  const std::string hex = sha256(roster.text()).text();
  Strings groups;
  for (std::size_t at = 0; at < Digest::size; at += 4) {
    groups.push_back(hex.substr(at, 4));
  }
  return join(groups, " ");
}

}  // namespace mwif
