#include "mwif_pbem/audit/audit.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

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

/// Nothing where it fails by the key that it names itself.
std::optional<CheckedEvent> checked_by_itself(const Event& event) {
  try {
    return CheckedEvent::check(event, event.receipt.document.server_key);
  } catch (const Error&) {
    return std::nullopt;
  }
}

struct Undone {
  Serial after = 0;
  std::vector<Logged> log;
};

struct Examined {
  Packet packet;
  std::vector<Attachment> files;
  std::optional<Error> fault;
};

class Auditor {
 public:
  Auditor(const Evidence& evidence, const Progress& progress)
      : evidence_(&evidence),
        progress_(&progress),
        terms_(evidence.charter),
        state_(State::initial(terms_)) {}

  Audit run() && {
    replay_journal();
    const Situation now(terms_, state_);
    out_.name = terms_.charter().name;
    out_.game = terms_.id();
    out_.server_key = now.server().key;
    out_.roster = roster_fingerprint(terms_, state_);
    out_.moment = now.moment();
    out_.finished = state_.status == Status::finished;
    out_.log_head = state_.log_head;
    gather_openings();
    for (Serial serial = 1; serial <= state_.serial(); ++serial) {
      attempt(fmt::format("event #{}", serial), [&] { check_event(now.table(), event(serial)); });
    }
    check_log(now.table());
    list_undone(now.table());
    return std::move(out_);
  }

 private:
  [[nodiscard]] const Event& event(Serial serial) const {
    if (serial < 1 || serial > state_.serial()) {
      reject("no-event", fmt::format("the journal has no event #{}", serial));
    }
    return evidence_->events[static_cast<std::size_t>(serial - 1)];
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
    out_.events.all = evidence_->events.size();
    attempt("the journal", [&] {
      run_ahead(out_.events.all, events_ahead, [&](std::size_t index) -> Sequel {
        const Event& next = evidence_->events[index];
        return [this, &next, checked = checked_by_itself(next)] { follow(next, checked); };
      });
    });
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
    (*progress_)("Checking the events", ++out_.events.checked, out_.events.all);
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
    const State& state = restocks_.at(next.serial());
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

  void gather_openings() {
    openings_.add(evidence_->openings);
    for (Serial serial = 1; serial <= state_.serial(); ++serial) {
      openings_.add(event(serial).openings);
    }
    for (const auto& [serial, bytes] : evidence_->packets) {
      // A packet has one spelling.
      if (bytes.find(R"("proof":)") == Bytes::npos) {
        continue;
      }
      try {
        for (const Item& item : decode<Packet>(bytes).items) {
          if (item.proof) {
            openings_.add(item.proof->opening());
          }
        }
      } catch (const Error&) {
        continue;  // `check_log` names it.
      }
    }
  }

  void check_event(const Table& table, const Event& next) {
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
      check_dice(table, next);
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

  void check_dice(const Table& table, const Event& next) {
    Coverage& coverage = next.kind() == Kind::roll ? out_.rolls : out_.draws;
    ++coverage.all;
    const Throw thrown = throw_of(next, openings_);
    if (!thrown.purpose || thrown.purpose->pool.empty()) {
      coverage.checked += thrown.result ? 1U : 0U;
      // Only a referee knows whose each of its dice is, so those are counted with their packets.
      if (thrown.result && !terms_.charter().referee) {
        out_.dice.add(table, thrown);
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
    if (!event(serial).outcome().cover) {
      return throw_of(event(serial), openings_);
    }
    // A false secret is the server's fault, and not that of the packet which holds its place.
    const Throw unopened = unopened_throw_of(event(serial), openings_);
    return unopened.is_secret() ? unopened : throw_of(event(serial), openings_);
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
      return [&, index, examined = examine(words, logged)] {
        if (logged.packet) {
          out_.packets.count(examined.has_value());
          board_known_ = board_known_ && examined && !examined->fault;
        } else if (const Event& bare = event(logged.serial);
                   is_throw(bare.kind()) && (referee || bare.outcome().cover)) {
          processor.packet({logged.seat, logged.phase, logged.phasing},
                           {item_of(throw_at(logged.serial))}, finder());
        }
        if (examined) {
          attempt(fmt::format("{}'s packet of event #{}", table.names[logged.seat.index()],
                              logged.serial),
                  [&] { process(processor, logged, *examined); });
        }
        (*progress_)("Checking the moves", index + 1, log_.size());
      };
    });
  }

  [[nodiscard]] ThrowFinder finder() const {
    return [this](Serial serial) { return throw_at(serial); };
  }

  /// All that needs no board. Nothing where there is no packet.
  [[nodiscard]] std::optional<Examined> examine(const Vocabulary& words,
                                                const Logged& logged) const {
    const auto found = evidence_->packets.find(logged.serial);
    if (!logged.packet || found == evidence_->packets.end()) {
      return std::nullopt;
    }
    const Bytes& bytes = found->second;
    Examined examined;
    const FileCheck note_file = [&](const Attachment& file) {
      examined.files.push_back(file);
      return true;
    };
    try {
      if (sha256(bytes) != logged.packet) {
        reject("changed-move", "this copy is not the one that they lodged");
      }
      examined.packet = logged.amends
                            ? check_amendment(words, bytes, event(logged.serial), note_file)
                            : check_packet(bytes, event(logged.serial), finder(), note_file);
      check_entries(words, logged.seat, examined.packet.items, logged.phasing, finder());
    } catch (const Error& error) {
      examined.fault = error;
    }
    return examined;
  }

  void process(Processor& processor, const Logged& logged, const Examined& examined) {
    for (const Attachment& file : examined.files) {
      out_.attachments.count(evidence_->has_file && evidence_->has_file(file));
    }
    if (examined.fault) {
      throw Error(*examined.fault);
    }
    const Packet& packet = examined.packet;
    Transactions transactions = processor.packet(
        {logged.seat, logged.phase, logged.phasing, true, logged.amends}, packet.items, finder());
    if (!logged.amends) {
      const Body& done = event(logged.serial).body();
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

    for (const Item& item : packet.items) {
      if (item.hidden) {
        check_secret(*item.hidden, event(logged.serial).body().key.value());
      }
    }
  }

  void check_secret(const Hidden& hidden, const Digest& key) {
    out_.secrets.count(openings_.has(key));
    if (openings_.has(key) && !uncover(hidden, {openings_.open<age::Identity>(key)})) {
      reject("false-secret", "a secret in it does not open with the key that they lodged");
    }
  }

  const Evidence* evidence_;
  const Progress* progress_;
  Terms terms_;
  State state_;
  Time latest_date_ = terms_.charter().created;
  Time date_before_proposal_;
  std::vector<Logged> log_;
  std::map<Serial, Undone> undone_;  ///< By the rewind.
  std::map<Serial, State> restocks_;
  Openings openings_;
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
       {&packets, "packet", "packets", "not received"},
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

Audit audit(const Evidence& evidence, const Progress& progress) {
  return Auditor(evidence, progress).run();
}

}  // namespace mwif
