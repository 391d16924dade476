#include "tests/fuzz/bench.h"

#include <fmt/core.h>

#include "common/journal/admit.h"
#include "common/journal/consult.h"
#include "common/journal/dice.h"
#include "common/rules/auction.h"
#include "mwif_pbem/rulebook/own_codes.h"
#include "mwif_pbem/rulebook/rulebook.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

constexpr std::string_view small_rules = R"(
name: Small
sides: [{name: Axis, powers: [Germany, Italy]}, {name: Allies, powers: [USSR]}]
calendar: [Spring, Autumn]
facts: [{name: odds, number: true}, {name: most, number: true}, {name: count, number: true}, {name: table, usual: [blitz]}]
steps:
  - {id: 1, name: Weather, dice: 1d10, once: true}
  - {id: 2, name: War, dice: 1d10, earns: USSR, when: {option: 1}}
  - {id: 3, name: Fight, dice: 2d6, combat: true, includes: X, facts: [odds], asks: [3.1], rounds: true}
  - {id: 3.1, name: Table, question: {asks: Which, kind: choice, choices: [blitz, assault], gives: table, facts: [odds],
     defaults: [{when: [{fact: odds, at_least: "3:1"}], unless: [{fact: hex, is: [H1]}], answer: [assault]}]}}
  - {id: 3.2, name: Losses, question: {asks: Who, kind: pick, options: units, defaults: [{by: [lowest cost], spare: [U1]}]}}
  - {id: 3.3, name: Points, question: {asks: How many, kind: amount}}
  - {id: X, name: Air}
  - {id: X.1, name: Escorts, when: {first_side: true}, question: {asks: Who, kind: some, options: planes}}
  - {id: 4, name: Build, dice: 1d6, draws: true}
  - {id: 5, name: End, dice: 1d10, once: true, numbers: [{name: needs, max: 10, samples: [10]}]}
  - {id: 6, name: Initiative, dice: 2d10, once: true, contest: true, reroll: 6.1, deferral: 6.2,
     numbers: [{name: a, max: 5, samples: [0]}, {name: b, max: 5, samples: [1]}, {name: reroll, max: 1, samples: [1], optional: true}]}
  - {id: 6.1, name: Reroll, question: {asks: Again, kind: choice, choices: [no, yes]}}
  - {id: 6.2, name: Deferral, question: {asks: When, kind: choice, choices: [first, second]}}
phases:
  - {id: B, name: Bids, kind: simultaneous, owed: each all, when: {bidding: true}, auction: true, then: [{go: S}]}
  - {id: S, name: Set-up, owed: each setup 1, then: [{advance: first-impulse, go: W}]}
  - {id: W, name: Weather, owed: one phasing, steps: [1, 2], rolls: [1], choose: by-player,
     choices: [{name: land}, {name: both, means: [land]}], then: [{go: L}]}
  - {id: L, name: Land, owed: each chose land, steps: [3], except: [3.9], choices: [{name: stay}, {name: halt, interrupts: true}],
     numbers: [{name: areas, max: 9, samples: [1]}], then: [{when: {chose: halt}, go: L}, {when: {counter: areas}, add: {areas: -1}, go: P}, {go: P}]}
  - {id: P, name: Production, kind: simultaneous, owed: each all, steps: [4], then: [{set: {areas: 0}, go: T}]}
  - {id: T, name: Test, owed: one last, bare: true, steps: [5], rolls: [5],
     then: [{when: {at_most: needs}, advance: end-impulses, go: V}, {advance: next-impulse, go: W}]}
  - {id: V, name: Victory, kind: announcement, owed: one trailing, bare: true, announce: "{turn} ends.",
     choices: [{name: peace, about: there is peace}], then: [{when: {last_turn: true}, advance: end}, {advance: next-turn, go: I}]}
  - {id: I, name: Initiative, owed: one initiative, bare: true, steps: [6], rolls: [6], then: [{when: {reroll: true}, go: I}, {go: A}]}
  - {id: A, name: News, kind: announcement, announce: "{first} and {initiative}, {impulse}", then: [{advance: first-impulse, go: P}]}
)";

struct WifGame {
  Catalog catalog = Catalog::from(world_in_flames().catalog);
  Setup setup{};
  Units units{};
  Vocabulary words{
      &catalog,
      {&world_in_flames().ruleset, &setup, {"Anna", "Boris"}, {{"Germany", "Italy"}, {"USSR"}}},
      &units.names};

  WifGame() {
    setup.start = (1939 * 6) + 4;
    setup.turns = 36;
    add_own_codes(Yaml::parse(example("codes.yaml"), "codes.yaml"), *words.table.ruleset, catalog);
    for (const auto& [name, code] : catalog.codes) {
      setup.options.push_back(code.option);
    }
    Strings notices;
    units = Units::parse(read_units_file(words, example("units.csv"), "units.csv", notices));
  }
};

const WifGame& wif_game() {
  static const WifGame game;
  return game;
}

const age::Identity& reader() {
  static const age::Identity identity(sha256("reader"));
  return identity;
}

const SigningKey& ticket_key() {
  static const SigningKey key(ticket_secret());
  return key;
}

Digest value_of(std::string_view party, const Request& request, std::int64_t number) {
  return dice_value(sha256(party), request.game, request.seat, number);
}

Stated samples_of(const std::vector<Number>& numbers) {
  Stated stated;
  for (const Number& number : numbers) {
    stated[number.name] = std::to_string(number.samples.back());
  }
  return stated;
}

/// Writes one seat's moves in the form that the phase wants.
class MoveWriter {
 public:
  MoveWriter(const Situation& now, Seat seat) : now_(&now), seat_(seat) {}

  std::vector<wire::Submission> write() && {
    if (now_->state().status == Status::awaiting) {
      enrol();
      return std::move(moves_);
    }
    lodge_orders();
    add(Kind::take, {.log = Digest()});
    for (const OpenStep& open : open_steps(now_->table(), now_->position())) {
      play_step(open);
    }
    add_throw(Kind::pool,
              {.step = std::string(make_pool), .from = {"1", "2", "3", "4"}, .pool = "chits"});
    add_throw(Kind::draw, {.step = std::string(free_step),
                           .subject = "luck",
                           .count = 1,
                           .pool = "chits",
                           .secret = Audience::side,
                           .title = std::string(free_step_title)});
    add_throw(Kind::pool,
              {.step = std::string(return_to_pool), .from = held_chit(), .pool = "chits"});
    finish();
    return std::move(moves_);
  }

 private:
  wire::Submission& add(Kind kind, Body body) {
    wire::Submission& move = moves_.emplace_back();
    move.request.document = {{}, {}, seat_, kind, body.log, Mark(), std::move(body)};
    return move;
  }

  void enrol() {
    const bool founding = now_->state().serial() == 0;
    Request& request =
        add(founding ? Kind::register_game : Kind::join,
            {.enrolment = Enrolment{{key_of(seat_).public_key(), reader().recipient()},
                                    {},
                                    founding ? std::nullopt : std::optional(Blob())}})
            .request.document;
    request.seen = founding ? std::nullopt : request.seen;
  }

  void lodge_orders() {
    Orders orders;
    for (const Step& step : now_->table().ruleset->steps) {
      if (step.question && !step.question->defaults.empty()) {
        orders.rules[step.id] = step.question->defaults;
      }
    }
    if (!now_->state().member(seat_).orders) {
      add(Kind::orders, {.cover = Digest()}).opening = Opening{{}, to_json(orders)};
    }
  }

  [[nodiscard]] Strings held_chit() const {
    for (const auto& [name, pool] : now_->state().pools) {
      for (const auto& [number, holder] : pool.held) {
        if (holder == seat_) {
          return {number};
        }
      }
    }
    return {};
  }

  void play_step(const OpenStep& open) {
    const Step& step = *open.step;
    if (step.draws) {
      add_throw(Kind::draw, {.step = open.id, .from = {"I", "II", "III"}, .count = 2});
    } else if (step.dice) {
      add_throw(Kind::roll, {.step = open.id,
                             .subject = step.once ? "" : "H1",
                             .dice = step.dice,
                             .stated = step.earns.empty() ? samples_of(step.numbers)
                                                          : Stated{{"needs", "15"}}});
    }
    if (step.question) {
      const std::vector<Side>& sides = now_->table().ruleset->sides;
      const std::size_t own = now_->table().ruleset->side_index(now_->table().side_of(seat_));
      add_throw(Kind::ask,
                {.step = open.id,
                 .from = takes_options(step.question->kind) ? Strings{"U1 cost=3", "U2 cost=2"}
                                                            : Strings(),
                 .stated = {{"most", "3"}, {"odds", "3:1"}},
                 .power = sides[(own + 1) % sides.size()].powers.front(),
                 .title = open.title});
    }
  }

  [[nodiscard]] std::optional<Digest> unless_bare() const {
    return now_->phase().bare ? std::nullopt : std::optional(Digest());
  }

  void add_throw(Kind kind, Purpose purpose) {
    purpose.round = 1;
    purpose.chain = unless_bare();
    Body body{.log = Digest(), .lodged = unless_bare()};
    body.reveal = uses_dice(kind) ? std::optional(Reveal()) : std::nullopt;
    if (now_->is_sealed() && uses_dice(kind)) {
      body.cover = Digest();
      add(kind, std::move(body)).opening = Opening{{}, to_json(purpose)};
    } else {
      body.purpose = std::move(purpose);
      add(kind, std::move(body));
    }
  }

  void finish() {
    const Phase& phase = now_->phase();
    Decision decision{.stated = samples_of(numbers_of(now_->table(), phase))};
    if (!phase.choices.empty()) {
      decision.picks = {{std::nullopt, phase.choices.front().name}};
    }
    Body body{.log = Digest(), .lodged = unless_bare(), .packet = unless_bare()};
    if (now_->is_sealed()) {
      decision.key = reader();
      body.cover = Digest();
      add(Kind::done, std::move(body)).opening = Opening{sha256(seat_.text()), to_json(decision)};
      return;
    }
    if (const Seat next = now_->position().owed.back(); next != seat_) {
      Body passing = body;
      passing.decision = Decision();
      passing.pass_to = next;
      add(Kind::done, std::move(passing));
    }
    body.decision = std::move(decision);
    body.for_side = phase.owed->each;
    add(Kind::done, std::move(body));
  }

  const Situation* now_;
  Seat seat_;
  std::vector<wire::Submission> moves_;
};

void fill_blank(std::optional<Digest>& part, const Digest& right) {
  if (part == Digest()) {
    part = right;
  }
}

}  // namespace

const Ruleset& small_ruleset() {
  static const auto ruleset =
      from_json<Ruleset>(Yaml::parse(small_rules, "the small rules").json());
  return ruleset;
}

const Vocabulary& wif_words() { return wif_game().words; }

const Board& wif_board() { return wif_game().units.board; }

const SigningKey& server_key() {
  static const SigningKey key(sha256("server"));
  return key;
}

const SigningKey& key_of(Seat seat) {
  static std::map<Seat, SigningKey> keys;
  if (!keys.contains(seat)) {
    keys.emplace(seat, sha256(seat.text()));
  }
  return keys.at(seat);
}

Digest ticket_secret() { return sha256("ticket"); }

Charter charter_for(const Ruleset& ruleset, bool bidding) {
  Charter charter{};
  charter.semantics = current_semantics;
  charter.notice_days = 30;
  charter.name = charter.setup.scenario = "Fuzz";
  charter.server = {"Dice", "https://dice.example.org", server_key().public_key()};
  charter.ruleset = ruleset;
  for (const Side& side : ruleset.sides) {
    const std::size_t players =
        std::min<std::size_t>(side.powers.size(), charter.seats.empty() ? 2 : 1);
    for (const std::string& power : std::span(side.powers).first(players)) {
      SeatTerms seat{Seat(charter.seats.size()).text(), "a@example.org", {power}, {}, {}};
      charter.seats.empty() ? seat.key = key_of(Seat()).public_key()
                            : seat.seat_key = ticket_key().public_key();
      charter.seats.push_back(std::move(seat));
      charter.setup.order.push_back({power});
    }
  }
  charter.setup.lots = bidding ? charter.setup.order : std::vector<Strings>();
  charter.setup.first_side = ruleset.sides.empty() ? "" : ruleset.sides.front().name;
  charter.setup.turns = 2;
  charter.setup.options = {1};
  charter.setup.free_rolls = true;
  return charter;
}

Bench::Bench(Charter charter)
    : terms_(std::make_shared<const Terms>(sign(std::move(charter), key_of(Seat())))),
      state_(State::initial(*terms_)) {}

std::vector<wire::Submission> Bench::moves() const {
  if (state_.status == Status::finished) {
    return {};
  }
  const Situation situation = now();
  expect(!situation.due().empty(), "someone is due until the game is over");
  return MoveWriter(situation, situation.due().front()).write();
}

void Bench::complete(wire::Submission& move) const {
  Request& request = move.request.document;
  Body& body = request.body;
  request.game = request.game == GameId() ? terms_->id() : request.game;
  fill_blank(request.phase, state_.phase.id);
  fill_blank(body.log, state_.log_for(request.seat));
  complete_change(request);
  if (request.seen == Mark()) {
    request.seen = state_.head;
  }
  if (move.opening) {
    fill_blank(body.cover, move.opening->cover());
  }
  if (body.reveal && body.reveal->number == 0) {
    const std::int64_t number = state_.member(request.seat).throws + 1;
    const Digest value = value_of("player", request, number);
    body.reveal = {number, commitment(value), value,
                   commitment(value_of("player", request, number + 1))};
  }
  if (body.enrolment) {
    body.enrolment->next = commitment(value_of("player", request, 1));
    if (body.enrolment->claim == Blob()) {
      body.enrolment->claim =
          sign(SeatClaim{{}, request.game, request.seat, body.enrolment->keys}, ticket_key())
              .signature;
    }
  }
}

void Bench::complete_change(Request& request) const {
  Body& body = request.body;
  if (body.about < 0 && state_.proposal) {
    body.about = state_.proposal->serial;
  }
  if (body.proposal && body.proposal->rewind && body.proposal->rewind->to.serial == 0) {
    body.proposal->rewind->to = checkpoint_;
  }
  if (body.ballot) {
    body.ballot->motion.game = terms_->id();
    for (Signed<Vote>& each : body.ballot->votes) {
      Vote& vote = each.document;
      vote.motion = hash_of(body.ballot->motion);
      vote.seen = vote.seen == Mark() ? state_.head.value_or(Mark()) : vote.seen;
      vote.next = commitment(dice_value(sha256("player"), terms_->id(), vote.seat,
                                        state_.member(vote.seat).throws + 2));
      each = sign(vote, key_of(vote.seat));
    }
  }
}

Stamp Bench::stamp_for(const Request& request, const std::string& title) {
  const auto covered = [&](Json value) {
    const Opening opening{hash_of(request), std::move(value)};
    openings_.add(opening);
    return opening.cover();
  };
  Stamp stamp{};
  stamp.consult = [this, &request](const Answer& asked) {
    const auto orders = openings_.open<Orders>(state_.member(asked.seat).orders.value().cover);
    return ruling_of(terms_->charter().ruleset, orders, asked, request.body.purpose.value(),
                     terms_->charter().semantics)
        .answer;
  };
  stamp.commit = [&request](Seat seat, std::int64_t number) {
    return commitment(dice_value(sha256("server"), request.game, seat, number));
  };
  if (is_change(request.kind)) {
    stamp.cover = covered(to_json(hash_of(request)));
  } else if (takes_seat(request.kind)) {
    stamp.next = stamp.commit(request.seat, state_.member(request.seat).throws + 1);
  } else if (const auto& reveal = request.body.reveal) {
    const Purpose purpose = purpose_of(request, openings_);
    const Digest value = value_of("server", request, reveal->number);
    stamp.next = commitment(value_of("server", request, reveal->number + 1));
    if (!request.body.cover && !purpose.secret) {
      stamp.value = value;
      return stamp;
    }
    Result result = resolve(purpose, title, reveal->value, value);
    if (!purpose.pool.empty()) {
      result.drawn = vault_.draw(state_.serial() + 1, purpose, reveal->value, value);
    }
    stamp.cover = covered(to_json(result));
  } else if (request.kind == Kind::pool) {
    std::vector<Digest> salts(request.body.purpose.value().from.size());
    std::ranges::generate(
        salts, [salt = hash_of(request)]() mutable { return salt = sha256(salt.bytes()); });
    vault_.enter(*request.body.purpose, salts);
    stamp.cover = covered(to_json(salts));
  }
  return stamp;
}

Transition Bench::play(const wire::Submission& move) {
  const Request& request = move.request.document;
  if (move.opening) {
    openings_.add(*move.opening);
  }
  const std::string title = admit(now(), request, openings_).title();
  try {
    Transition transition = apply(*terms_, state_, request, stamp_for(request, title), openings_);
    state_ = transition.state;
    checkpoint_ = transition.checkpoint.value_or(checkpoint_);
    return transition;
  } catch (const Error& error) {
    // Otherwise one player's sealed request could keep the others from ever finishing the phase.
    // Only the time of its receipt decides whether a move has consent enough.
    expect(error.code() == "bad-ruleset" || error.code() == "no-consent",
           fmt::format("what is admitted can be applied: {}", error.what()));
    throw;
  }
}

Event Bench::submit(const wire::Submission& move) {
  const Request& request = move.request.document;
  if (signer_of(state_, request) != key_of(request.seat).public_key() ||
      receipt_signer(*terms_, state_, request) != server_key().public_key()) {
    refuse("bad-signature", "the bench lacks that key");
  }
  const State before = state_;
  const Transition made = play(move);
  const Event event{sign(request, key_of(request.seat)), sign(made.receipt, server_key()),
                    made.openings};
  const Transition seen = must("a player accepts the server's event", [&] {
    return apply(*terms_, before,
                 CheckedEvent::check(decode<Event>(encode(event)), server_key().public_key()));
  });
  const std::string stored = state_.bytes();
  expect(seen.state.bytes() == stored, "a player reaches the server's state");
  expect(
      must("a state can be read back", [&] { return State::from_bytes(stored); }).bytes() == stored,
      "a state is read back as it was");
  expect(!passes([&] { return admit(now(), request, openings_); }), "no request counts twice");
  return event;
}

}  // namespace mwif::fuzz
