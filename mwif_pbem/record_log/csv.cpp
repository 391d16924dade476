#include "mwif_pbem/record_log/csv.h"

#include "common/base/error.h"

namespace mwif {
namespace {

/// Takes the quoted field at the start of `rest`.
std::string take_quoted(std::string_view& rest) {
  std::string field;
  while (rest.starts_with('"')) {
    const std::size_t end = rest.find('"', 1);
    if (end == std::string_view::npos) {
      refuse(open_quote, "a quote is not closed");
    }
    field += rest.substr(1, end - 1);
    rest.remove_prefix(end + 1);
    field += rest.starts_with('"') ? "\"" : "";
  }
  return field;
}

bool starts_formula(std::string_view text) {
  const bool signed_number =
      text.size() > 1 && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return text.starts_with('=') || text.starts_with('@') ||
         ((text.starts_with('+') || text.starts_with('-')) && !signed_number);
}

}  // namespace

Strings split_fields(std::string_view line, char separator) {
  constexpr std::size_t usual_fields = 6;
  Strings fields;
  fields.reserve(usual_fields);
  while (true) {
    while (line.starts_with(' ') || (line.starts_with('\t') && separator != '\t')) {
      line.remove_prefix(1);
    }
    const bool quoted = line.starts_with('"');
    const std::string inside = quoted ? take_quoted(line) : "";
    const std::size_t end = line.find(separator);
    const std::string_view outside = trim(line.substr(0, end));
    if (quoted && !outside.empty()) {
      refuse("bad-entry", "there is text after a closing quote",
             "Put the whole field in quotes, and write each quote inside it twice.");
    }
    fields.emplace_back(quoted ? inside : outside);
    if (end == std::string_view::npos) {
      return fields;
    }
    line.remove_prefix(end + 1);
  }
}

char separator_of(std::string_view line) {
  bool quoted = false;
  for (const char c : line) {
    quoted = quoted != (c == '"');
    if (!quoted && (c == ',' || c == ';' || c == '\t')) {
      return c;
    }
  }
  return ',';
}

Strings cells_of(std::string_view line, std::optional<char> separator) {
  Strings cells = split_fields(line, separator.value_or(separator_of(line)));
  std::ranges::transform(cells, cells.begin(), squeeze);
  while (cells.size() > 1 && cells.back().empty()) {
    cells.pop_back();
  }
  return cells;
}

void append_field(std::string_view field, std::string& line) {
  if (std::ranges::none_of(field, [](char c) { return c == ',' || c == '"'; }) &&
      trim(field).size() == field.size()) {
    line += field;
  } else {
    line += "\"" + replace_all(field, "\"", "\"\"") + "\"";
  }
}

std::string join_fields(const Strings& fields) {
  std::string line;
  for (const std::string& field : fields) {
    line += &field == fields.data() ? "" : ", ";
    append_field(field, line);
  }
  return line;
}

// Spreadsheets ignore a quote that follows a space, and some split at semicolons. So a formula
// could also start after any separator inside a field.
std::string inert(std::string_view field) {
  std::string text;
  bool at_start = true;
  for (std::size_t at = 0; at < field.size(); ++at) {
    const char c = field[at];
    if (at_start && starts_formula(field.substr(at, field.find_first_of(",;", at) - at))) {
      text += '\'';
    }
    at_start = c == ',' || c == ';' || (at_start && (c == ' ' || c == '"'));
    text += c;
  }
  return text;
}

}  // namespace mwif
