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
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/overtaken_throws.h"
#include "mwif_pbem/games/shipped_games.h"
#include "mwif_pbem/record_log/amendment.h"
#include "mwif_pbem/record_log/processor.h"
#include "mwif_pbem/report/report.h"

namespace mwif {
namespace {

/// How far the checks that need no history may run ahead.
constexpr std::size_t events_ahead = 256;
constexpr std::size_t packets_ahead = 16;
/// Parsed, so many larger events could fill the memory.
constexpr std::size_t largest_event_ahead = 8 * limits::kib;

/// What cannot be read is nobody's fault in the game, so it passes every `catch` of an Error.
struct Unreadable : std::exception {
  std::exception_ptr cause = std::current_exception();
};

template <class Read>
auto reading(const Read& read) {
  try {
    return read();
  } catch (const Error&) {
    throw Unreadable();
  }
}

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

struct Examined {
  Event done;
  std::map<Serial, Throw> throws;
  Packet packet;
  std::vector<Attachment> files;
  std::optional<Error> fault;
};

class Auditor {
 public:
  Auditor(const EvidenceSource& evidence, const Progress& progress)
      : evidence_(&evidence),
        progress_(&progress),
        terms_(evidence.charter),
        state_(State::initial(terms_)) {}

  Audit run() && {
    openings_.add(evidence_->openings);
    replay_journal();
    const Situation now(terms_, state_);
    out_.name = terms_.charter().name;
    out_.game = terms_.id();
    out_.server_key = now.server().key;
    out_.roster = roster_fingerprint(terms_, state_);
    out_.moment = now.moment();
    out_.finished = state_.status == Status::finished;
    out_.log_head = state_.log_head;
    check_log(now.table());
    list_undone(now.table());
    return std::move(out_);
  }

 private:
  [[nodiscard]] Event event_number(std::size_t number) const {
    return reading([&] { return EvidenceSource::decoded(evidence_->event(number), number); });
  }

  [[nodiscard]] Bytes packet(Serial serial) const {
    return reading([&] { return evidence_->packet(serial); });
  }

  [[nodiscard]] Event event(Serial serial) const {
    if (serial < 1 || serial > state_.serial()) {
      reject("no-event", fmt::format("the journal has no event #{}", serial));
    }
    return event_number(static_cast<std::size_t>(serial - 1));
  }

  bool attempt(const std::string& what, const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      out_.faults.emplace_back(Fault::verification, error.code(), what + ": " + error.what());
      return false;
    }
  }

  void replay_journal() {
    out_.events.all = evidence_->events;
    if (!attempt("the journal", [&] {
          run_ahead(out_.events.all, events_ahead, std::bind_front(&Auditor::prepare_event, this));
        })) {
      std::ranges::rotate(out_.faults, out_.faults.end() - 1);
    }
    check_unsealed();
  }

  [[nodiscard]] Sequel prepare_event(std::size_t number) {
    std::optional<CheckedEvent> checked;
    if (const Bytes bytes = reading([&] { return evidence_->event(number); });
        bytes.size() <= largest_event_ahead) {
      checked = checked_by_itself(reading([&] { return EvidenceSource::decoded(bytes, number); }));
    }
    if (!checked) {
      return [this, number] { follow(event_number(number), std::nullopt); };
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
    openings_.add(next.openings);
    if (state_.phase.sealed.empty()) {
      check_unsealed();
      check_in_turn(next);
    } else {
      while_sealed_.push_back(next.serial());
    }
    (*progress_)("Checking the events", ++out_.events.checked, out_.events.all);
  }

  void check_unsealed() {
    for (const Serial serial : std::exchange(while_sealed_, {})) {
      check_in_turn(event(serial));
    }
  }

  void check_in_turn(const Event& next) {
    if (const auto& cover = next.outcome().cover; cover && !openings_.has(*cover)) {
      open_by_proof(next.serial(), *cover);
    }
    attempt("event #" + std::to_string(next.serial()), [&] { check_event(next); });
  }

  void note_change(const Event& next, const Transition& transition) {
    if (!transition.told.empty()) {
      out_.changes.push_back(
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
      out_.doubts.push_back(fmt::format(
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
        if (is_throw(event(each).kind()) && listed.insert(each).second) {
          attempt(fmt::format("event #{}", each), [&] { lines[each] = line_of(throw_at(each)); });
        }
      }
      for (const Logged& logged : undone.log) {
        if (logged.packet) {
          lines[logged.serial] = fmt::format("Packet #{}: {}, {}, {}.", logged.serial,
                                             event(logged.serial).receipt.document.player,
                                             moment_name(table, logged.turn, logged.impulse),
                                             table.ruleset->phase(logged.phase).label());
        }
      }
      std::ranges::copy(
          std::views::values(lines),
          std::back_inserter(
              std::ranges::find(out_.changes, serial, &AuditedChange::serial)->undone));
    }
  }

  void restock(const Event& next) {
    const State state = std::move(restocks_.extract(next.serial()).mapped());
    const Digest& cover = next.outcome().cover.value();
    lost_track_.clear();
    std::ranges::copy(std::views::keys(state.pools), std::inserter(lost_track_, lost_track_.end()));
    vault_ = {};
    if (!openings_.has(cover)) {
      return;
    }
    if (auto vault = Vault::restocked(state, openings_.open<Digest>(cover), [&](Serial serial) {
          return throw_of(event(serial), openings_);
        })) {
      vault_ = std::move(*vault);
      lost_track_.clear();
    }
  }

  /// What the packets disclose, as far as a true game could.
  [[nodiscard]] std::multimap<Serial, Proof> all_proofs() const {
    std::multimap<Serial, Proof> proofs;
    std::size_t size = 0;
    for (auto serial = evidence_->packets.begin();
         serial != evidence_->packets.end() && size <= limits::bundle_bytes; ++serial) {
      const Bytes bytes = packet(*serial);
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
        continue;  // `check_log` names it.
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
          openings_.add(opening);
        }
      } catch (const Error&) {
        continue;  // The same holds.
      }
    }
  }

  void check_event(const Event& next) {
    for (const auto& cover : {next.body().cover, next.body().key, next.outcome().cover}) {
      if (cover && evidence_->released && next.serial() > evidence_->handed &&
          !openings_.has(*cover)) {
        out_.faults.emplace_back(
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
               throw_at(next.serial()), [&](Serial serial) { return event(serial); }, finder())) {
        out_.doubts.push_back(fmt::format("{}'s {} #{}: {}.", next.receipt.document.player,
                                          name_of(next.kind()), next.serial(), doubt));
      }
    }
  }

  void recheck(const Answer& answer, const Purpose& purpose) {
    // `apply` has worked out a default for itself.
    const auto cover = answer.orders == 0 ? std::nullopt : event(answer.orders).body().cover;
    out_.answers.count(!cover || openings_.has(*cover));
    if (cover && openings_.has(*cover)) {
      const auto orders = openings_.open<Orders>(*cover);
      check_orders(terms_.charter().ruleset, orders);
      check_answer(terms_.charter().ruleset, orders, answer, purpose, terms_.charter().semantics);
    }
  }

  void enter_chits(const Event& next) {
    const Purpose& change = next.body().purpose.value();
    const Digest& cover = next.outcome().cover.value();
    if (lost_track_.insert(change.pool).second && openings_.has(cover)) {
      vault_.enter(change, openings_.open<std::vector<Digest>>(cover));
      lost_track_.erase(change.pool);
    }
  }

  void check_dice(const Event& next) {
    Coverage& coverage = next.kind() == Kind::roll ? out_.rolls : out_.draws;
    ++coverage.all;
    const Throw thrown = throw_of(next, openings_);
    if (!thrown.purpose || thrown.purpose->pool.empty()) {
      coverage.checked += thrown.result ? 1U : 0U;
      // Only a referee knows whose each of its dice is, so those are counted with their packets.
      if (thrown.result && !terms_.charter().referee) {
        out_.dice.add(Situation(terms_, state_).table(), thrown);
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

  [[nodiscard]] Throw throw_at(Serial serial) const {
    const Event thrown = event(serial);
    if (!thrown.outcome().cover) {
      return throw_of(thrown, openings_);
    }
    // A false secret is the server's fault, and not that of the packet which holds its place.
    const Throw unopened = unopened_throw_of(thrown, openings_);
    return unopened.is_secret() ? unopened : throw_of(thrown, openings_);
  }

  void check_log(const Table& table) {
    const Catalog catalog = Catalog::from(terms_.charter().catalog.parsed());
    const Units units = Units::parse(terms_.charter().units);
    const auto referee = referee_of(terms_.charter());
    const Vocabulary words{&catalog, table, &units.names, referee.get()};
    Processor processor(words, units.board);
    processor.leave_unworded();
    run_ahead(log_.size(), packets_ahead, [&](std::size_t index) -> Sequel {
      const Logged& logged = log_[index];
      const bool is_move = !logged.packet && moves_board(logged.serial, referee != nullptr);
      return [&, index, is_move, examined = examine(words, logged)]() mutable {
        if (logged.packet) {
          out_.packets.count(examined.has_value());
          board_known_ = board_known_ && examined && !examined->fault;
        } else if (is_move) {
          processor.packet({logged.seat, logged.phase, logged.phasing},
                           {item_of(throw_at(logged.serial))}, finder());
        }
        if (examined) {
          attempt(fmt::format("{}'s moves of event #{}", table.names[logged.seat.index()],
                              logged.serial),
                  [&] { process(processor, logged, *examined); });
        }
        (*progress_)("Checking the moves", index + 1, log_.size());
      };
    });
  }

  /// For an event that stands in the log by itself.
  [[nodiscard]] bool moves_board(Serial serial, bool refereed) const {
    const Event bare = event(serial);
    return is_throw(bare.kind()) && (refereed || bare.outcome().cover);
  }

  /// It reads each throw once, and keeps it in `known`.
  [[nodiscard]] ThrowFinder finder(std::map<Serial, Throw>& known) const {
    return [this, &known](Serial serial) {
      const auto found = known.find(serial);
      return found != known.end() ? found->second
                                  : known.emplace(serial, throw_at(serial)).first->second;
    };
  }

  [[nodiscard]] ThrowFinder finder() const {
    return [this](Serial serial) { return throw_at(serial); };
  }

  /// All that needs no board. Nothing where there is no packet.
  [[nodiscard]] std::optional<Examined> examine(const Vocabulary& words,
                                                const Logged& logged) const {
    if (!logged.packet || !std::ranges::binary_search(evidence_->packets, logged.serial)) {
      return std::nullopt;
    }
    const Bytes bytes = packet(logged.serial);
    Examined examined{event(logged.serial), {}, {}, {}, {}};
    const ThrowFinder find = finder(examined.throws);
    const FileCheck note_file = [&](const Attachment& file) {
      examined.files.push_back(file);
      return true;
    };
    try {
      if (sha256(bytes) != logged.packet) {
        reject("changed-move", "this copy is not the one that they lodged");
      }
      examined.packet = logged.amends ? check_amendment(words, bytes, examined.done, note_file)
                                      : check_packet(bytes, examined.done, find, note_file);
      check_entries(words, logged.seat, examined.packet.items, logged.phasing, find);
    } catch (const Error& error) {
      examined.fault = error;
    }
    return examined;
  }

  void process(Processor& processor, const Logged& logged, Examined& examined) {
    for (const Attachment& file : examined.files) {
      out_.attachments.count(evidence_->has_file &&
                             reading([&] { return evidence_->has_file(file); }));
    }
    if (examined.fault) {
      throw Error(*examined.fault);
    }
    const Items& items = examined.packet.items;
    const Body& done = examined.done.body();
    Transactions transactions =
        processor.packet({logged.seat, logged.phase, logged.phasing, true, logged.amends}, items,
                         finder(examined.throws));
    if (!logged.amends) {
      transactions.push_back(processor.finish(
          {"Done", {logged.seat.text(), "", "", ""}}, logged.seat,
          (done.cover ? openings_.open<Decision>(*done.cover) : done.decision.value()).eliminates));
    }
    if (processor.words().referee != nullptr && !logged.amends &&
        std::exchange(board_known_, false)) {
      check_legal(transactions);
      board_known_ = true;
    }
    for (const Transaction& transaction : transactions) {
      for (const ProcessedLine& line : transaction.lines) {
        out_.flagged += line.flags.empty() ? 0U : 1U;
        count_refereed_dice(terms_.charter().ruleset, line, out_.dice);
      }
    }

    for (const Item& item : items) {
      if (item.hidden) {
        check_secret(*item.hidden, done.key.value());
      }
    }
  }

  void check_secret(const Hidden& hidden, const Digest& key) {
    out_.secrets.count(openings_.has(key));
    if (openings_.has(key) && !uncover(hidden, {openings_.open<age::Identity>(key)})) {
      reject("false-secret", "a secret in it does not open with the key that they lodged");
    }
  }

  const EvidenceSource* evidence_;
  const Progress* progress_;
  Terms terms_;
  State state_;
  Time latest_date_ = terms_.charter().created;
  Time date_before_proposal_;
  std::vector<Logged> log_;
  std::map<Serial, Undone> undone_;  ///< By the rewind.
  std::map<Serial, State> restocks_;
  std::vector<Serial> while_sealed_;  ///< The events that wait for their phase's openings.
  Openings openings_;
  std::optional<std::multimap<Serial, Proof>> proofs_;  ///< Read once a secret wants one.
  Vault vault_;
  std::set<std::string> lost_track_;  ///< The pools with an event that is not open, or is false.
  bool board_known_ =
      true;  ///< No packet so far is missing or false, so a referee can judge the next.
  Audit out_;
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
  } catch (const Unreadable& failure) {
    std::rethrow_exception(failure.cause);
  }
}

Audit audit(const Evidence& evidence, const Progress& progress) {
  return audit(evidence.source(), progress);
}

}  // namespace mwif
