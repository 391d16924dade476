#include "mwif_pbem/play/turn/combat_step.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/live_question.h"
#include "common/rules/quantity.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/play/turn/live_answers.h"

namespace mwif {
namespace {

constexpr std::string_view combats_name = "combats";
constexpr std::size_t most_combat_bytes = 256 * limits::kib;

struct TriedThrow {
  int answers = 0;    ///< How many had been given by then.
  Serial serial = 0;  ///< 0 where the throw was refused.

  MWIF_FIELDS(answers, serial)
};

struct CombatWalk {
  CombatStart start{};
  std::string kind{};
  std::string power{};
  Stated stated{};
  Strings answers{};
  std::vector<TriedThrow> throws{};

  /// A throw has made so many answers final.
  [[nodiscard]] int settled() const {
    int count = 0;
    for (const TriedThrow& tried : throws) {
      count = tried.serial == 0 ? count : tried.answers;
    }
    return count;
  }

  MWIF_FIELDS(start, kind, power, stated, answers, throws)
};

std::string point_of(const CombatWalk& walk) { return sha256(encode(walk)).brief(); }

struct StoredCombats {
  Format format;
  Digest phase;
  std::map<std::string, CombatWalk> walks;  ///< By subject.
  Strings subjects{};

  MWIF_FIELDS(format, phase, walks, subjects)
};

/// Answers from a walk, and throws `Unanswered` at the first question that it has no answer to.
/// With a sheet it throws that at the first throw which it may not make.
class Replayer : public CombatQuestions {
 public:
  struct Unanswered : std::exception {};

  Replayer(Session& open, CombatWalk& walk, CombatStep& step, std::optional<CombatSheet> sheet)
      : CombatQuestions(open, walk.stated),
        walk_(&walk),
        step_(&step),
        sheet_(std::move(sheet)),
        typed_(walk.answers.size()) {}

  std::string pose(const Prompt& prompt, const Check& check) override {
    if (given_ == walk_->answers.size() || !is_taken(walk_->answers[given_], check)) {
      drop_unused();
      if (!sheet_) {
        step_->prompt = prompt;
        throw Unanswered();
      }
      walk_->answers.emplace_back();
    }
    const std::string& typed = walk_->answers[given_++];
    return *step_->lines
                .emplace_back(CombatLine{prompt.text, typed.empty() ? prompt.usual : typed, prompt})
                .answer;
  }

  void narrate(const std::string& line) override { step_->lines.push_back({line}); }

  void note_refusal(const Error& error) override {
    if (sheet_ && thrown_ == walk_->throws.size()) {
      step_->refusal = error;
      throw Unanswered();
    }
    if (thrown_ == walk_->throws.size()) {
      walk_->throws.push_back({static_cast<int>(given_), 0});
      step_->refusal = error;
    }
    ++thrown_;
  }

  Throw make_throw(Kind kind, const Purpose& purpose) override {
    if (thrown_ == walk_->throws.size()) {
      if (sheet_) {
        stop_unless_asked(purpose);
      }
      walk_->throws.push_back(
          {static_cast<int>(given_), CombatQuestions::make_throw(kind, purpose).serial});
      step_->next.reset();
    }
    for (CombatLine& line : step_->lines) {
      line.final = true;
    }
    const Serial serial = walk_->throws[thrown_].serial;
    if (serial == 0) {
      refuse("bad-ask", "this was refused before");
    }
    ++thrown_;
    return journal::throw_at(session().folder(), serial);
  }

  /// Drops an answer that was refused, or that came after the last question.
  void drop_unused() {
    walk_->answers.resize(given_);
    typed_ = std::min(typed_, given_);
  }

  /// A usual answer is kept only once a throw has made it final.
  void finish() {
    drop_unused();
    walk_->answers.resize(std::max(typed_, static_cast<std::size_t>(walk_->settled())));
  }

 private:
  void stop_unless_asked(const Purpose& purpose) {
    step_->next = {session().folder().terms().charter().ruleset->thrown_step(purpose.step)->name,
                   purpose.dice ? purpose.dice->text() : "", purpose.stated, purpose.from};
    if (!std::exchange(sheet_.value().go, false) || step_->refusal) {
      throw Unanswered();
    }
  }

  bool is_taken(const std::string& typed, const Check& check) {
    try {
      if (check && !typed.empty()) {
        check(typed);
      }
      return true;
    } catch (const Error& error) {
      step_->refusal = error;
      return false;
    }
  }

  CombatWalk* walk_;
  CombatStep* step_;
  std::optional<CombatSheet> sheet_;
  std::size_t typed_;  ///< How many of the answers are the player's own.
  std::size_t given_ = 0;
  std::size_t thrown_ = 0;
};

StoredCombats stored_combats(const Folder& folder) {
  if (const std::string stored = folder.secret(combats_name); !stored.empty()) {
    if (auto combats = decode<StoredCombats>(stored); combats.phase == folder.state().phase.id) {
      return combats;
    }
  }
  return {{}, folder.state().phase.id, {}};
}

/// True if the subject has a throw that the walk lacks: one made by hand, or just before a crash.
bool has_other_throw(const Folder& folder, const CombatWalk& walk, const std::string& subject) {
  return std::ranges::any_of(folder.me().unbound, [&](Serial serial) {
    return serial > walk.start.latest &&
           std::ranges::count(walk.throws, serial, &TriedThrow::serial) == 0 &&
           same_value(journal::throw_at(folder, serial).purpose.value().subject, subject);
  });
}

void keep_answers(CombatWalk& walk, std::ptrdiff_t count) {
  walk.answers.resize(static_cast<std::size_t>(count));
  std::erase_if(walk.throws, [&](const TriedThrow& tried) { return tried.answers > count; });
}

void take_input(CombatWalk& walk, const CombatInput& input) {
  Strings answers = input.answer ? Strings{*input.answer} : Strings();
  if (input.sheet && input.sheet->answers) {
    keep_answers(walk, walk.settled());
    answers = *input.sheet->answers;
  } else if (input.back && std::ssize(walk.answers) == walk.settled()) {
    refuse("undo-barrier", "there is no answer to take back: all before an ask or a roll is final");
  } else if (input.back) {
    keep_answers(walk, std::ssize(walk.answers) - 1);
  }
  for (const std::string& answer : answers) {
    walk.answers.push_back(squeeze(valid_utf8(answer)));
  }
}

/// Starts the walk again where the wish or the game has changed under it.
void renew(const Folder& folder, CombatWalk& walk, const CombatWish& wish, bool anew) {
  if (anew || (!wish.step.empty() && wish.step != walk.kind)) {
    walk = {combat_start(folder), wish.step, wish.power, wish.stated};
    return;
  }
  const std::string power = wish.power.empty() ? walk.power : wish.power;
  const Stated stated = wish.stated.empty() ? walk.stated : wish.stated;
  if (power != walk.power || stated != walk.stated || has_other_throw(folder, walk, wish.subject)) {
    walk = {combat_start(folder), walk.kind, power, stated};
  }
}

CombatStep replay_walk(Session& session, const std::string& subject, CombatWalk& walk,
                       const std::optional<CombatSheet>& sheet) {
  CombatStep step;
  Replayer replayer(session, walk, step, sheet);
  try {
    walk_combat(replayer, {subject, walk.kind, walk.power, walk.stated}, walk.start);
  } catch (const Replayer::Unanswered&) {  // NOLINT(bugprone-empty-catch): `step` has the question
  } catch (const Error& error) {
    if (error.code() != answer_awaited) {
      throw;
    }
    step.waiting = error;
    step.next.reset();
  }
  replayer.finish();
  step.at = point_of(walk);
  step.can_go_back = std::ssize(walk.answers) > walk.settled();
  return step;
}

void drop_walk(Folder& folder, StoredCombats combats, const std::string& key) {
  if (const auto walk = combats.walks.find(key);
      walk != combats.walks.end() && walk->second.settled() > 0) {
    refuse("undo-barrier", "this combat has had an ask or a roll, and that is final");
  }
  combats.walks.erase(key);
  std::erase_if(combats.subjects,
                [&](const std::string& subject) { return key_of(subject) == key; });
  folder.set_secret(combats_name, encode(combats));
}

}  // namespace

Strings combats_begun(const Folder& folder) { return stored_combats(folder).subjects; }

CombatStep step_combat(Session& session, const CombatWish& wish, const CombatInput& input) {
  Folder& folder = session.folder();
  const std::string subject = combat_subject(folder, wish.subject);
  check_label("a combat's place", subject, limits::label_bytes);
  const std::string key = key_of(subject);
  std::optional<CombatSheet> sheet = input.sheet;
  if (sheet && sheet->drop) {
    drop_walk(folder, stored_combats(folder), key);
    return {};
  }
  // An answer that leads to no throw needs no network.
  if (input.restart || pending_request(folder) || awaits_answer(folder) ||
      !stored_combats(folder).walks.contains(key)) {
    session.fetch();
  }
  check_can_draft(session);
  StoredCombats combats = stored_combats(folder);
  const auto [place, is_new] = combats.walks.try_emplace(key);
  if (is_new) {
    combats.subjects.push_back(subject);
  }
  CombatWalk& walk = place->second;
  const std::string before = point_of(walk);
  renew(folder, walk, {subject, wish.step, wish.power, wish.stated}, is_new || input.restart);
  if (point_of(walk) == (input.at.empty() ? before : input.at) || (is_new && input.at.empty())) {
    take_input(walk, input);
  } else if (input.answer || input.back || (sheet && (sheet->answers || sheet->go))) {
    session.news().tell("answer-stale", "The combat has moved on, so that answer was not taken.");
    sheet = sheet ? std::optional(CombatSheet()) : std::nullopt;
  }
  if (encode(combats).size() > most_combat_bytes) {
    refuse("too-large", fmt::format("the answers of one phase's combats hold at most {} KiB",
                                    most_combat_bytes / limits::kib));
  }
  CombatStep step = replay_walk(session, subject, walk, sheet);
  folder.set_secret(combats_name, encode(combats));
  return step;
}

}  // namespace mwif
