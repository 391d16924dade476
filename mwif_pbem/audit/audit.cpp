#include "mwif_pbem/audit/audit.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/apply.h"
#include "common/journal/consult.h"
#include "common/journal/vault.h"
#include "common/platform/parallel.h"
#include "common/rules/orders_check.h"
#include "mwif_pbem/audit/case_file.h"
#include "mwif_pbem/audit/moves_audit.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/overtaken_throws.h"

namespace mwif {
namespace {

/// How far the checks that need no history may run ahead.
constexpr std::size_t events_ahead = 256;
/// Parsed, so many larger events could fill the memory.
constexpr std::size_t largest_event_ahead = 8 * limits::kib;

/// Nothing where it fails by the key that it names itself.
std::optional<CheckedEvent> checked_by_itself(Event event) {
  try {
    const PublicKey key = event.receipt.document.server_key;
    return CheckedEvent::check(std::move(event), key);
  } catch (const Error&) {
    return std::nullopt;
  }
}

struct Undone {
  Serial after = 0;
  std::vector<Logged> log;
};

class Auditor {
 public:
  Auditor(const EvidenceSource& evidence, const Progress& progress)
      : file_(evidence),
        progress_(&progress),
        terms_(evidence.charter),
        state_(State::initial(terms_)) {}

  Audit run() && {
    replay_journal();
    const Situation now(terms_, state_);
    Audit& found = file_.found();
    found.name = terms_.charter().name;
    found.game = terms_.id();
    found.server_key = now.server().key;
    found.roster = roster_fingerprint(terms_, state_);
    found.moment = now.moment();
    found.finished = state_.status == Status::finished;
    found.log_head = state_.log_head;
    check_moves(file_, now, log_, *progress_);
    list_undone(now.table());
    return std::move(found);
  }

 private:
  void replay_journal() {
    file_.found().events.all = file_.evidence().events;
    if (!file_.attempt("the journal", [&] {
          run_ahead(file_.found().events.all, events_ahead,
                    std::bind_front(&Auditor::prepare_event, this));
        })) {
      std::ranges::rotate(file_.found().faults, file_.found().faults.end() - 1);
    }
    check_unsealed();
  }

  [[nodiscard]] Sequel prepare_event(std::size_t number) {
    std::optional<CheckedEvent> checked;
    if (const Bytes bytes = file_.encoded_event(number); bytes.size() <= largest_event_ahead) {
      checked = checked_by_itself(CaseFile::decoded(bytes, number));
    }
    if (!checked) {
      return [this, number] {
        follow(CaseFile::decoded(file_.encoded_event(number), number), std::nullopt);
      };
    }
    return [this, checked = std::move(checked)] { follow(**checked, checked); };
  }

  void follow(const Event& next, const std::optional<CheckedEvent>& checked) {
    if (next.serial() != state_.serial() + 1) {
      reject("hidden-event", fmt::format("event #{} is left out", state_.serial() + 1));
    }
    const PublicKey& signer = receipt_signer(terms_, state_, next.request.document);
    // Otherwise a check by the right key names the fault.
    Transition transition = checked && next.receipt.document.server_key == signer
                                ? apply(terms_, state_, *checked)
                                : apply(terms_, state_, CheckedEvent::check(next, signer));
    note_change(next, transition);
    note_date(next, transition);
    std::ranges::move(transition.logged, std::back_inserter(log_));
    state_ = std::move(transition.state);
    ++file_.found().events.checked;
    file_.openings().add(next.openings);
    if (state_.phase.sealed.empty()) {
      check_unsealed();
      check_in_turn(next);
    } else {
      while_sealed_.push_back(next.serial());
    }
    (*progress_)("Checking the events", file_.found().events.checked, file_.found().events.all);
  }

  void check_unsealed() {
    for (const Serial serial : std::exchange(while_sealed_, {})) {
      check_in_turn(file_.event(serial));
    }
  }

  void check_in_turn(const Event& next) {
    if (const auto& cover = next.outcome().cover; cover && !file_.openings().has(*cover)) {
      open_by_proof(next.serial(), *cover);
    }
    file_.attempt("event #" + std::to_string(next.serial()), [&] { check_event(next); });
  }

  void note_change(const Event& next, const Transition& transition) {
    if (!transition.told.empty()) {
      file_.found().changes.push_back(
          {next.serial(), next.receipt.document.time, changes::lines_for(next, transition)});
    }
    if (restocks(next)) {
      restocks_[next.serial()] = transition.state;
    }
    if (transition.rewound_to == 0) {
      return;
    }
    Undone& undone = undone_[next.serial()] = {transition.rewound_to, {}};
    const auto gone = std::ranges::subrange(
        std::ranges::find_if(log_,
                             [&](const Logged& logged) { return logged.serial > undone.after; }),
        log_.end());
    undone.log.assign(gone.begin(), gone.end());
    log_.erase(gone.begin(), gone.end());
  }

  /// A clock that ran slow for a proposal has cut its notice short.
  void note_date(const Event& next, const Transition& transition) {
    const Time began =
        state_.proposal && next.kind() != Kind::move ? state_.proposal->time : state_.time;
    const Time after = next.kind() == Kind::move ? latest_date_ : date_before_proposal_;
    if (transition.by_notice && days_between(began, after) > 0) {
      file_.found().doubts.push_back(fmt::format(
          "Event #{} counts silence as consent, by a notice that began on {}. But something "
          "earlier in the game is dated {}, so a clock was wrong, and the notice may have been cut "
          "short.",
          next.serial(), began.day(), after.day()));
    }
    date_before_proposal_ = next.kind() == Kind::propose ? latest_date_ : date_before_proposal_;
    latest_date_ = std::max(latest_date_, next.receipt.document.time);
  }

  /// A throw is listed under the first rewind that took it back.
  void list_undone(const Table& table) {
    std::set<Serial> listed;
    for (const auto& [serial, undone] : undone_) {
      std::map<Serial, std::string> lines;
      for (Serial each = undone.after + 1; each < serial; ++each) {
        if (is_throw(file_.event(each).kind()) && listed.insert(each).second) {
          file_.attempt(fmt::format("event #{}", each),
                        [&] { lines[each] = line_of(file_.throw_at(each)); });
        }
      }
      for (const Logged& logged : undone.log) {
        if (logged.packet) {
          lines[logged.serial] = fmt::format("Packet #{}: {}, {}, {}.", logged.serial,
                                             file_.event(logged.serial).receipt.document.player,
                                             moment_name(table, logged.turn, logged.impulse),
                                             table.ruleset->phase(logged.phase).label());
        }
      }
      std::ranges::copy(
          std::views::values(lines),
          std::back_inserter(
              std::ranges::find(file_.found().changes, serial, &AuditedChange::serial)->undone));
    }
  }

  void restock(const Event& next) {
    const State state = std::move(restocks_.extract(next.serial()).mapped());
    const Digest& cover = next.outcome().cover.value();
    lost_track_.clear();
    std::ranges::copy(std::views::keys(state.pools), std::inserter(lost_track_, lost_track_.end()));
    vault_ = {};
    if (!file_.openings().has(cover)) {
      return;
    }
    if (auto vault = Vault::restocked(
            state, file_.openings().open<Digest>(cover),
            [&](Serial serial) { return throw_of(file_.event(serial), file_.openings()); })) {
      vault_ = std::move(*vault);
      lost_track_.clear();
    }
  }

  /// What the packets disclose, as far as a true game could.
  [[nodiscard]] std::multimap<Serial, Proof> all_proofs() const {
    std::multimap<Serial, Proof> proofs;
    std::size_t size = 0;
    for (auto serial = file_.evidence().packets.begin();
         serial != file_.evidence().packets.end() && size <= limits::bundle_bytes; ++serial) {
      const Bytes bytes = file_.packet(*serial);
      try {
        // A packet has one spelling.
        for (const Item& item :
             has_text(bytes, R"("proof":)") ? decode<Packet>(bytes).items : Items()) {
          if (item.proof) {
            size += sizeof(Proof) + item.proof->result.size();
            proofs.emplace(item.proof->serial, *item.proof);
          }
        }
      } catch (const Error&) {
        continue;  // `check_moves` names it.
      }
    }
    return proofs;
  }

  void open_by_proof(Serial serial, const Digest& cover) {
    if (!proofs_) {
      proofs_ = all_proofs();
    }
    for (auto [each, end] = proofs_->equal_range(serial); each != end; ++each) {
      try {
        if (const Opening opening = each->second.opening(); opening.cover() == cover) {
          file_.openings().add(opening);
        }
      } catch (const Error&) {
        continue;  // The same holds.
      }
    }
  }

  void check_event(const Event& next) {
    for (const auto& cover : {next.body().cover, next.body().key, next.outcome().cover}) {
      if (cover && file_.evidence().released && next.serial() > file_.evidence().handed &&
          !file_.openings().has(*cover)) {
        file_.found().faults.emplace_back(
            Fault::verification, "withheld",
            fmt::format("event #{}: the dice server has not released its opening", next.serial()));
      }
    }
    if (next.kind() == Kind::pool) {
      enter_chits(next);
    } else if (restocks(next)) {
      restock(next);
    }
    for (const Answer& answer : next.outcome().answers) {
      recheck(answer, next.body().purpose.value());
    }
    if (uses_dice(next.kind())) {
      check_dice(next);
    }
    if (is_throw(next.kind()) && next.request.document.seen.value().serial + 1 < next.serial()) {
      for (const std::string& doubt : overtaking::of(
               file_.throw_at(next.serial()), [&](Serial serial) { return file_.event(serial); },
               file_.finder())) {
        file_.found().doubts.push_back(fmt::format("{}'s {} #{}: {}.", next.receipt.document.player,
                                                   name_of(next.kind()), next.serial(), doubt));
      }
    }
  }

  void recheck(const Answer& answer, const Purpose& purpose) {
    // `apply` has worked out a default for itself.
    const auto cover = answer.orders == 0 ? std::nullopt : file_.event(answer.orders).body().cover;
    file_.found().answers.count(!cover || file_.openings().has(*cover));
    if (cover && file_.openings().has(*cover)) {
      const auto orders = file_.openings().open<Orders>(*cover);
      check_orders(terms_.charter().ruleset, orders);
      check_answer(terms_.charter().ruleset, orders, answer, purpose, terms_.charter().semantics);
    }
  }

  void enter_chits(const Event& next) {
    const Purpose& change = next.body().purpose.value();
    const Digest& cover = next.outcome().cover.value();
    if (lost_track_.insert(change.pool).second && file_.openings().has(cover)) {
      vault_.enter(change, file_.openings().open<std::vector<Digest>>(cover));
      lost_track_.erase(change.pool);
    }
  }

  void check_dice(const Event& next) {
    Coverage& coverage = next.kind() == Kind::roll ? file_.found().rolls : file_.found().draws;
    ++coverage.all;
    const Throw thrown = throw_of(next, file_.openings());
    if (!thrown.purpose || thrown.purpose->pool.empty()) {
      coverage.checked += thrown.result ? 1U : 0U;
      // Only a referee knows whose each of its dice is, so those are counted with their packets.
      if (thrown.result && !terms_.charter().referee) {
        file_.found().dice.add(Situation(terms_, state_).table(), thrown);
      }
      return;
    }
    const std::string& pool = thrown.purpose->pool;
    if (!lost_track_.insert(pool).second || !thrown.result) {
      return;
    }
    ++coverage.checked;
    const Strings right = vault_.draw(thrown.serial, *thrown.purpose,
                                      thrown.wager.value().player_value, thrown.result->value);
    if (right != thrown.result->drawn) {
      reject("false-draw", fmt::format("the dice server gave {} {} from the pool {}, but the salts "
                                       "that it had committed to give {}",
                                       thrown.player, in_quotes(answer_text(thrown.result->drawn)),
                                       pool, in_quotes(answer_text(right))));
    }
    lost_track_.erase(pool);
  }

  CaseFile file_;
  const Progress* progress_;
  Terms terms_;
  State state_;
  Time latest_date_ = terms_.charter().created;
  Time date_before_proposal_;
  std::vector<Logged> log_;
  std::map<Serial, Undone> undone_;  ///< By the rewind.
  std::map<Serial, State> restocks_;
  std::vector<Serial> while_sealed_;  ///< The events that wait for their phase's openings.
  std::optional<std::multimap<Serial, Proof>> proofs_;  ///< Read once a secret wants one.
  Vault vault_;
  std::set<std::string> lost_track_;  ///< The pools with an event that is not open, or is false.
};

}  // namespace

Strings Audit::unchecked() const {
  const char* secret =
      finished ? "the openings are not here" : "covered until the phase or the game ends";
  const std::array<std::tuple<const Coverage*, const char*, const char*, const char*>, 7> kinds = {
      {{&events, "event", "events", "after a fault"},
       {&rolls, "roll", "rolls", secret},
       {&draws, "draw", "draws", secret},
       {&answers, "answer of standing orders", "answers of standing orders", secret},
       {&secrets, "secret entry or attachment", "secret entries and attachments", secret},
       {&packets, "set of moves", "sets of moves", "not received"},
       {&attachments, "attachment", "attachments", "known only by hash"}}};
  Strings sentences;
  for (const auto& [coverage, one, many, why] : kinds) {
    if (coverage->checked < coverage->all) {
      sentences.push_back(
          fmt::format("{}: {}.", counted(coverage->all - coverage->checked, one, many), why));
    }
  }
  return sentences;
}

Audit audit(const EvidenceSource& evidence, const Progress& progress) {
  try {
    return Auditor(evidence, progress).run();
  } catch (const CaseFile::Unreadable& failure) {
    std::rethrow_exception(failure.cause);
  }
}

Audit audit(const Evidence& evidence, const Progress& progress) {
  return audit(evidence.source(), progress);
}

}  // namespace mwif
