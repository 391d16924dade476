#include "common/journal/apply.h"

#include <fmt/core.h>

#include "common/journal/admit.h"
#include "common/journal/dice.h"
#include "common/rules/decision.h"

namespace mwif {
namespace {

const Digest& stamped(const std::optional<Digest>& part, std::string_view what) {
  if (!part) {
    refuse("malformed", fmt::format("the receipt lacks {}", what));
  }
  return *part;
}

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
  }

  [[nodiscard]] Transition run() && {
    if (takes_seat(request_->kind)) {
      enrol();
    } else if (request_->kind == Kind::done) {
      finish();
    } else {
      begin();
      if (is_throw(request_->kind)) {
        throw_dice();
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

  void commit_dice(const Digest& player_hash) {
    member().player_hash = player_hash;
    member().server_hash = stamped(stamp_->next, "the server's next commitment");
    out_.receipt.outcome.next = stamp_->next;
  }

  void enrol() {
    member().keys = body().enrolment.value().keys;
    commit_dice(body().enrolment.value().next);
    if (before_->due().size() == 1) {
      out_.state.status = Status::playing;
      opens_phase_ = true;
    }
  }

  void begin() {
    if (!contains(phase().begun, seat())) {
      phase().begun.push_back(seat());
    }
  }

  void throw_dice() {
    const Reveal& reveal = body().reveal.value();
    Outcome& outcome = out_.receipt.outcome;
    outcome.hash = member().server_hash;
    commit_dice(reveal.next);
    member().throws = reveal.number;
    member().unbound.push_back(serial_);
    if (body().cover) {
      outcome.cover = stamped(stamp_->cover, "the result's cover");
      phase().sealed.push_back({serial_, seat(), request_->kind, *body().cover, outcome.cover,
                                reveal.value, outcome.hash});
      return;
    }
    const Purpose& purpose = body().purpose.value();
    const OpenStep open =
        enter_throw(table(), position(), phase().ledger, seat(), request_->kind, purpose, serial_);
    outcome.result = resolve(purpose, open.title, reveal.value, stamped(stamp_->value, "a result"));
    check_result(purpose, *outcome.result, reveal.value, *outcome.hash);
    if (open.step != nullptr && open.step->contest) {
      std::ranges::transform(table().ruleset->sides, std::back_inserter(outcome.result->sides),
                             &Side::name);
    }
    if (before_->phase().bare) {
      log(serial_, seat(), std::nullopt);
      if (needs_nothing_more()) {
        close({open.step, outcome.result->dice, purpose.stated}, "");
      }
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
    std::erase(phase().begun, seat());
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
    for (const Seat each : table().seats()) {
      for (const Sealed& sealed : phase().sealed) {
        if (sealed.seat == each && sealed.packet) {
          log(sealed.serial, each, sealed.packet);
        }
      }
    }
    close({}, "");
  }

  /// Checks now what nobody but the server and its author could check when it happened.
  void unseal(const Sealed& sealed, Ledger& ledger) {
    out_.unsealed.push_back(sealed.serial);
    out_.openings.push_back(openings_->at(sealed.cover));
    if (sealed.kind == Kind::done) {
      const auto decision = openings_->open<Decision>(sealed.cover);
      check_finish(*before_, sealed.seat, decision);
      record_decision(table(), position(), sealed.seat, decision.picks, decision.stated);
      return;
    }
    out_.openings.push_back(openings_->at(sealed.result_cover.value()));
    const auto purpose = openings_->open<Purpose>(sealed.cover);
    const auto result = openings_->open<Result>(*sealed.result_cover);
    const OpenStep open = enter_throw(table(), before_->position(), ledger, sealed.seat,
                                      sealed.kind, purpose, sealed.serial);
    check_result(purpose, result, sealed.player_value.value(), sealed.server_hash.value());
    if (result.title != open.title || !result.sides.empty() || !purpose.chain) {
      refuse("malformed", "its result has the wrong title, or it binds no moves");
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
    out_.announcements = close_phase(table(), position(), seat(), verdict, remarks);
    phase() = {};
    member().unbound.clear();
    opens_phase_ = true;
    if (position().over) {
      out_.state.status = Status::finished;
    } else if (!before_->is_sealed() && out_.announcements.empty() &&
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
    receipt.player = member().name;
    receipt.player_key = member().keys.value().signing;
    receipt.server_key = terms.charter().server.key;
    receipt.time = out_.state.time = std::max(stamp_->time, old.time);
    receipt.position = Situation(terms, out_.state).standing();
    member().latest = serial_;
    out_.state.head = Mark{serial_, hash_of(receipt)};
    if (opens_phase_) {
      phase().id = out_.state.head->receipt;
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

void check_same(const Receipt& signed_receipt, const Receipt& expected) {
  const Json found = to_json(signed_receipt);
  const Json wanted = to_json(expected);
  if (found.text() == wanted.text()) {
    return;
  }
  Strings keys = wanted.keys();
  std::erase_if(keys, [&](const std::string& key) {
    return found.find(key) != nullptr && found.at(key).text() == wanted.at(key).text();
  });
  refuse("false-receipt", "its receipt is not what the rules give" +
                              (keys.empty() ? "" : ", in its " + in_words(keys)));
}

Transition recompute(const Terms& terms, const State& state, const Event& event) {
  const Outcome& outcome = event.outcome();
  const Stamp stamp{event.receipt.document.time, outcome.next,
                    outcome.result ? std::optional(outcome.result->value) : std::nullopt,
                    outcome.cover};
  Openings openings;
  openings.add(event.openings);
  Transition transition = apply(terms, state, event.request.document, stamp, openings);
  check_same(event.receipt.document, transition.receipt);
  if (encode(transition.openings) != encode(event.openings)) {
    refuse("no-opening", "it carries other openings than it should");
  }
  return transition;
}

}  // namespace

Transition apply(const Terms& terms, const State& state, const Request& request, const Stamp& stamp,
                 const Openings& openings) {
  const Situation before(terms, state);
  admit(before, request);
  return Applier(before, request, stamp, openings).run();
}

Transition apply(const Terms& terms, const State& state, const CheckedEvent& event) {
  try {
    return recompute(terms, state, *event);
  } catch (const Error& error) {
    // Openings travel detached, so wrong ones prove nothing against the server.
    const bool provable = error.code() != "no-opening";
    reject(provable ? "false-receipt" : error.code(),
           fmt::format("event #{} {}: {}", event->serial(),
                       provable ? "should not have been receipted like this" : "is incomplete",
                       error.what()));
  }
}

}  // namespace mwif
