#include "mwif_pbem/record_log/rows.h"

#include <fmt/core.h>

#include "common/base/error.h"
#include "common/base/unicode.h"
#include "mwif_pbem/record_log/csv.h"

namespace mwif {
namespace {

constexpr std::size_t most_lines_in_a_row = 40;
constexpr std::ptrdiff_t most_cells = 2'500'000;

/// A spreadsheet's #N/A or #REF!, and the number in "#12", are cells.
bool is_comment(std::string_view text) {
  const std::string_view first = text.substr(0, text.find_first_of(",;\t\" "));
  return text.starts_with('#') && !is_digits(first.substr(1)) && first != "#N/A" &&
         !first.ends_with('!') && !first.ends_with('?');
}

bool is_blank(std::string_view line) {
  // A spreadsheet puts quotes round a comment that has a comma.
  const std::size_t first = line.find_first_not_of(" \t,;\"");
  return first == std::string_view::npos || is_comment(line.substr(first)) ||
         lower(trim(line)).starts_with("sep=");
}

/// Nothing where the line is no row of cells. `open` says whether more text could make it one.
std::optional<Strings> cells_if_any(const std::string& line, bool& open) {
  try {
    return cells_of(line);
  } catch (const Error& error) {
    open = error.code() == open_quote;
    return std::nullopt;
  }
}

/// Takes the row that starts at `lines[next]`. Where no later line closes its quote, that is the
/// line alone, and its reader names the fault.
std::string take_row(const Strings& lines, std::size_t& next) {
  std::string row;
  bool open = true;
  for (std::size_t end = next; open && end < std::min(lines.size(), next + most_lines_in_a_row);) {
    row += (end == next ? "" : " ") + lines[end];
    ++end;
    if (const auto cells = cells_if_any(row, open)) {
      next = end;
      const bool wrapped = cells->size() == 1 && trim(row).starts_with('"');
      return wrapped ? split_fields(row, separator_of(row)).front() : row;
    }
  }
  return lines[next++];
}

}  // namespace

void each_row(std::string_view text, const std::string& file,
              const std::function<void(const Row&)>& visit) {
  if (std::ranges::count_if(text, [](char c) { return c == ',' || c == ';' || c == '\t'; }) >
      most_cells) {
    refuse("too-large", fmt::format("{} has more than {} cells", file, most_cells));
  }
  const Strings lines = split(text, "\n");
  for (std::size_t next = 0; next < lines.size();) {
    if (is_blank(lines[next])) {
      ++next;
    } else {
      std::string place = fmt::format("{}:{}", file, next + 1);
      visit({take_row(lines, next), std::move(place)});
    }
  }
}

std::string heading_skipped(const Row& row) {
  return fmt::format("{}: skipped the heading {}.", row.place, in_quotes(squeeze(row.text)));
}

}  // namespace mwif
