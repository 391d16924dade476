#include "mwif_pbem/play/review/log_queries.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/unicode.h"
#include "mwif_pbem/folder/bookmarks.h"
#include "mwif_pbem/folder/fog_of_war.h"
#include "mwif_pbem/record_log/effect.h"

namespace mwif {
namespace {

bool covers(const Stretch& stretch, const Section& section) {
  return stretch.turn.value_or(section.turn) == section.turn &&
         stretch.impulse.value_or(section.impulse) == section.impulse;
}

bool touches(const Stretch& stretch, std::int64_t first, std::int64_t last) {
  return stretch.first.value_or(last) <= last && stretch.last.value_or(first) >= first;
}

bool is_past(const Stretch& stretch, const Section& section) {
  return stretch.turn.value_or(section.turn) < section.turn ||
         (stretch.last && *stretch.last <= section.transactions.back().last());
}

history::Start start_of(const Stretch& stretch) {
  return {stretch.turn.value_or(0), stretch.first.value_or(0)};
}

/// Follows one unit or task force through the log.
class Trail {
 public:
  explicit Trail(const std::string& id) : key_(key_of(id)) {}

  /// Must be shown every transaction, before its lines.
  void follow(const Transaction& transaction) {
    changed_ = false;
    carriers_ = {key_, key_of(force_)};
    for (const Change<Piece>& change : transaction.changes.pieces) {
      if (change.key == key_) {
        changed_ = true;
        force_ = change.after ? change.after->force : "";
        carriers_.push_back(key_of(force_));
      }
    }
  }

  [[nodiscard]] bool is_in(const Catalog& catalog, const Entry& entry) const {
    Strings keys = pieces_in(catalog, entry);
    std::ranges::transform(keys, keys.begin(), key_of);
    const Code* code = catalog.find(entry.code);
    if (keys.empty()) {
      return changed_ && code != nullptr && code->state;
    }
    return contains(keys, key_) || (keys.size() == 1 && contains(carriers_, keys.front()));
  }

 private:
  std::string key_;
  std::string force_;
  Strings carriers_;
  bool changed_ = false;
};

bool passes(const LineFilter& filter, const ProcessedLine& line) {
  return touches(filter.stretch, line.numbered.number, line.numbered.number) &&
         (filter.code.empty() || lower(filter.code) == lower(line.numbered.entry.code)) &&
         (!filter.flagged || !line.flags.empty());
}

/// `after` with the section's transactions from `first` on taken back.
Board wound_back(Board after, const Section& section, Transactions::const_iterator first) {
  for (auto each = section.transactions.end(); each != first;) {
    after.undo((--each)->changes);
  }
  return after;
}

void play(Replay& result, bool backwards) {
  for (const Section& section : result.sections) {
    for (const Transaction& transaction : section.transactions) {
      result.board.redo(transaction.changes);
      result.entry = transaction.last();
    }
  }
  if (!backwards) {
    return;
  }
  std::ranges::reverse(result.sections);
  for (Section& section : result.sections) {
    std::ranges::reverse(section.transactions);
    for (const Transaction& transaction : section.transactions) {
      result.board.undo(transaction.changes);
      result.entry = transaction.first() - 1;
    }
  }
}

}  // namespace

void each_line(const Folder& folder, const LineFilter& filter, const LineVisitor& visit) {
  const bool any_piece = filter.piece.empty();
  Trail trail(filter.piece);
  bool met = any_piece || folder.units().board.find(filter.piece) != nullptr;
  // Which task force a unit is in follows from all that came before.
  history::Start start = any_piece ? start_of(filter.stretch) : history::Start();
  start.places = filter.recent ? bookmarks::places_before_recent(folder) : 0;
  history::walk_from(folder, start, [&](Section& section, const Board& after) {
    const bool wanted =
        covers(filter.stretch, section) && (!filter.player || filter.player == section.author);
    if (!filter.through_fog && (wanted || !met)) {
      fog::veil(folder, section, after);
    }
    for (const Transaction& transaction : section.transactions) {
      trail.follow(transaction);
      for (const ProcessedLine& line : transaction.lines) {
        const bool its = any_piece || trail.is_in(folder.catalog(), line.numbered.entry);
        met = met || its;
        if (its && wanted && passes(filter, line)) {
          visit(section, line);
        }
      }
    }
    return !met || !is_past(filter.stretch, section);
  });
  if (!met && !filter.recent) {
    refuse("no-unit", "the log has no unit or task force " + in_quotes(filter.piece) + "." +
                          did_you_mean(filter.piece, folder.units().names.all('U')));
  }
}

std::vector<LineFilter> parts_backwards(const Folder& folder, LineFilter filter) {
  std::vector<LineFilter> parts;
  if (filter.piece.empty() && !filter.recent && !filter.stretch.turn) {
    std::vector<bookmarks::Mark> marks = bookmarks::all(folder);
    std::ranges::reverse(marks);
    for (const bookmarks::Mark& mark : marks) {
      if (touches(filter.stretch, mark.entries, mark.entries) &&
          filter.stretch.last != mark.entries) {
        parts.emplace_back(filter).stretch.first = mark.entries + 1;
        filter.stretch.last = mark.entries;
      }
    }
  }
  parts.push_back(std::move(filter));
  return parts;
}

BoardAt board_at(const Folder& folder, std::int64_t entry) {
  if (entry == 0) {
    return {folder.units().board, 0, "Before the charter"};
  }
  BoardAt result;
  history::walk_from(folder, {.entry = entry}, [&](const Section& section, const Board& after) {
    result.entry = section.transactions.back().last();
    if (result.entry < entry) {
      return true;
    }
    const auto holder = std::ranges::find_if(
        section.transactions, [&](const Transaction& each) { return each.last() >= entry; });
    result = {wound_back(after, section, holder + 1), holder->last(), section.title};
    return false;
  });
  if (result.entry < entry) {
    refuse("no-entry", fmt::format("there is no E{}: the log ends at E{}", entry, result.entry));
  }
  return result;
}

Replay replay(const Folder& folder, const Stretch& stretch, bool backwards) {
  const bool latest_only = !stretch.turn && (stretch.impulse || (!stretch.first && !stretch.last));
  Replay result;
  std::int64_t end = 0;
  history::Start start = start_of(stretch);
  if (latest_only && !stretch.impulse) {
    start.turn = folder.state().position.turn;
  }
  history::walk_from(folder, start, [&](Section& section, const Board& after) {
    const auto is_wanted = [&](const Transaction& each) {
      return touches(stretch, each.first(), each.last());
    };
    end = section.transactions.back().last();
    const bool past = is_past(stretch, section);
    const auto first = std::ranges::find_if(section.transactions, is_wanted);
    if (!covers(stretch, section) || first == section.transactions.end()) {
      return !past;
    }
    if (latest_only && !result.sections.empty() &&
        std::pair(section.turn, section.impulse) !=
            std::pair(result.sections.back().turn, result.sections.back().impulse)) {
      result.sections.clear();
    }
    if (result.sections.empty()) {
      result.board = wound_back(after, section, first);
    }
    fog::veil(folder, section, after);
    std::erase_if(section.transactions, std::not_fn(is_wanted));
    result.sections.push_back(std::move(section));
    return !past;
  });
  if (result.sections.empty()) {
    refuse("no-entry", "the log has no entries in that stretch",
           stretch.first > end ? fmt::format("It ends at E{}.", end)
                               : prose("{} shows what it has.", Act::log));
  }
  play(result, backwards);
  result.board = fog::seen(folder, result.board);
  return result;
}

}  // namespace mwif
