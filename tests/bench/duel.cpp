#include "tests/bench/duel.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "common/journal/apply.h"
#include "common/journal/dice.h"
#include "common/platform/system.h"
#include "common/rules/auction.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/settings/game_ini.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

constexpr const char* land_combat = "11.7.9.2";

Stated least_stated(const std::vector<Number>& numbers, bool ending_turn) {
  const int needs = ending_turn ? 10 : 0;
  Stated stated;
  for (const Number& number : numbers) {
    if (!number.optional) {
      stated[number.name] = std::to_string(number.name == "needs" ? needs : number.samples.front());
    }
  }
  return stated;
}

}  // namespace

Charter duel_pattern(const std::string& url, const PublicKey& server, int turns) {
  const TempFolder folder;

  const GamePlan plan = read_game_ini(
      folder.file("game.ini",
                  game_ini(url, cast_of(2),
                           fmt::format("setup = none\nturns = {}\nremind_days = 7", turns))),
      {});
  return plan.charter(Seat(0), server);
}

Duel::Duel(Charter pattern, std::vector<Identity> players)
    : players_(std::move(players)), ticket_(random_secret()) {
  pattern.nonce = random_secret();
  pattern.seats.at(0).key = players_.at(0).keys().signing;
  pattern.seats.at(1).seat_key = ticket_.public_key();
  terms_ = std::make_shared<const Terms>(sign(std::move(pattern), players_.at(0).signing()));
  settled_ = state_ = State::initial(*terms_);
}

Digest Duel::value_for(std::int64_t number) const {
  return dice_value(player().secret(), terms_->id(), due_, number);
}

const Event& Duel::send(Kind kind, Body body, wire::Submission submission) {
  Request request{.game = terms_->id(),
                  .seat = due_,
                  .kind = kind,
                  .seen = state_.head,
                  .body = std::move(body)};
  if (!takes_seat(kind)) {
    request.phase = state_.phase.id;
    request.body.log = state_.log_head;
  }
  if (submission.lodged) {
    request.body.lodged = sha256(submission.lodged->bytes);
  }
  const Bytes asked = encode(request);
  sent_ = sha256(asked);
  submission.request = {std::move(request), {player().signing().sign(Request::name_space, asked)}};
  const wire::Reply reply = line_.value().post(wire::events_route, encode(submission));
  if (reply.status != wire::ok) {
    throw std::runtime_error("the server says " + reply.body);
  }
  wire::Record record = std::move(decode<wire::Page>(reply.body).records.at(0));
  record.lodged = std::move(submission.lodged);
  state_.head = record.event.mark();
  return unsettled_.emplace_back(Played{std::move(record), {}}).record.event;
}

void Duel::settle() {
  if (follower_) {
    settled_ = follower_(unsettled_);
  } else {
    for (const Played& played : unsettled_) {
      settled_ = apply(*terms_, settled_,
                       CheckedEvent::check(played.record.event, terms_->charter().server.key))
                     .state;
    }
  }
  unsettled_.clear();
  state_ = settled_;
  const Situation now(*terms_, state_);
  due_ = now.due().at(0);
  bare_ = now.phase().bare;
  if (state_.member(due_).unbound.empty()) {
    packet_ = draft::blank(player(), terms_->id(), due_, state_.phase.id, state_.log_head);
    chain_ = packet_.chain();
  }
}

void Duel::take_seats() {
  for (const Kind kind : {Kind::register_game, Kind::join}) {
    Enrolment enrolment{player().keys(), commitment(value_for(1)), {}};
    wire::Submission submission;
    if (kind == Kind::join) {
      enrolment.claim = sign(SeatClaim{{}, terms_->id(), due_, enrolment.keys}, ticket_).signature;
    } else {
      submission.charter = terms_->signed_charter();
    }
    send(kind, {.enrolment = enrolment}, std::move(submission));
    settle();
  }
}

Lodgement Duel::lodge(Items items) const {
  Blob lodged = draft::lodge(player(), items);
  return {std::move(items), std::move(lodged)};
}

const Event& Duel::roll(Purpose purpose, const Lodgement& before) {
  wire::Submission submission;
  if (!bare_) {
    for (const Item& item : before.items) {
      chain_ = chain_step(chain_, packet_.items.emplace_back(item));
    }
    purpose.chain = chain_;
    submission.lodged = before.lodged;
  }
  Member& member = state_.roster.at(due_.index());
  const std::int64_t number = ++member.throws;
  const Digest value = value_for(number);
  const Event& event =
      send(Kind::roll,
           {.reveal = Reveal{number, commitment(value), value, commitment(value_for(number + 1))},
            .purpose = std::move(purpose)},
           std::move(submission));
  promised_ = std::exchange(member.server_hash, event.outcome().next.value());
  // That checks the dice against the two values.
  chain_ = chain_step(chain_, packet_.items.emplace_back(item_of(throw_of(event, {}))));
  return event;
}

const Event& Duel::attack(std::string hex, const Lodgement& before) {
  return roll({.step = land_combat, .subject = std::move(hex), .round = 1, .dice = Dice{1, 10}},
              before);
}

void Duel::check_last_roll() const {
  const Event& event = unsettled_.back().record.event;
  const Receipt& receipt = event.receipt.document;
  if (!event.receipt.is_by(terms_->charter().server.key) || receipt.request != sent_ ||
      receipt.previous != event.request.document.seen.value().receipt ||
      receipt.outcome.hash != promised_) {
    throw std::runtime_error("a false receipt: " + encode(event));
  }
}

void Duel::finish(const Lodgement& last) {
  const Situation now(*terms_, state_);
  const Phase& phase = now.phase();
  Decision decision{.stated = least_stated(numbers_of(now.table(), phase), false)};
  if (phase.choose != Choosing::optional) {
    decision.picks = {
        {{}, phase.choose == Choosing::by_player ? "land" : phase.choices.front().name}};
  }
  Body body;
  wire::Submission submission;
  Bytes packet;
  if (!bare_) {
    packet_.items.insert(packet_.items.end(), last.items.begin(), last.items.end());
    packet = encode(packet_);
    body.packet = sha256(packet);
    submission.lodged = last.lodged;
  }
  if (now.is_sealed()) {
    decision.key = age::Identity(random_secret());
    submission.opening = Opening::of(to_json(decision));
    body.cover = submission.opening->cover();
  } else {
    body.decision = std::move(decision);
  }
  send(Kind::done, std::move(body), std::move(submission));
  unsettled_.back().packet = std::move(packet);
  settle();
}

void Duel::step(bool ending_turn) {
  const Situation now(*terms_, state_);
  const std::vector<OpenStep> owed = rolls_owed(now.table(), now.position(), state_.phase.ledger);
  if (owed.empty()) {
    finish(lodge({}));
    return;
  }
  const Step& step = *owed.front().step;
  roll({.step = step.id,
        .round = 1,
        .dice = step.dice,
        .stated = least_stated(step.numbers, ending_turn)},
       lodge({}));
  settle();
}

void Duel::reach_impulse(bool ending_turn) {
  while (state_.position.phase != "W1") {
    step(ending_turn);
  }
}

void Duel::reach_land_action() {
  while (state_.position.phase != "L1") {
    step(false);
  }
}

}  // namespace mwif::test
