#include "mwif_pbem/vassal/chain.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/vassal/comparison.h"

namespace mwif::vassal {
namespace {

constexpr std::size_t most_heads = 2 * limits::max_players;
constexpr std::size_t most_releases = 20;

std::string pieces_differ(std::size_t count) {
  return counted(count, "piece differs", "pieces differ");
}

std::string break_in_words(const Fit& fit, const std::string& earlier) {
  Strings faults;
  if (fit.omitted_steps > 0) {
    faults.push_back("it starts alike, but leaves out or changes the last " +
                     counted(fit.omitted_steps, "step"));
  }
  if (fit.differing > 0) {
    faults.push_back(pieces_differ(fit.differing) + " from where that ends");
  }
  return fmt::format("it neither extends nor continues {}: {}", earlier, join(faults, ", and "));
}

void note_new_steps(const Reading& reading, const std::set<std::size_t>& known, FileNote& note) {
  note.known_steps = static_cast<int>(known.size());
  Strings rolled;
  for (int number = 1; number <= note.step_count; ++number) {
    if (known.contains(static_cast<std::size_t>(number))) {
      continue;
    }
    const LogStep& step = reading.steps[static_cast<std::size_t>(number - 1)];
    if (!step.chat.empty()) {
      note.steps.push_back({number, step.lines()});
    }
    if (step.dice) {
      rolled.push_back(std::to_string(number));
    }
  }
  if (!rolled.empty()) {
    note.flags.push_back(
        {FlagKind::own_dice,
         fmt::format("VASSAL's own dice seem to have been used in {}. Only the dice server's count",
                     rolled.size() == 1
                         ? "step " + rolled.front()
                         : fmt::format("{} steps, from step {}", rolled.size(), rolled.front()))});
  }
}

}  // namespace

ChainReview::ChainReview(Chain& chain, Authorship author, ReadingFinder find)
    : chain_(&chain), author_(std::move(author)), find_(std::move(find)), thread_(chain.thread) {
  if (!author_.sealed_phase) {
    return;
  }
  if (author_.sealed_phase != std::exchange(chain.sealed_phase, author_.sealed_phase)) {
    chain.before_sealed_phase = chain.thread;
    chain.sealed_tips.clear();
  }
  // Nobody has seen another's packet of this phase.
  thread_ = chain.before_sealed_phase;
}

FileNote ChainReview::on_file(const std::string& name, const std::string& key,
                              const Reading& reading, bool disclosed) {
  const FileLink link{key, author_.player + "'s " + name};
  if (!reading.problem.empty()) {
    cast_doubt(link.name + " came in between, and could not be read");
    return {.problem = reading.problem};
  }
  FileNote note{.module = reading.module, .step_count = static_cast<int>(reading.steps.size())};
  const std::set<std::size_t> known = compare(reading, disclosed, note);
  note_new_steps(reading, known, note);
  if (!reading.module.name.empty() && !disclosed) {
    chain_->last_named = link;
  }
  if (reading.steps.empty() && is_named_as_log(name)) {
    note.flags.push_back({FlagKind::empty_log,
                          "this log has no steps, so it shows no move. In VASSAL a log must be "
                          "begun before the moves are made"});
  }
  if (!disclosed) {
    thread_ = {{link}, reading.steps.empty() ? thread_.last_log : link, {}, false};
    has_file_ = true;
  } else if (thread_.heads.size() < most_heads) {
    thread_.heads.insert(thread_.heads.begin(), link);
    thread_.doubt = link.name + " was disclosed in between";
  }
  return note;
}

void ChainReview::cast_doubt(std::string reason) {
  if (!thread_.heads.empty()) {
    thread_.doubt = std::move(reason);
  }
}

void ChainReview::on_missing_file(const std::string& name) {
  thread_.doubt = fmt::format("this folder lacks {}'s {}", author_.player, name);
}

void ChainReview::on_secret_file() {
  cast_doubt(author_.player + " attached a secret file in between");
}

// Whoever opens the save next must make those moves in it.
void ChainReview::on_typed_move() { cast_doubt(author_.player + " has typed moves since"); }

bool ChainReview::compare_modules(const Reading& reading, FileNote& note) {
  const ModuleInfo& own = reading.module;
  if (const std::string release = release_of(own);
      !release.empty() && !contains(chain_->releases, release)) {
    if (!chain_->releases.empty()) {
      note.flags.push_back(
          {FlagKind::other_version,
           fmt::format("it was saved by VASSAL {}, and the game's earlier files by "
                       "{}. An older VASSAL may not open a newer one's files",
                       release, in_words(chain_->releases))});
    }
    chain_->releases.resize(std::min(chain_->releases.size(), most_releases - 1));
    chain_->releases.push_back(release);
  }
  if (thread_.heads.empty() || !chain_->last_named) {
    return true;
  }
  const bool named = !find_(thread_.heads.back().key)->module.name.empty();
  const FileLink& head = named ? thread_.heads.back() : *chain_->last_named;
  const ModuleInfo before = find_(head.key)->module;
  const bool renamed = own.name != before.name;
  if (own.name.empty() || (!renamed && own.version == before.version)) {
    return true;
  }
  note.flags.push_back(
      renamed ? Flag{FlagKind::other_module,
                     fmt::format("it is for the module {}, and {} is for {}", in_quotes(own.name),
                                 head.name, in_quotes(before.name))}
              : Flag{FlagKind::other_version,
                     fmt::format("it is for version {} of the module, and {} is for {}",
                                 in_quotes(own.version), head.name, in_quotes(before.version))});
  return false;
}

std::string ChainReview::excuse_for(const Reading& reading, bool disclosed) const {
  if (disclosed) {
    return "it was kept secret until now";
  }
  if (author_.amends) {
    return "an amendment is meant to change the position";
  }
  if (reading.steps.empty()) {
    return "a save has no steps that could show why";
  }
  if (author_.phase == chain_->amended_phase) {
    return "the log was amended during this phase";
  }
  if (thread_.forked) {
    return "the players' saves had forked, and had to be merged";
  }
  if (thread_.doubt.empty() && author_.sealed_phase && author_.has_teammate && !has_file_) {
    return "teammates can share a save in a simultaneous phase";
  }
  return thread_.doubt;
}

std::set<std::size_t> ChainReview::compare(const Reading& reading, bool disclosed, FileNote& note) {
  const bool same_module = compare_modules(reading, note);
  if (thread_.heads.empty()) {
    note.unchecked = thread_.doubt.empty() ? "there is no earlier VASSAL file" : thread_.doubt;
    return {};
  }
  std::optional<Fit> best;
  std::string earlier;
  for (const FileLink& head : thread_.heads) {
    if (Fit fit = fit_of(*find_(head.key), reading); !best || !best->is_better_than(fit)) {
      best = std::move(fit);
      earlier = head.name;
    }
  }
  std::set<std::size_t> known = best.value().repeated;
  // Steps that come after a save's position are new, however like the last log's they are.
  if (thread_.last_log && thread_.last_log->key != thread_.heads.back().key) {
    const std::set<std::size_t> logged = fit_of(*find_(thread_.last_log->key), reading).repeated;
    known.insert(logged.begin(), logged.upper_bound(best->last_meeting));
  }
  if (best->is_exact()) {
    note.follows = earlier;
    return known;
  }
  parted_ = true;
  std::string excuse = same_module ? excuse_for(reading, disclosed) : "the module has changed";
  if (excuse.empty() && !best->is_broken()) {
    excuse = "decks, stacks, refreshed counters or another VASSAL can cause that";
  }
  if (excuse.empty()) {
    note.flags.push_back({FlagKind::broken_chain, break_in_words(*best, earlier)});
  } else {
    note.unchecked = fmt::format("{} from where {} ends, but {}",
                                 pieces_differ(best->differing + best->doubtful), earlier, excuse);
  }
  return known;
}

void ChainReview::finish() {
  if (author_.amends) {
    chain_->amended_phase = author_.phase;
  } else if (parted_ && author_.phase == chain_->amended_phase) {
    thread_.doubt = "the log was amended while that was being made";
  }
  if (!has_file_ && author_.amends) {
    cast_doubt("the log was amended since");
  }
  if (author_.sealed_phase) {
    finish_sealed();
  } else {
    chain_->thread = thread_;
  }
}

void ChainReview::finish_sealed() {
  Thread& after = chain_->thread;
  const Thread& before = chain_->before_sealed_phase;
  if (has_file_) {
    chain_->sealed_tips.push_back(thread_.heads.back());
    after.heads = chain_->sealed_tips;
    after.last_log = thread_.last_log;
    after.forked = after.heads.size() > 1 || before.forked;
    after.doubt = after.doubt == before.doubt ? "" : after.doubt;
  }
  if (!thread_.doubt.empty() && thread_.doubt != before.doubt) {
    after.doubt = thread_.doubt;
  }
}

}  // namespace mwif::vassal
