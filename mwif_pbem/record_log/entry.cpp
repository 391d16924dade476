#include "mwif_pbem/record_log/entry.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/record_log/csv.h"

namespace mwif {
namespace {

constexpr const char* example =
    "An entry looks like \"ULMv, P1, U199, H2010, H2011\". "
    "For free text, write \"Note, TEXT\".";

[[noreturn]] void bad(const std::string& message, Prose hint = {}) {
  refuse("bad-entry", message, std::move(hint));
}

bool is_free_text(const Code& code) {
  return code.fields.size() == 1 && code.fields.front().type == FieldType::text;
}

/// Whether the first of `fields` is a transaction number. A bare one shows only by the count,
/// and free text has one only in a line with an entry number.
bool starts_with_transaction(const Code* code, const Strings& fields, bool has_number) {
  if (fields.empty() || !numbered("T", fields.front())) {
    return false;
  }
  const bool bare = is_digits(fields.front());
  if (code == nullptr || is_free_text(*code)) {
    return code == nullptr ? !bare : has_number && fields.size() > 1;
  }
  return !code->lone && (!bare || fields.size() > code->fields.size());
}

bool has_quoted_words(const std::string& text) {
  try {
    static_cast<void>(split_fields(text));
    return false;
  } catch (const Error& error) {
    return error.code() != open_quote;
  }
}

using ValueReader = std::string (*)(const Vocabulary&, FieldType, const std::string&);

Entry tidied(const Vocabulary& words, Entry entry, ValueReader read) {
  const std::string text = entry.text();
  if (text.size() > limits::entry_bytes) {
    bad(fmt::format("an entry is at most {} bytes long", limits::entry_bytes));
  }
  if (printable(text) != text || contains(text, '\n')) {
    bad("an entry is one line of plain UTF-8 text, with no control characters");
  }
  check_not_derived(*words.catalog, entry);
  const Code* code = words.catalog->find(entry.code);
  if (code == nullptr) {
    return entry;
  }
  if (code->option != 0 && !contains(words.table.setup->options, code->option)) {
    bad(fmt::format("{} ({}) needs option {}, which this game does not use", entry.code,
                    code->about, code->option));
  }
  if (entry.fields.size() + 1 == code->fields.size() &&
      code->fields.back().type == FieldType::optional_unit) {
    entry.fields.emplace_back();
  }
  // The published form leaves out empty fields at the end.
  while ((code->keeps || code->plays_card()) && entry.fields.size() < code->fields.size() &&
         code->fields[entry.fields.size()].type == FieldType::text) {
    entry.fields.emplace_back();
  }
  if (entry.fields.size() != code->fields.size()) {
    bad(fmt::format("{} takes {}, not {}", entry.code, counted(code->fields.size(), "field"),
                    entry.fields.size()),
        "The form is: " + form_of(entry.code, *code) + ".");
  }
  for (std::size_t index = 0; index < entry.fields.size(); ++index) {
    const Field& field = code->fields[index];
    try {
      entry.fields[index] = read(words, field.type, std::string(trim(entry.fields[index])));
    } catch (const Error& error) {
      bad(fmt::format("{}, {}: {}", entry.code, field.label(), error.what()),
          "The form is: " + form_of(entry.code, *code) + ".");
    }
  }
  return entry;
}

}  // namespace

std::string Entry::text() const {
  constexpr std::size_t usual_bytes = 60;
  std::string line;
  line.reserve(usual_bytes);
  append_field(code, line);
  for (const std::string& field : fields) {
    line += ", ";
    append_field(field, line);
  }
  return line;
}

Entry Entry::split(std::string_view text) {
  Entry entry{{}, split_fields(text)};
  entry.code = std::move(entry.fields.front());
  entry.fields.erase(entry.fields.begin());
  return entry;
}

std::string code_named(const Catalog& catalog, std::string_view typed) {
  if (typed.size() > 2 && typed.starts_with('[') && typed.ends_with(']')) {
    typed = trim(typed.substr(1, typed.size() - 2));
  }
  if (catalog.find(std::string(typed)) != nullptr) {
    return std::string(typed);
  }
  Strings alike = catalog.names();
  std::erase_if(alike, [&](const std::string& name) { return lower(name) != lower(typed); });
  if (alike.size() > 1) {
    bad(fmt::format("{} could be {}", in_quotes(typed), in_words(alike, "or")));
  }
  if (alike.empty() && !is_code_name(typed)) {
    bad(in_quotes(typed) + " is not an entry code." + did_you_mean(typed, catalog.names()),
        catalog.find("ULMv") != nullptr
            ? example
            : prose("{} lists them. For free text, write \"Note, TEXT\".", Act::codes));
  }
  return alike.empty() ? std::string(typed) : alike.front();
}

void check_not_derived(const Catalog& catalog, const Entry& entry) {
  if (const Code* code = catalog.find(entry.code); code != nullptr && code->derived) {
    bad(fmt::format("{} ({}) is written by the tool, never by a player", entry.code, code->about));
  }
}

std::optional<std::string> note_text(std::string_view line) {
  line = trim(line);
  const std::string start = lower(line.substr(0, 5));
  return start == "note:" || start == "note," ? std::optional(squeeze(line.substr(5)))
                                              : std::nullopt;
}

TypedEntry read_typed(const Vocabulary& words, std::string_view line) {
  line = trim(line);
  // A note needs no quotes, so those in it need not be CSV's.
  if (const auto text = note_text(line); text && (line[4] == ':' || has_quoted_words(*text))) {
    return {tidied(words, {"Note", {*text}}, typed_value), {}, {}};
  }
  const char separator = separator_of(line);
  Strings fields = cells_of(line);
  const std::size_t all_fields = fields.size();
  TypedEntry typed;
  if (const auto number = numbered("E", fields.front()); number && fields.size() > 1) {
    typed.number = *number;
    fields.erase(fields.begin());
  }
  typed.entry = {code_named(*words.catalog, fields.front()), {fields.begin() + 1, fields.end()}};
  Strings& rest = typed.entry.fields;
  const Code* code = words.catalog->find(typed.entry.code);
  if (code == nullptr && typed.number.empty() && !rest.empty() &&
      words.catalog->find(rest.front()) != nullptr) {
    bad(in_quotes(typed.entry.code) + " is not an entry's number");
  }
  typed.derived = code != nullptr && code->derived && !typed.number.empty();
  // A spreadsheet with a column for transactions leaves it empty for a code that has none.
  if (code != nullptr && rest.size() == code->fields.size() + 1 && rest.front().empty()) {
    rest.erase(rest.begin());
  } else if (starts_with_transaction(code, rest, !typed.number.empty())) {
    typed.transaction = numbered("T", rest.front()).value();
    rest.erase(rest.begin());
  }
  if (code != nullptr && is_free_text(*code) && rest.size() > 1) {
    // Its commas were not quoted, so the text is all that follows the fields before it.
    for (std::size_t field = rest.size(); field < all_fields; ++field) {
      line.remove_prefix(line.find(separator) + 1);
    }
    rest = {squeeze(line.substr(0, line.find_last_not_of(std::string{separator, ' '}) + 1))};
  }
  if (!typed.derived) {
    typed.entry = tidied(words, std::move(typed.entry), typed_value);
  }
  return typed;
}

Entry read_stored(const Vocabulary& words, std::string_view text) {
  Entry entry = Entry::split(text);
  entry.code = code_named(*words.catalog, entry.code);
  entry = tidied(words, std::move(entry), tidy_value);
  if (entry.text() != text) {
    bad(in_quotes(text) + " is not written as the tool writes entries");
  }
  return entry;
}

}  // namespace mwif
