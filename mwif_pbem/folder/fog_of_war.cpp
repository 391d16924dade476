#include "mwif_pbem/folder/fog_of_war.h"

#include <ranges>

#include "mwif_pbem/folder/history.h"

namespace mwif::fog {
namespace {

/// What stands in the place of an entry that would give a piece away.
constexpr const char* unseen_code = "Unseen";

Changes in_sight(Changes changes, const Board& seen_before, const Board& seen_after) {
  for (Change<Piece>& change : changes.pieces) {
    const bool was_seen = seen_before.pieces().contains(change.key);
    const bool destroyed = change.after && change.after->state == UnitState::destroyed;
    if (!was_seen) {
      change.before.reset();
    }
    if (!seen_after.pieces().contains(change.key) && !(was_seen && destroyed)) {
      change.after.reset();
    }
  }
  return changes;
}

void retell(ProcessedLine& line, Strings told, const Board& seen_before) {
  Strings sentences = line.told = std::move(told);
  if (!line.thrown) {
    line.numbered.entry = {unseen_code, {}};
  } else {
    std::string& subject = line.thrown->purpose.value().subject;
    if (!subject.empty() && seen_before.find(subject) == nullptr) {
      std::ranges::replace(line.numbered.entry.fields, std::exchange(subject, {}), std::string());
    }
    sentences.insert(sentences.begin(), line_of(*line.thrown));
    sentences.front().pop_back();
  }
  line.unseen = sentences.empty();
  line.words = line.unseen ? "Something happens out of your sight" : join(sentences, ". ");
}

}  // namespace

bool hides_anything(const Folder& folder) {
  return folder.referee() != nullptr && !history::viewing_side(folder).empty();
}

Board seen(const Folder& folder, const Board& board) {
  return hides_anything(folder) ? folder.referee()->seen_by(history::viewing_side(folder), board)
                                : board;
}

void veil(const Folder& folder, Section& section, const Board& after) {
  if (!section.author || !hides_anything(folder)) {
    return;
  }
  const Table table = folder.now().table();
  const std::string viewer = history::viewing_side(folder);
  Board board = after;
  for (const Transaction& transaction : std::views::reverse(section.transactions)) {
    board.undo(transaction.changes);
  }
  Board seen_before = seen(folder, board);
  for (Transaction& transaction : section.transactions) {
    Board retold = board;
    for (ProcessedLine& line : transaction.lines) {
      // The end of a turn tells only of regions and resources, which all can see.
      if (line.told.empty() || line.numbered.entry.code == "Done") {
        continue;
      }
      if (Strings told =
              folder.referee()->take_in_sight_of(table, viewer, table.side_of(*section.author),
                                                 line.numbered.entry, line.thrown, retold);
          told != line.told) {
        retell(line, std::move(told), seen_before);
      }
    }
    board.redo(transaction.changes);
    Board seen_after = seen(folder, board);
    transaction.sighted = in_sight(transaction.changes, seen_before, seen_after);
    seen_before = std::move(seen_after);
  }
}

}  // namespace mwif::fog
