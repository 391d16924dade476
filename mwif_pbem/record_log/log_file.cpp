#include "mwif_pbem/record_log/log_file.h"

#include "common/base/unicode.h"
#include "mwif_pbem/record_log/csv.h"

namespace mwif {
namespace {

constexpr std::size_t most_headings = 3;

bool is_column_name(const std::string& cell) {
  return contains(Strings{"code", "type", "kind", "turn", "log", "game", "unit", "line", "row",
                          "name", "num", "seq", "item", "what", "who"},
                  fold(cell));
}

bool holds_values(const Strings& cells) {
  const auto is_id = [](const std::string& cell) {
    return !is_digits(cell) && (numbered("U", cell) || numbered("H", cell) || numbered("E", cell));
  };
  return std::ranges::any_of(cells, is_id) || std::ranges::count_if(cells, is_digits) > 1;
}

/// A mistyped first entry must get its error, so a row with a code or with values is no heading.
bool is_heading(const Catalog& catalog, const Row& row) {
  if (note_text(row.text)) {
    return false;
  }
  const Strings cells = within(row.place, [&] { return cells_of(row.text); });
  const std::string& first = cells[cells.size() > 1 && numbered("E", cells[0]) ? 1 : 0];
  const std::size_t slips = cells.size() > 1 && !is_column_name(first) ? 1 : 0;
  const auto is_it = [&](const std::string& name) { return slips_between(first, name) <= slips; };
  if (std::ranges::any_of(catalog.names(), is_it) ||
      (cells.size() > 1 && catalog.find(cells[1]) != nullptr) || holds_values(cells)) {
    return false;
  }
  return cells.size() == 1
             ? !holds_values(split_list(first, " "))
             : !is_code_name(fold(first)) || contains(first, ' ') || is_column_name(first);
}

}  // namespace

WrittenEntries read_entries(const Vocabulary& words, const Strings& lines) {
  WrittenEntries entries;
  for (const std::string& line : lines) {
    within(in_quotes(line), [&] {
      entries.push_back({read_typed(words, line), in_quotes(line)});
      check_not_derived(*words.catalog, entries.back().typed.entry);
    });
  }
  return entries;
}

WrittenEntries read_log_file(const Vocabulary& words, std::string_view text,
                             const std::string& file, Strings& notices) {
  WrittenEntries entries;
  Strings headings;
  Strings skipped;
  each_row(text, file, [&](const Row& row) {
    if (entries.empty() && headings.size() < most_headings && is_heading(*words.catalog, row)) {
      headings.push_back(row.text);
      skipped.push_back(heading_skipped(row));
    } else if (!contains(headings, row.text)) {
      entries.push_back(
          {within(row.place, [&] { return read_typed(words, row.text); }), row.place});
    }
  });
  if (entries.empty()) {
    refuse("bad-entry", file + " holds no entries",
           "Write one on each line, as in: ULMv, P1, U199, H2010, H2011");
  }
  notices.insert(notices.end(), skipped.begin(), skipped.end());
  return entries;
}

}  // namespace mwif
