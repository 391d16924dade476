#include "common/journal/enact.h"

#include <fmt/core.h>

#include "common/journal/consent.h"

namespace mwif {
namespace {

constexpr std::size_t most_former_holders = 20;

class Enactor {
 public:
  Enactor(const Situation& before, const Request& request, const Stamp& stamp, Transition& out)
      : before_(&before),
        request_(&request),
        stamp_(&stamp),
        out_(&out),
        serial_(before.state().serial() + 1),
        time_(before.next_time(stamp.time)) {}

  [[nodiscard]] bool run() && {
    const Kind kind = request_->kind;
    if (kind == Kind::dispute) {
      count_petition();
      state().disputes.push_back({serial_, seat()});
      tell("{} disputes the game, which is paused.", name());
    } else if (kind == Kind::propose) {
      propose();
    } else if (kind == Kind::consent) {
      consent();
    } else if (kind == Kind::address) {
      count_petition();
      member(seat()).email = body().email;
      tell("{} now gets the game's mail at {}.", name(), body().email);
    } else if (kind == Kind::leave) {
      see_out(seat());
      tell("{} leaves the game.", name());
    } else if (kind == Kind::move) {
      move();
    } else if (kind == Kind::reopen) {
      const Reopening& last = before_->state().reopening.value();
      reopen(last);
      count_petition();
      tell("{} reopens {}. Its rolls stand, and so do the moves before them.", name(),
           position_text(before_->table(), last.position));
    } else {
      drop();
    }
    return opens_phase_;
  }

 private:
  [[nodiscard]] const Body& body() const { return request_->body; }
  [[nodiscard]] Seat seat() const { return request_->seat; }
  [[nodiscard]] const std::string& name() const { return before_->state().member(seat()).name; }
  [[nodiscard]] State& state() const { return out_->state; }
  [[nodiscard]] Member& member(Seat whose) const { return state().roster[whose.index()]; }

  [[nodiscard]] std::string names(const Seats& seats) const {
    return in_words(before_->table().names_of(seats));
  }

  template <class... Values>
  void tell(fmt::format_string<Values...> sentence, Values&&... values) const {
    out_->told.push_back(fmt::format(sentence, std::forward<Values>(values)...));
  }

  void count_petition() const { ++state().phase.petitions[seat().text()]; }

  void propose() const {
    const Proposal& proposal = body().proposal.value();
    count_petition();
    state().proposal = OpenProposal{serial_, seat(), time_, proposal, {seat()}};
    tell("{} proposes to {}.", name(), proposal_text(*before_, seat(), proposal));
    if (!proposal.missing.empty()) {
      tell("It counts {} as missing, for whom a teammate's consent is enough.",
           names(proposal.missing));
    }
    tell("The game is paused. From {} on, silence counts as consent.",
         end_of_notice(*before_, *state().proposal).day());
  }

  void drop() const {
    const auto is_it = [&](const OpenDispute& open) { return open.serial == body().about; };
    const bool dispute = std::erase_if(state().disputes, is_it) > 0;
    if (!dispute) {
      state().proposal.reset();
    }
    tell("{} {} {} #{}.", name(), request_->kind == Kind::decline ? "declines" : "withdraws",
         dispute ? "dispute" : "proposal", body().about);
  }

  /// Returns false where someone's consent is still needed.
  [[nodiscard]] bool is_carried(const Proposal& proposal, const Seats& consents,
                                Time notice_ends) const {
    const Seats silent = awaited(*before_, proposal, consents);
    if (!silent.empty() && time_ < notice_ends) {
      return false;
    }
    if (!silent.empty()) {
      out_->by_notice = true;
      tell("{} let the notice pass.", names(silent));
    }
    return true;
  }

  void consent() {
    OpenProposal& open = state().proposal.value();
    if (contains(open.consents, seat())) {
      count_petition();
    } else {
      open.consents.push_back(seat());
    }
    tell("{} consents to proposal #{}.", name(), open.serial);
    if (is_carried(open.proposal, open.consents, end_of_notice(*before_, open))) {
      tell("It is agreed to {}.", proposal_text(*before_, open.seat, open.proposal));
      const OpenProposal agreed = std::move(open);
      state().proposal.reset();
      enact(agreed);
    }
  }

  void enact(const OpenProposal& open) {
    const Proposal& proposal = open.proposal;
    out_->receipt.outcome.enacts = open.serial;
    if ((proposal.cure != Cure::reseat && proposal.cure != Cure::remove) || proposal.rewind) {
      state().disputes.clear();
    }
    if (proposal.packet) {
      amend(open);
    }
    if (proposal.rewind) {
      rewind(*proposal.rewind);
    }
    if (proposal.skip) {
      abandon_phase();
      state().position = skipped_to(before_->table(), before_->position(), *proposal.skip);
    }
    if (proposal.substitute) {
      reseat(*proposal.substitute);
    }
    if (proposal.removes) {
      see_out(*proposal.removes);
    }
    if (proposal.removes || proposal.rewind) {
      play_on();
    }
    if (proposal.cure == Cure::end || proposal.cure == Cure::concede) {
      abandon_phase();
      state().status = Status::finished;
      state().position.over = true;
      state().position.owed.clear();
      state().conceded = proposal.cure == Cure::concede ? before_->table().side_of(open.seat) : "";
    }
  }

  void see_out(Seat whose) const {
    member(whose).removed = serial_;
    member(whose).unbound.clear();
    state().phase.let_go(whose);
    std::erase_if(state().disputes, [&](const OpenDispute& open) { return open.seat == whose; });
    if (const auto& open = state().proposal;
        open && (open->seat == whose || open->proposal.removes == whose ||
                 (open->proposal.substitute && open->proposal.substitute->seat == whose))) {
      state().proposal.reset();
    }
    const Situation after(before_->terms(), state());
    std::erase_if(state().phase.questions, [&](const OpenQuestion& open) {
      return open.asker == whose || after.answerers(open.asked).empty();
    });
  }

  /// Without those who have been removed. A rewind can go back to when they still owed a phase.
  void play_on() {
    const Table table = Situation(before_->terms(), state()).table();
    for (const Seat gone : state().position.over ? Seats() : table.removed) {
      if (const auto announced = play_without(table, state().position, gone)) {
        out_->announcements.insert(out_->announcements.end(), announced->begin(), announced->end());
        abandon_phase();
      }
      if (state().position.over) {
        state().status = Status::finished;
        return;
      }
    }
  }

  void amend(const OpenProposal& open) const {
    for (Member& each : state().roster) {
      if (!each.unbound.empty() && !each.based_on && !before_->phase().bare) {
        each.based_on = state().log_head;
      }
    }
    const Position& at = state().position;
    state().log_head = extend_log(state().log_head, open.proposal.packet.value());
    out_->logged.push_back({open.serial, open.seat, open.proposal.packet, at.turn, at.impulse,
                            at.phase, at.phasing, state().log_head, true});
  }

  void abandon_phase() {
    state().end_phase();
    opens_phase_ = true;
  }

  /// The phase keeps its id and its ledger, so each of its throws keeps its result.
  void reopen(const Reopening& to) {
    state().position = to.position;
    state().phase = to.phase;
    state().log_head = to.log_head;
    state().trail = to.trail;
    member(to.seat).unbound = to.unbound;
    member(to.seat).based_on = to.based_on;
    out_->rewound_to = to.serial - 1;
    out_->reopened = to.serial;
    opens_phase_ = false;
  }

  void rewind(const Rewind& wanted) {
    const Checkpoint& to = wanted.to;
    abandon_phase();
    state().position = to.position;
    state().pools = to.pools;
    state().log_head = to.log_head;
    state().trail = to.trail;
    out_->rewound_to = to.serial;
    if (!wanted.reopens.empty()) {
      reopen(decode<Reopening>(wanted.reopens));
    }
    restock();
  }

  void reseat(const Substitute& substitute) const {
    Member& holder = member(substitute.seat);
    holder.name = substitute.name;
    holder.email = substitute.email;
    holder.former.insert(holder.former.begin(),
                         {std::exchange(holder.keys, substitute.keys).value(), serial_});
    holder.former.resize(std::min(holder.former.size(), most_former_holders));
    holder.since = serial_;
    holder.arriving = true;
    state().phase.let_go(substitute.seat);
    std::erase_if(state().disputes,
                  [&](const OpenDispute& open) { return open.seat == substitute.seat; });
  }

  /// The server deals the pools anew from a seed. It cannot know a chit that a dead server had
  /// given to a player who is gone, so such a chit goes back, and is owed.
  void restock() const {
    out_->receipt.outcome.cover = stamped(stamp_->cover, "the cover of the pools' seed");
    for (auto& [pool_name, pool] : state().pools) {
      std::map<Seat, int> lost;
      for (const auto& [chit, holder] : std::map(pool.held)) {
        if (draw_of(chit) <= member(holder).forgot) {
          ++lost[holder];
          pool.release(chit);
        }
      }
      for (const auto& [holder, count] : lost) {
        pool.drawn -= count;
        state().position.chits[holder.text()] += count;
        tell("{} is owed {} from the pool {}, in place of those whose faces are lost.",
             member(holder).name, counted(static_cast<std::size_t>(count), "chit"), pool_name);
      }
    }
  }

  /// Nobody can give the new server this seat's openings.
  void forget(Seat whose) const {
    Member& holder = member(whose);
    holder.forgot = serial_;
    if (holder.orders || holder.next_orders) {
      tell("{}'s standing orders are lost.", holder.name);
    }
    holder.orders.reset();
    holder.next_orders.reset();
    PhaseState& phase = state().phase;
    if (phase.drawing == whose) {
      phase.drawing.reset();
    }
    if (std::erase_if(phase.sealed, [&](const Sealed& each) { return each.seat == whose; }) == 0) {
      return;
    }
    holder.unbound.clear();
    holder.based_on.reset();
    std::erase(phase.begun, whose);
    if (state().role_of(whose) != Role::active) {
      return;
    }
    if (Seats& owed = state().position.owed; !contains(owed, whose)) {
      owed.insert(std::ranges::upper_bound(owed, whose), whose);
    }
    tell("{} plays this sealed phase again.", holder.name);
  }

  void move() const {
    const Ballot& ballot = body().ballot.value();
    const Motion& motion = ballot.motion;
    const Seats consents = consents_in(state(), ballot);
    tell("{} {} agreed to {}.", names(consents), consents.size() == 1 ? "has" : "have",
         proposal_text(*before_, motion.seat, motion.proposal));
    const Time notice_ends = end_of_notice(*before_, motion);
    if (!is_carried(motion.proposal, consents, notice_ends)) {
      refuse("no-consent",
             fmt::format("the move needs the consent of {}, or silence until {}",
                         names(awaited(*before_, motion.proposal, consents)), notice_ends.day()));
    }
    const bool same_key = motion.proposal.server.value().key == before_->server().key;
    state().server = motion.proposal.server;
    state().moved = out_->receipt.outcome.enacts = serial_;
    // Otherwise a host who dislikes a roll could have new dice for a new address.
    if (same_key && before_->has_semantics(2)) {
      return;
    }
    for (const Seat each : before_->table().seats()) {
      const Vote* vote = ballot.vote_of(each);
      Member& holder = member(each);
      if (vote != nullptr && !vote->unanswered.empty()) {
        tell("{}", unanswered_text(holder.name, vote->unanswered));
      }
      // The old server may have been shown a voter's next value, so that one is passed over.
      if (vote != nullptr && !holder.arriving) {
        ++holder.throws;
        holder.player_hash = vote->next;
      }
      holder.server_hash = stamped(stamp_->commit(each, holder.throws + 1), "a seat's commitment");
      out_->receipt.outcome.nexts.push_back(holder.server_hash);
      if (!same_key && (vote == nullptr || vote->forgets)) {
        forget(each);
      }
    }
    restock();
  }

  const Situation* before_;
  const Request* request_;
  const Stamp* stamp_;
  Transition* out_;
  Serial serial_;
  Time time_;
  bool opens_phase_ = false;
};

std::string reseat_text(const Situation& now, const Substitute& substitute) {
  const std::string& holder = now.state().member(substitute.seat).name;
  return fmt::format("hand {}'s seat to {} ({}, key {})", holder,
                     substitute.name == holder ? "a new key" : substitute.name, substitute.email,
                     substitute.keys.signing.fingerprint());
}

}  // namespace

bool apply_change(const Situation& before, const Request& request, const Stamp& stamp,
                  Transition& out) {
  return Enactor(before, request, stamp, out).run();
}

std::string unanswered_text(const std::string& player, const std::string& unanswered) {
  return fmt::format(
      "{} had asked the old server for {}, and got no answer. Its operator may know those dice, "
      "and "
      "the new server gives others: it is asked for twice.",
      player, unanswered);
}

std::string position_text(const Table& table, const Position& position) {
  const Phase& phase = table.ruleset->phase(position.phase);
  return fmt::format("{}, {}", moment_name(table, position.turn, position.impulse), phase.title());
}

std::string proposal_text(const Situation& now, Seat seat, const Proposal& proposal) {
  Strings parts;
  if (proposal.substitute) {
    parts.push_back(reseat_text(now, *proposal.substitute));
  }
  if (proposal.removes) {
    parts.push_back("go on without " + now.state().member(*proposal.removes).name);
  }
  if (const auto& rewind = proposal.rewind; rewind && rewind->reopens.empty()) {
    parts.push_back("rewind to the start of " + position_text(now.table(), rewind->to.position));
  } else if (rewind) {
    parts.push_back(
        fmt::format("reopen {}, and keep its dice",
                    position_text(now.table(), decode<Reopening>(rewind->reopens).position)));
  }
  if (const auto& skip = proposal.skip) {
    parts.push_back(fmt::format("skip to {} (first in that turn: {}, initiative: {})",
                                moment_name(now.table(), skip->turn, skip->impulse), skip->first,
                                skip->initiative));
  }
  if (const auto& server = proposal.server) {
    parts.push_back(fmt::format("move to the dice server {} (key {}{})", server->url,
                                server->key.fingerprint(),
                                server->allow_http ? ", over plain HTTP" : ""));
  }
  if (proposal.cure == Cure::resume) {
    parts.emplace_back("play on as things stand");
  } else if (proposal.cure == Cure::amend) {
    parts.emplace_back("amend the log, and keep the dice");
  } else if (proposal.cure == Cure::end) {
    parts.emplace_back("end the game");
  } else if (proposal.cure == Cure::concede) {
    parts.push_back("end the game, conceded by the " + now.table().side_of(seat));
  }
  return join(parts, ", and ");
}

}  // namespace mwif
