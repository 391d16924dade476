#include "mwif_pbem/play/turn/listings.h"

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/record_log/effect.h"
#include "mwif_pbem/record_log/force_pools.h"
#include "mwif_pbem/record_log/units_file.h"

namespace mwif {
namespace {

constexpr std::size_t most_conflicts_named = 5;

void check_can_list(const Session& session, std::string_view what) {
  const Folder& folder = session.folder();
  check_semantics_2(folder.now(), what);
  if (folder.catalog().find("UDef") == nullptr) {
    refuse("bad-entry", "this game's rules do not allow " + std::string(what));
  }
  check_can_draft(session);
}

/// "U250 5th Panzer" also goes by its number or its name.
std::string item_meant(const Strings& items, const std::string& typed) {
  const auto found = std::ranges::find_if(items, [&](const std::string& item) {
    const std::string first = split(item, " ").front();
    return fold(item) == fold(typed) ||
           (!is_digits(first) && numbered("U", first) &&
            (fold(first) == fold(typed) || fold(item.substr(first.size())) == fold(typed)));
  });
  return found == items.end() || contains(items, typed) ? typed : *found;
}

}  // namespace

Items add_units(Session& session, const Path& file) {
  check_can_list(session, "adding units during play");
  const Processor present = history::present(session.folder());
  const Vocabulary& words = present.words();
  Board board = present.board();
  Strings skipped;
  std::size_t conflicts = 0;
  WrittenEntries entries;
  for (const SetUpRow& row : read_set_up(words, read_text_file(file), file.string(), skipped)) {
    Changes changes;
    try {
      within(row.place, [&] {
        apply_entry(words, row.unit.entry(), words.table.side_of(session.folder().seat()), board,
                    changes);
      });
    } catch (const Error& error) {
      if (error.code() != wrong_side) {
        throw;
      }
      if (++conflicts <= most_conflicts_named) {
        skipped.push_back(std::string(error.what()) + ". The row is left out.");
      }
    }
    if (!changes.pieces.empty() || !changes.names.empty()) {
      entries.push_back({{row.unit.entry(), {}, {}}, row.place});
    }
  }
  if (conflicts > most_conflicts_named) {
    skipped.push_back("The same goes for " + counted(conflicts - most_conflicts_named, "more row") +
                      ".");
  }
  session.news().tell_each("row-skipped", skipped);
  return entries.empty() ? Items() : add_entries(session, entries, true);
}

bool is_force_pool(const Folder& folder, const std::string& name) {
  return !folder.state().pools.contains(name) &&
         force_pools::find(history::present_board(folder), name);
}

Items change_force_pool(Session& session, bool puts_in, const std::string& name, Strings items) {
  check_can_list(session, "force pools");
  const Strings held =
      force_pools::find(history::present_board(session.folder()), name).value_or(Strings());
  for (std::string& item : items) {
    item = puts_in ? item : item_meant(held, item);
  }
  WrittenEntries entries;
  for (Entry& entry : force_pools::entries_for(puts_in, name, items)) {
    entries.push_back({{std::move(entry), {}, {}}, "the list"});
  }
  return add_entries(session, entries, true);
}

}  // namespace mwif
