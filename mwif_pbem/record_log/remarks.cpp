#include "mwif_pbem/record_log/remarks.h"

#include <fmt/core.h>

#include <ranges>

#include "common/journal/ledger.h"
#include "mwif_pbem/record_log/force_pools.h"

namespace mwif {
namespace {

/// Of two throws with like subjects. The next round of a combat that goes in rounds is no repeat,
/// nor is a question to another player or about another unit, nor a further draw from a force pool.
bool repeats(const Table& table, const Throw& thrown, const Throw& earlier) {
  const Purpose& now = thrown.purpose.value();
  const Purpose& then = earlier.purpose.value();
  const bool ask = thrown.kind == Kind::ask;
  if (now.step != then.step || ask != (earlier.kind == Kind::ask) ||
      (ask && (thrown.answers.at(0).seat != earlier.answers.at(0).seat ||
               unit_asked(now) != unit_asked(then)))) {
    return false;
  }
  if (force_pools::goes_on(thrown, earlier)) {
    return false;
  }
  const std::string id = split(now.step, "/").back();
  return now.round <= then.round ||
         std::ranges::none_of(table.ruleset->steps, [&](const Step& step) {
           return step.rounds && (is_under_any(id, {step.id}) || is_under_any(now.step, {step.id}));
         });
}

/// Whether the entry is the other side's part in what `last` has just asked of it.
bool follows_orders(const Vocabulary& words, const Code& code, const Entry& entry,
                    const Throw& last) {
  return code.any_side && last.kind == Kind::ask &&
         is_under_any(last.purpose.value().step, code.steps) && !entry.fields.empty() &&
         words.side_of(entry.fields.front()) != words.table.side_of(last.seat);
}

}  // namespace

bool Flag::is_grave() const {
  using enum FlagKind;
  return contains(
      std::array{repeated_roll, broken_chain, own_dice, overtaken, late, voided, other_list}, kind);
}

std::vector<OpenStep> steps_of_phase(const Table& table, const std::string& phase) {
  Position position;
  position.phase = phase;
  return open_steps(table, position);
}

Remarks::Subject::Subject(const std::string& typed) : bare(fold(typed)) {
  if (bare.starts_with('h') && is_digits(bare.substr(1, 1))) {
    bare.erase(0, 1);
  }
  std::ranges::copy_if(bare, std::back_inserter(digits),
                       [](char c) { return c >= '0' && c <= '9'; });
}

bool Remarks::Subject::is_like(const Subject& other) const {
  return bare.empty() || other.bare.empty() ||
         (digits == other.digits && (has_text(bare, other.bare) || has_text(other.bare, bare)));
}

std::vector<Serial> Remarks::landmarks() const {
  std::vector<Serial> serials;
  if (furthest_ && furthest_->second + 1 < throws_.size()) {
    serials.push_back(throws_[furthest_->second].thrown.serial);
  }
  if (!throws_.empty()) {
    serials.push_back(throws_.back().thrown.serial);
  }
  return serials;
}

std::optional<std::size_t> Remarks::last_under(const Strings& steps) {
  if (open_ == nullptr) {
    if (!known_->contains(phase_)) {
      known_->emplace(phase_, steps_of_phase(words_.table, phase_));
    }
    open_ = &known_->at(phase_);
  }
  for (std::size_t place = open_->size(); place > 0; --place) {
    if (is_under_any((*open_)[place - 1].id, steps)) {
      return place - 1;
    }
  }
  return std::nullopt;
}

std::size_t Remarks::place_of(const std::string& step) const {
  return static_cast<std::size_t>(std::ranges::find(*open_, step, &OpenStep::id) - open_->begin());
}

std::string Remarks::loop_at(std::size_t place) const {
  std::string loop;
  for (const OpenStep& open : *open_) {
    loop = open.step->rounds && is_under_any(open_->at(place).id, {open.id}) ? open.id : loop;
  }
  return loop;
}

bool Remarks::can_return(std::size_t place, std::size_t later) const {
  const std::string& id = open_->at(place).id;
  const std::string& from = open_->at(later).id;
  const Strings& loose = words_.table.ruleset->phase(phase_).any_order;
  return (is_under_any(id, loose) && is_under_any(from, loose)) ||
         (!loop_at(place).empty() && is_under_any(from, {loop_at(place)}));
}

const Throw* Remarks::out_of_order(const Throw& thrown, const Subject& subject) const {
  const Purpose& now = thrown.purpose.value();
  const std::size_t place = place_of(now.step);
  for (const auto& [earlier, its_subject] : throws_) {
    const Purpose& then = earlier.purpose.value();
    if ((thrown.kind == Kind::ask) == (earlier.kind == Kind::ask) || then.round < now.round ||
        !its_subject.is_like(subject)) {
      continue;
    }
    const std::size_t other = place_of(then.step);
    if (other >= open_->size() || place >= open_->size() || (*open_)[other].step->anytime ||
        other < place || (other == place && thrown.kind != Kind::ask)) {
      continue;
    }
    // Each loop counts its own rounds.
    if (loop_at(place).empty() || loop_at(other).empty() || loop_at(place) == loop_at(other)) {
      return &earlier;
    }
  }
  return nullptr;
}

Flags Remarks::on(const Throw& thrown) {
  const Purpose& purpose = thrown.purpose.value();
  Flags flags;
  if (thrown.kind == Kind::pool || purpose.step == owed_step || purpose.step == forfeit_step) {
    return flags;
  }
  Subject subject(purpose.subject);
  const auto backwards = std::views::reverse(throws_);
  const auto seen = std::ranges::find_if(backwards, [&](const Seen& other) {
    return other.subject.is_like(subject) && repeats(words_.table, thrown, other.thrown);
  });
  if (seen != backwards.end()) {
    const Throw* earlier = &seen->thrown;
    flags.push_back({FlagKind::repeated_roll,
                     fmt::format("{} #{} ({}) was for the same step and a like subject{}",
                                 name_of(earlier->kind), earlier->serial, label_of(*earlier),
                                 earlier->is_secret() ? "" : ", and gave " + result_of(*earlier))});
  }
  if (last_under({purpose.step})) {
    const std::size_t place = place_of(purpose.step);
    if (const Throw* later = out_of_order(thrown, subject)) {
      flags.push_back(
          {FlagKind::late,
           fmt::format("it belongs before {} #{} ({}), but was made after that was seen",
                       name_of(later->kind), later->serial, label_of(*later))});
    }
    if (place < open_->size() && (*open_)[place].rank != 0 &&
        (!furthest_ || place > furthest_->first)) {
      furthest_ = {place, throws_.size()};
    }
  }
  throws_.push_back({thrown, std::move(subject)});
  return flags;
}

Flags Remarks::on(const Entry& entry) {
  const Code* code = words_.catalog->find(entry.code);
  if (code == nullptr) {
    if (!unknown_.insert(entry.code).second) {
      return {};
    }
    return {
        {FlagKind::unknown_code,
         fmt::format("{} is not a code that this game knows. It is carried as it is, and a unit "
                     "that it names has no known place.{}",
                     entry.code, did_you_mean(entry.code, words_.catalog->names()))}};
  }
  const auto place = furthest_ && !code->steps.empty() ? last_under(code->steps) : std::nullopt;
  if (!place || *place >= furthest_->first || can_return(*place, furthest_->first) ||
      follows_orders(words_, *code, entry, throws_.back().thrown)) {
    return {};
  }
  const OpenStep& own = *std::ranges::find_if(*open_, [&](const OpenStep& open) {
    return is_under_any(open.id, code->steps) && is_under_any((*open_)[*place].id, {open.id});
  });
  const Throw& thrown = throws_[furthest_->second].thrown;
  return {{FlagKind::late,
           fmt::format("it belongs to step {} {}, but was added after {} #{} ({}) was seen", own.id,
                       own.title, name_of(thrown.kind), thrown.serial, label_of(thrown))}};
}

}  // namespace mwif
