#include "mwif_pbem/play/turn/plan.h"

#include <fmt/core.h>

#include <set>

#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/record_log/effect.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif::plan {
namespace {

constexpr std::string_view plan_name = "plan";
constexpr std::size_t most_entries = 5000;

struct Planned {
  Strings entries;
  std::string side;        ///< Set for a guess at that side's move.
  std::int64_t since = 0;  ///< The places that the log had when it was planned.

  MWIF_FIELDS(entries, side, since)
};

struct Plan {
  Format format;
  std::vector<Planned> steps;

  MWIF_FIELDS(format, steps)
};

/// A guess lapses once that side has played an action, or passed, and the email has come.
std::size_t drop_lapsed(const Folder& folder, Plan& plan) {
  const Table table = folder.now().table();
  const std::int64_t turned = record::turned(folder);
  std::int64_t place = turned;
  for (const Planned& planned : plan.steps) {
    place = planned.side.empty() ? place : std::min(place, planned.since);
  }
  std::map<std::string, std::int64_t> last_action;
  for (const Logged& logged : record::places_after(folder, place)) {
    const Phase& phase = table.ruleset->phase(logged.phase);
    if (++place <= turned && (phase.has_moves || phase.owed.value().group == Group::chose)) {
      last_action[table.side_of(logged.seat)] = place;
    }
  }
  return std::erase_if(plan.steps, [&](const Planned& planned) {
    return !planned.side.empty() && last_action[planned.side] > planned.since;
  });
}

Plan stored_plan(const Folder& folder) {
  const std::string stored = folder.secret(plan_name);
  return stored.empty() ? Plan() : decode<Plan>(stored);
}

Plan live_plan(const Folder& folder) {
  Plan plan = stored_plan(folder);
  drop_lapsed(folder, plan);
  return plan;
}

void store(Folder& folder, const Plan& plan) {
  folder.set_secret(plan_name, plan.steps.empty() ? "" : encode(plan));
}

/// The present board, for steps to be tried on.
class Scratch {
 public:
  explicit Scratch(const Folder& folder)
      : words_(folder.words()),
        name_(folder.me().name),
        own_side_(words_.table.side_of(folder.seat())),
        board_(history::present_board(folder)) {}

  [[nodiscard]] const Board& board() const { return board_; }

  /// Applies the whole step, or none of it.
  Step play(const Planned& planned, std::size_t number) {
    Step step{number, planned.entries, {}, !planned.side.empty(), {}, {}};
    try {
      apply(planned);
    } catch (const Error& error) {
      step.problem = error.what();
    }
    for (const std::string& text : planned.entries) {
      step.words.push_back(
          plain_words(words_, Entry::split(text), board_, step.guess ? planned.side : name_));
    }
    return step;
  }

  /// "" where the entries are this player's own moves. Refuses those that fit no side.
  [[nodiscard]] std::string side_for(const Strings& entries) {
    Strings sides = {""};
    for (const Side& side : words_.table.ruleset->sides) {
      if (side.name != own_side_) {
        sides.push_back(side.name);
      }
    }
    for (const std::string& side : sides) {
      try {
        board_.undo(apply({entries, side, 0}));
        return side;
      } catch (const Error& error) {
        if (error.code() != wrong_side || side == sides.back()) {
          throw;
        }
      }
    }
    return "";
  }

 private:
  Changes apply(const Planned& planned) {
    Changes changes;
    try {
      for (const std::string& text : planned.entries) {
        apply_entry(words_, Entry::split(text), planned.side.empty() ? own_side_ : planned.side,
                    board_, changes);
      }
    } catch (const Error&) {
      board_.undo(changes);
      throw;
    }
    return changes;
  }

  Vocabulary words_;
  std::string name_;
  std::string own_side_;
  Board board_;
};

std::vector<WrittenEntries> transactions_in(const Catalog& catalog, const WrittenEntries& entries,
                                            bool together) {
  std::vector<WrittenEntries> groups;
  for (const WrittenEntry& written : entries) {
    const Entry& entry = written.typed.entry;
    within(written.place, [&] {
      check_not_derived(catalog, entry);
      if (const Code* code = catalog.find(entry.code); code != nullptr && !code->rolls.empty()) {
        refuse("bad-plan", entry.code + " reports a roll, and a roll cannot be planned");
      }
    });
    const std::string& number = written.typed.transaction;
    if (groups.empty() ||
        (!together && (number.empty() || number != groups.back().back().typed.transaction))) {
      groups.emplace_back();
    }
    groups.back().push_back(written);
  }
  return groups;
}

/// A code that names no steps belongs wherever each player moves units.
bool belongs_in(const Phase& phase, const std::vector<OpenStep>& open, const Catalog& catalog,
                const Planned& planned) {
  bool named = false;
  for (const std::string& text : planned.entries) {
    const Code* code = catalog.find(Entry::split(text).code);
    if (code != nullptr && !code->steps.empty()) {
      named = true;
      if (std::ranges::none_of(
              open, [&](const OpenStep& step) { return is_under_any(step.id, code->steps); })) {
        return false;
      }
    }
  }
  return !phase.bare && (named || phase.owed.value().each);
}

/// This player's own steps that belong in the present phase, and follow no step of the same unit
/// that must wait.
std::vector<std::size_t> due_now(const Folder& folder, const Plan& plan) {
  std::vector<std::size_t> due;
  if (plan.steps.empty()) {
    return due;
  }
  const Situation now = folder.now();
  const std::vector<OpenStep> open = open_steps(now.table(), now.position());
  std::set<std::string> waiting;
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    const Planned& planned = plan.steps[index];
    if (!planned.side.empty()) {
      continue;
    }
    Strings keys;
    for (const std::string& text : planned.entries) {
      std::ranges::transform(pieces_in(folder.catalog(), Entry::split(text)),
                             std::back_inserter(keys), key_of);
    }
    if (belongs_in(now.phase(), open, folder.catalog(), planned) &&
        std::ranges::none_of(keys, [&](const std::string& key) { return waiting.contains(key); })) {
      due.push_back(index);
    } else {
      waiting.insert(keys.begin(), keys.end());
    }
  }
  return due;
}

}  // namespace

Survey survey(const Folder& folder) {
  Plan plan = stored_plan(folder);
  Survey result;
  result.lapsed = drop_lapsed(folder, plan);
  Scratch scratch(folder);
  for (const Planned& planned : plan.steps) {
    result.steps.push_back(scratch.play(planned, result.steps.size() + 1));
  }
  result.board = scratch.board();
  return result;
}

std::vector<Step> add(Session& session, const WrittenEntries& entries, bool together) {
  Folder& folder = session.folder();
  Plan plan = live_plan(folder);
  Scratch scratch(folder);
  std::size_t count = entries.size();
  for (const Planned& planned : plan.steps) {
    scratch.play(planned, 0);
    count += planned.entries.size();
  }
  if (count > most_entries) {
    refuse("too-large", fmt::format("a plan holds at most {} entries", most_entries));
  }
  std::vector<Step> added;
  Remarks remarks(folder.words(), {});
  for (const WrittenEntries& group : transactions_in(folder.catalog(), entries, together)) {
    Planned planned{{}, {}, record::turned(folder)};
    for (const WrittenEntry& written : group) {
      planned.entries.push_back(written.typed.entry.text());
      for (const Flag& flag : remarks.on(written.typed.entry)) {
        session.news().tell("flagged", flag.message);
      }
    }
    planned.side = within(group.front().place, [&] { return scratch.side_for(planned.entries); });
    plan.steps.push_back(planned);
    added.push_back(scratch.play(planned, plan.steps.size()));
  }
  store(folder, plan);
  return added;
}

Step remove(Folder& folder, std::size_t number) {
  Plan plan = live_plan(folder);
  if (plan.steps.empty() || number > plan.steps.size()) {
    refuse("no-plan", plan.steps.empty() ? "your plan is empty"
                                         : fmt::format("your plan has {}, and no move {}",
                                                       counted(plan.steps.size(), "move"), number));
  }
  const std::size_t index = (number == 0 ? plan.steps.size() : number) - 1;
  Step step = survey(folder).steps.at(index);
  plan.steps.erase(plan.steps.begin() + static_cast<std::ptrdiff_t>(index));
  store(folder, plan);
  return step;
}

std::size_t clear(Folder& folder) {
  const std::size_t count = live_plan(folder).steps.size();
  store(folder, {});
  return count;
}

std::size_t count_due(const Folder& folder) { return due_now(folder, stored_plan(folder)).size(); }

std::optional<Step> next(const Session& session) {
  const Folder& folder = session.folder();
  check_can_draft(session);
  const Plan plan = live_plan(folder);
  const std::vector<std::size_t> due = due_now(folder, plan);
  if (due.empty()) {
    return std::nullopt;
  }
  Step step = Scratch(folder).play(plan.steps[due.front()], due.front() + 1);
  if (step.problem.empty()) {
    DraftCheck check(folder);
    for (const std::string& text : step.entries) {
      for (const Flag& flag : check.take(Entry::split(text))) {
        step.warning = flag.kind == FlagKind::late ? flag.message : step.warning;
      }
    }
  }
  return step;
}

Step answer(Session& session, bool yes) {
  Folder& folder = session.folder();
  std::optional<Step> step = next(session);
  if (!step) {
    refuse("no-plan", "your plan has no move for this phase", prose("{} lists it.", Act::plan));
  }
  if (yes && !step->problem.empty()) {
    refuse(inconsistent,
           fmt::format("planned move {} is no longer valid: {}", step->number, step->problem),
           prose("{} drops it.", Act::drop_planned));
  }
  Plan plan = live_plan(folder);
  plan.steps.erase(plan.steps.begin() + static_cast<std::ptrdiff_t>(step->number - 1));
  folder.atomically([&] {
    if (yes) {
      add_entries(session, read_entries(folder.words(), step->entries), true);
    }
    store(folder, plan);
  });
  return std::move(*step);
}

}  // namespace mwif::plan
