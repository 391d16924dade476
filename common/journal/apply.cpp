#include "common/journal/apply.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "common/journal/consult.h"
#include "common/journal/dice.h"
#include "common/journal/enact.h"
#include "common/journal/live_question.h"
#include "common/journal/seating.h"
#include "common/rules/auction.h"
#include "common/rules/decision.h"

namespace mwif {
namespace {

/// Works one admitted request into a copy of the state.
class Applier {
 public:
  Applier(const Situation& before, const Request& request, const Stamp& stamp,
          const Openings& openings)
      : before_(&before),
        request_(&request),
        stamp_(&stamp),
        openings_(&openings),
        serial_(before.state().serial() + 1) {
    out_.state = before.state();
    if (!is_provision(request.kind) && !is_onlookers(request.kind) &&
        request.kind != Kind::address) {
      out_.state.reopening.reset();
    }
  }

  [[nodiscard]] Transition run() && {
    if (takes_seat(request_->kind)) {
      enrol();
    } else if (is_change(request_->kind)) {
      opens_phase_ = apply_change(*before_, *request_, *stamp_, out_);
    } else if (request_->kind == Kind::start) {
      out_.state = started_early(*before_, seat());
      opens_phase_ = true;
    } else if (request_->kind == Kind::orders) {
      lodge_orders();
    } else if (const auto& wish = body().sits_out) {
      ++phase().lodgings[seat().text()];
      member().sits_out = wish->phases.empty() ? std::nullopt : wish;
    } else if (request_->kind == Kind::answer) {
      out_.told = {answer_in_words(*before_, *request_)};
      std::erase_if(phase().questions,
                    [&](const OpenQuestion& open) { return open.serial == body().about; });
    } else if (request_->kind == Kind::done) {
      phase().touched = true;
      finish();
      allow_reopening();
    } else if (is_aside()) {
      make_throw();
      log(serial_, seat(), std::nullopt);
    } else {
      begin();
      if (is_throw(request_->kind)) {
        make_throw();
      }
    }
    write_receipt();
    return std::move(out_);
  }

 private:
  [[nodiscard]] const Table& table() const { return before_->table(); }
  [[nodiscard]] const Body& body() const { return request_->body; }
  [[nodiscard]] Seat seat() const { return request_->seat; }
  Member& member() { return out_.state.roster[seat().index()]; }
  Position& position() { return out_.state.position; }
  PhaseState& phase() { return out_.state.phase; }

  [[nodiscard]] bool is_aside() const {
    const auto& purpose = body().purpose;
    return purpose && before_->is_aside(seat(), request_->kind, *purpose);
  }

  void commit_dice(const Digest& player_hash) {
    member().player_hash = player_hash;
    member().server_hash = stamped(stamp_->next, "the server's next commitment");
    out_.receipt.outcome.next = stamp_->next;
  }

  void enrol() {
    const Enrolment& enrolment = body().enrolment.value();
    if (request_->kind == Kind::watch) {
      out_.state.roster.push_back({.since = serial_});
    }
    if (!enrolment.name.empty()) {
      member().name = enrolment.name;
      member().email = enrolment.email;
    }
    member().keys = enrolment.keys;
    commit_dice(enrolment.next);
    member().arriving = false;
    if (request_->kind == Kind::watch) {
      out_.told = {fmt::format("{} ({}) now watches the game.", member().name, member().email)};
    } else if (before_->state().status == Status::playing) {
      out_.told = {member().name + " has taken over the seat " + seat().text() + "."};
    } else if (before_->due().size() == 1) {
      out_.state.status = Status::playing;
      opens_phase_ = true;
    }
  }

  void lodge_orders() {
    ++phase().lodgings[seat().text()];
    (phase().touched ? member().next_orders : member().orders) =
        Lodging{serial_, body().cover.value()};
  }

  void begin() {
    phase().touched = true;
    if (!contains(phase().begun, seat())) {
      phase().begun.push_back(seat());
    }
    if (body().freezes && before_->is_sealed()) {
      phase().drawing = seat();
    } else if (phase().drawing == seat()) {
      phase().drawing.reset();
    }
  }

  void make_throw() {
    Outcome& outcome = out_.receipt.outcome;
    if (!is_aside()) {
      member().unbound.push_back(serial_);
    }
    if (const auto& reveal = body().reveal) {
      outcome.hash = member().server_hash;
      commit_dice(reveal->next);
      member().throws = reveal->number;
    }
    if (body().cover) {
      seal_throw();
      return;
    }
    const Purpose& purpose = body().purpose.value();
    const OpenStep open =
        enter_throw(table(), position(), phase().ledger, seat(), request_->kind, purpose, serial_);
    if (request_->kind == Kind::ask) {
      ask(purpose, open);
    } else if (request_->kind == Kind::pool) {
      change_pool(out_.state.pools, seat(), purpose);
      outcome.cover = stamped(stamp_->cover, "the cover of the chits' salts");
    } else if (purpose.secret) {
      outcome.cover = stamped(stamp_->cover, "the result's cover");
      if (purpose.draws_from_hand()) {
        outcome.taken = stamp_->taken;
        note_taken(out_.state.pools.at(purpose.pool), seat(), serial_, purpose, outcome.taken);
      } else if (!purpose.pool.empty()) {
        Pool& pool = out_.state.pools.at(purpose.pool);
        note_draw(pool, pool.entered, seat(), serial_, purpose.count, purpose.pile);
      }
    } else {
      throw_openly(purpose, open);
    }
  }

  void seal_throw() {
    Outcome& outcome = out_.receipt.outcome;
    outcome.cover = stamped(stamp_->cover, "the result's cover");
    Sealed sealed{serial_,       seat(),        request_->kind,
                  *body().cover, outcome.cover, body().reveal.value().value,
                  outcome.hash};
    for (const auto& [name, pool] : out_.state.pools) {
      sealed.entered[name] = pool.entered;
    }
    phase().sealed.push_back(std::move(sealed));
  }

  void throw_openly(const Purpose& purpose, const OpenStep& open) {
    Outcome& outcome = out_.receipt.outcome;
    const Digest& value = body().reveal.value().value;
    outcome.result = resolve(purpose, open.title, value, stamped(stamp_->value, "a result"));
    check_result(purpose, *outcome.result, value, *outcome.hash);
    Verdict verdict{open.step, outcome.result->dice, purpose.stated};
    if (open.step != nullptr && open.step->contest) {
      std::ranges::transform(table().ruleset->sides, std::back_inserter(outcome.result->sides),
                             &Side::name);
      consult_sides(verdict);
    }
    earn_chits(seat(), open, purpose, outcome.result->dice);
    if (before_->phase().bare) {
      log(serial_, seat(), std::nullopt);
      if (needs_nothing_more()) {
        close(verdict, "");
      }
    }
  }

  void ask(const Purpose& purpose, const OpenStep& open) {
    const Seat owner = table().seat_of(purpose.power);
    Answer asked = open.step == nullptr ? unanswered(owner, open.id, open.title)
                                        : unanswered(owner, open.step->id, open.step->name);
    if (open.step != nullptr && !purpose.live &&
        (asked.orders == 0 || !before_->has_semantics(2) || !stamp_->goes_live ||
         !stamp_->goes_live(asked))) {
      consult(owner, *open.step);
      return;
    }
    asked.live = true;
    asked.orders = purpose.live ? 0 : asked.orders;
    out_.receipt.outcome.answers.push_back(asked);
    if (!before_->answerers(asked).empty()) {
      phase().questions.push_back({serial_, seat(), open.rank, purpose, std::move(asked)});
    }
  }

  [[nodiscard]] Answer unanswered(Seat owner, const std::string& step,
                                  const std::string& title) const {
    const Member& asked = out_.state.member(owner);
    return {owner,
            asked.name,
            step,
            title,
            facts_of(table(), out_.state.position, body().purpose.value()),
            asked.orders ? asked.orders->serial : 0};
  }

  /// Everyone can work out a default. Of any other answer they can check only the form.
  Strings consult(Seat owner, const Step& step) {
    const Purpose& purpose = body().purpose.value();
    Answer answer = unanswered(owner, step.id, step.name);
    const Inquiry inquiry =
        inquiry_of(*table().ruleset, answer, purpose, before_->terms().charter().semantics);
    answer.items = answer.orders != 0 ? stamp_->consult(answer) : rule_on(inquiry, {}).answer;
    for (const std::string& item : answer.items) {
      check_label("an answer", item, limits::label_bytes);
    }
    if (!is_possible(inquiry, answer.items)) {
      refuse("false-answer", "no orders could answer " + in_quotes(answer_text(answer.items)));
    }
    return out_.receipt.outcome.answers.emplace_back(std::move(answer)).items;
  }

  /// A side's first player who has orders in force speaks for it.
  void consult_sides(Verdict& verdict) {
    const std::vector<Side>& sides = table().ruleset->sides;
    const auto answers = [&](const std::string& side, const std::string& step, const char* choice) {
      const Seats team = table().team(side);
      const auto speaker = std::ranges::find_if(
          team, [&](Seat each) { return out_.state.member(each).orders.has_value(); });
      return !step.empty() && consult(speaker == team.end() ? team.front() : *speaker,
                                      table().ruleset->step(step)) == Strings{choice};
    };
    const std::string& winner = sides[contest_winner(table(), position(), verdict)].name;
    verdict.reroll = stated_number(verdict.stated, "reroll") != 0 &&
                     answers(side_after(table(), position(), winner), verdict.step->reroll, "yes");
    verdict.defers = !verdict.reroll && answers(winner, verdict.step->deferral, "second");
  }

  /// Each whole die of `needs` is a chit for sure, and the rest is rolled for. With a `needs` below
  /// 0 they are lost.
  void earn_chits(Seat roller, const OpenStep& open, const Purpose& purpose,
                  const std::vector<int>& dice) {
    if (open.step == nullptr || open.step->earns.empty() ||
        table().team(table().ruleset->side_of(open.step->earns).name).empty()) {
      return;
    }
    const Seat earner = table().seat_of(open.step->earns);
    const int needs = stated_number(purpose.stated, "needs");
    const int faces = purpose.dice.value().faces;
    const int chits = (std::abs(needs) / faces) + (dice.front() <= std::abs(needs) % faces ? 1 : 0);
    if (chits > 0 && needs > 0 && table().side_of(earner) != table().side_of(roller)) {
      position().chits[earner.text()] += chits;
    } else if (chits > 0 && needs < 0 && before_->has_semantics(2)) {
      position().forfeits[earner.text()] += chits;
    }
  }

  /// But not once it has opened the others' moves, ended the game, or lifted a referee's fog.
  void allow_reopening() {
    const State& old = before_->state();
    if (before_->has_semantics(2) && out_.unsealed.empty() && !position().over &&
        !before_->terms().charter().referee) {
      const Member& author = old.member(seat());
      out_.state.reopening = Reopening{serial_,      seat(),    author.unbound, author.based_on,
                                       old.position, old.phase, old.log_head,   old.trail};
    }
  }

  bool needs_nothing_more() {
    const Phase& rules = before_->phase();
    return !rules.rolls.empty() && rules.choices.empty() && rules.numbers.empty() &&
           !rules.owed.value().each && rolls_owed(table(), position(), phase().ledger).empty();
  }

  void finish() {
    if (body().packet) {
      out_.receipt.outcome.binds = member().unbound;
    }
    member().unbound.clear();
    member().based_on.reset();
    phase().let_go(seat());
    if (body().cover) {
      finish_sealed();
      return;
    }
    log(serial_, seat(), body().packet);
    if (body().pass_to) {
      phase().begun = {*body().pass_to};
      return;
    }
    const Decision& decision = body().decision.value();
    record_decision(table(), position(), seat(), decision.picks, decision.stated);
    const bool interrupted = interrupts(before_->phase(), decision.picks);
    if (!interrupted) {
      release_seats();
    }
    eliminate(table(), position(), decision.eliminates);
    if (interrupted || !before_->phase().owed.value().each || position().owed.empty()) {
      close({}, remarks_on(decision));
    }
  }

  void finish_sealed() {
    phase().sealed.push_back({.serial = serial_,
                              .seat = seat(),
                              .kind = Kind::done,
                              .cover = *body().cover,
                              .packet = body().packet});
    release_seats();
    if (!position().owed.empty()) {
      return;
    }
    std::map<Seat, Ledger> ledgers;
    for (const Sealed& sealed : phase().sealed) {
      within(fmt::format("sealed event #{}", sealed.serial),
             [&] { unseal(sealed, ledgers[sealed.seat]); });
    }
    for (const auto& [each, ledger] : ledgers) {
      settle_chits(ledger);
    }
    const std::string dealt = before_->phase().auction ? deal() : "";
    for (const Seat each : table().seats()) {
      for (const Sealed& sealed : phase().sealed) {
        if (sealed.seat == each && sealed.packet) {
          log(sealed.serial, each, sealed.packet);
        }
      }
    }
    close({}, "");
    if (!dealt.empty()) {
      out_.announcements.insert(out_.announcements.begin(), dealt);
    }
  }

  /// Ties go by the salts of all the sealed bids, which nobody knew before the last was in.
  std::string deal() {
    std::vector<Bidder> bidders(table().names.size());
    Bytes salts;
    for (const Sealed& sealed : phase().sealed) {
      bidders[sealed.seat.index()].bids = openings_->open<Decision>(sealed.cover).stated;
      salts.append(openings_->at(sealed.cover).salt.bytes());
    }
    for (const Seat each : table().seats()) {
      bidders[each.index()].luck = sha256(salts + each.text()).text();
    }
    const std::vector<Strings> lots = deal_lots(table().setup->lots, bidders);
    Strings sentences;
    for (std::size_t index = 0; index < lots.size(); ++index) {
      out_.state.roster[index].powers = lots[index];
      sentences.push_back(fmt::format("{} plays {}, for a bid of {}.",
                                      out_.state.roster[index].name, in_words(lots[index]),
                                      bid_for(bidders[index].bids, lots[index])));
    }
    return fmt::format("{}: {}", before_->phase().label(), join(sentences, " "));
  }

  /// Checks now what nobody but the server and its author could check when it happened.
  void unseal(const Sealed& sealed, Ledger& ledger) {
    out_.unsealed.push_back(sealed.serial);
    out_.openings.push_back(openings_->at(sealed.cover));
    if (sealed.kind == Kind::done) {
      const auto decision = openings_->open<Decision>(sealed.cover);
      check_finish(*before_, sealed.seat, decision);
      record_decision(table(), position(), sealed.seat, decision.picks, decision.stated);
      eliminate(table(), position(), decision.eliminates);
      return;
    }
    const auto purpose = openings_->open<Purpose>(sealed.cover);
    const OpenStep open = enter_throw(table(), before_->position(), ledger, sealed.seat,
                                      sealed.kind, purpose, sealed.serial);
    if (!purpose.chain || purpose.draws_from_hand() ||
        (handles_single_chits(purpose) && !before_->has_semantics(2)) ||
        (!purpose.pool.empty() && !sealed.entered.contains(purpose.pool))) {
      refuse("malformed", "it binds no moves, or draws from a pool that was not there");
    }
    if (!purpose.pool.empty()) {
      note_draw(out_.state.pools.at(purpose.pool), sealed.entered.at(purpose.pool), sealed.seat,
                sealed.serial, purpose.count, purpose.pile);
    }
    if (purpose.secret) {
      return;
    }
    out_.openings.push_back(openings_->at(sealed.result_cover.value()));
    const auto result = openings_->open<Result>(*sealed.result_cover);
    check_result(purpose, result, sealed.player_value.value(), sealed.server_hash.value());
    if (result.title != open.title || !result.sides.empty()) {
      refuse("malformed", "its result has the wrong title");
    }
    if (before_->has_semantics(2)) {
      earn_chits(sealed.seat, open, purpose, result.dice);
    }
  }

  void settle_chits(const Ledger& ledger) {
    const auto settle = [](std::map<std::string, int>& due, const std::string& who, int count) {
      if (count > 0 && due[who] == count) {
        due.erase(who);
      } else if (count > 0) {
        due[who] -= count;
      }
    };
    for (const auto& [who, tally] : ledger.tallies) {
      settle(position().chits, who, tally.owed);
      settle(position().forfeits, who, tally.forfeited);
    }
  }

  void release_seats() {
    for (const Seat each : before_->position().owed) {
      if (each == seat() || (body().for_side && table().side_of(each) == table().side_of(seat()))) {
        release(table(), position(), each);
      }
    }
  }

  std::string remarks_on(const Decision& decision) {
    Strings remarks;
    for (const Choice& choice : before_->phase().choices) {
      if (before_->phase().bare && contains(decision.picks, Pick{std::nullopt, choice.name})) {
        remarks.push_back(fmt::format("{} states that {}.", member().name, choice.about));
      }
    }
    return join(remarks, " ");
  }

  void log(Serial serial, Seat author, const std::optional<Digest>& packet) {
    const Position& at = before_->position();
    out_.state.log_head = extend_log(out_.state.log_head, packet ? *packet : hash_of(*request_));
    out_.logged.push_back(
        {serial, author, packet, at.turn, at.impulse, at.phase, at.phasing, out_.state.log_head});
  }

  void close(const Verdict& verdict, const std::string& remarks) {
    settle_chits(phase().ledger);

    // An auction has changed who plays what.
    const Table players = Situation(before_->terms(), out_.state).table();
    out_.announcements = close_phase(players, position(), seat(), verdict, remarks);
    out_.state.end_phase();
    opens_phase_ = true;
    if (position().over) {
      out_.state.status = Status::finished;
    } else if ((table().ruleset->bundled ||
                (!before_->is_sealed() && out_.announcements.empty())) &&
               kind_of(table(), position()) != PhaseKind::simultaneous &&
               contains(eligible(table(), position()), seat())) {
      phase().begun = {seat()};
    }
  }

  void write_receipt() {
    const Terms& terms = before_->terms();
    const State& old = before_->state();
    Receipt& receipt = out_.receipt;
    receipt.game = terms.id();
    receipt.serial = serial_;
    receipt.previous = old.head ? std::optional(old.head->receipt) : std::nullopt;
    receipt.request = hash_of(*request_);
    // A consent can hand its own seat on.
    const Member& requester = takes_seat(request_->kind) ? member() : old.member(seat());
    receipt.player = requester.name;
    receipt.player_key = requester.keys.value().signing;
    receipt.server_key = server_of(terms, out_.state).key;
    receipt.time = out_.state.time = before_->next_time(stamp_->time);
    out_.state.played =
        is_onlookers(request_->kind) ? std::optional(old.played.value_or(old.time)) : std::nullopt;
    receipt.position = Situation(terms, out_.state).standing();
    member().latest = serial_;
    out_.state.head = Mark{serial_, hash_of(receipt)};
    if (opens_phase_) {
      phase().id = out_.state.head->receipt;
      lay_trail();
    }
  }

  /// An auction decides who sees which secrets, so no rewind goes back to it.
  void lay_trail() {
    State& state = out_.state;
    if (state.status == Status::playing && !table().ruleset->phase(position().phase).auction) {
      out_.checkpoint = Checkpoint{serial_,
                                   state.position,
                                   state.pools,
                                   state.log_head,
                                   state.trail,
                                   state.reopening && state.reopening->serial == serial_
                                       ? std::optional(hash_of(*state.reopening))
                                       : std::nullopt};
      state.trail = extend_trail(state.trail, hash_of(*out_.checkpoint));
    }
  }

  const Situation* before_;
  const Request* request_;
  const Stamp* stamp_;
  const Openings* openings_;
  Serial serial_;
  Transition out_;
  bool opens_phase_ = false;
};

}  // namespace

Digest stamped(const std::optional<Digest>& part, std::string_view what) {
  if (!part) {
    refuse("malformed", fmt::format("the receipt lacks {}", what));
  }
  return *part;
}

const PublicKey& receipt_signer(const Terms& terms, const State& state, const Request& request) {
  const auto& ballot = request.body.ballot;
  return request.kind == Kind::move && ballot && ballot->motion.proposal.server
             ? ballot->motion.proposal.server->key
             : server_of(terms, state).key;
}

Transition apply(const Terms& terms, const State& state, const Request& request, const Stamp& stamp,
                 const Openings& openings) {
  const Situation before(terms, state);
  return apply(admit(before, request), stamp, openings);
}

Transition apply(const Admitted& admitted, const Stamp& stamp, const Openings& openings) {
  return Applier(admitted.now(), admitted.request(), stamp, openings).run();
}

}  // namespace mwif
