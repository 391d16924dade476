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

[[noreturn]] void bad(const std::string& message, std::string hint = {}) {
  refuse("bad-entry", message, std::move(hint));
}

/// "U199" for "U199", "u199" or "199", and nothing for anything else.
std::optional<std::string> numbered(char prefix, std::string_view value) {
  if (lower(value).starts_with(lower({&prefix, 1}))) {
    value.remove_prefix(1);
  }
  return is_digits(value) ? std::optional(prefix + std::string(value)) : std::nullopt;
}

bool is_decimal(std::string_view value) {
  if (value.starts_with('+') || value.starts_with('-')) {
    value.remove_prefix(1);
  }
  const Strings parts = split(value, ".");
  return parts.size() <= 2 && std::ranges::all_of(parts, is_digits);
}

/// A spreadsheet may save with semicolons or tabs. The first one after the code decides.
char separator_of(std::string_view line) {
  const std::size_t first = line.find_first_of(",;\t");
  return first == std::string_view::npos ? ',' : line[first];
}

std::string form_of(const std::string& name, const Code& code) {
  Strings words = {name};
  for (const Field& field : code.fields) {
    words.push_back(field.name);
  }
  return fmt::format("The form is: {}.", join(words));
}

bool is_free_text(const Code& code) {
  return code.fields.size() == 1 && code.fields.front().type == FieldType::text;
}

/// Whether the first of `fields` is a transaction number. A bare one shows only by the count.
bool starts_with_transaction(const Code* code, const Strings& fields) {
  if (fields.empty() || !numbered('T', fields.front())) {
    return false;
  }
  const bool bare = is_digits(fields.front());
  if (code == nullptr || is_free_text(*code)) {
    return !bare && (code == nullptr || fields.size() > 1);
  }
  return !code->lone && (!bare || fields.size() > code->fields.size());
}

}  // namespace

std::string Entry::text() const {
  Strings all = fields;
  all.insert(all.begin(), code);
  return join_fields(all);
}

Entry Entry::split(std::string_view text) {
  const Strings all = split_fields(text);
  return {all.front(), {all.begin() + 1, all.end()}};
}

std::string EntryReader::code_named(std::string_view typed) const {
  if (typed.size() > 2 && typed.starts_with('[') && typed.ends_with(']')) {
    typed = trim(typed.substr(1, typed.size() - 2));
  }
  Strings alike;
  for (const auto& [name, code] : catalog_->codes) {
    if (name == typed) {
      return name;
    }
    if (name.size() == typed.size() && lower(name) == lower(typed)) {
      alike.push_back(name);
    }
  }
  if (alike.size() > 1) {
    bad(fmt::format("{} could be {}", in_quotes(typed), in_words(alike, "or")));
  }
  const bool wordlike = typed.size() >= 3 && typed.size() <= 4 && slug(typed) == lower(typed) &&
                        !contains(typed, '-') && !is_digits(typed.substr(0, 1));
  if (alike.empty() && !wordlike) {
    bad(in_quotes(typed) + " is not an entry code", example);
  }
  return alike.empty() ? std::string(typed) : alike.front();
}

std::string EntryReader::actor_named(FieldType type, const std::string& value) const {
  if (const auto country = numbered('C', value);
      country && (type == FieldType::country || !is_digits(value))) {
    return *country;
  }
  if (const auto player = numbered('P', value)) {
    const auto number = static_cast<std::size_t>(parse_int(player->substr(1)).value_or(0));
    if (number < 1 || number > table_->names.size()) {
      bad(fmt::format("this game has players P1 to P{}, and no {}", table_->names.size(), *player));
    }
    return Seat(number - 1).text();
  }
  std::vector<std::pair<std::string, std::string>> known = {{"MWIF", "MWIF"}};
  for (const Side& side : table_->ruleset->sides) {
    for (const std::string& power : side.powers) {
      known.emplace_back(power, power);
    }
  }
  known.insert(known.end(), catalog_->aliases.begin(), catalog_->aliases.end());
  for (const Seat seat : table_->seats()) {
    known.emplace_back(table_->names[seat.index()], seat.text());
  }
  Strings names;
  for (const auto& [name, meaning] : known) {
    if (fold(name) == fold(value)) {
      return meaning;
    }
    names.push_back(name);
  }
  // Minor countries are many, and the catalog does not list them.
  if (type == FieldType::country && !fold(value).empty() && !numbered('U', value)) {
    return value;
  }
  bad(in_quotes(value) + " is not a player such as P1, a power or MWIF." +
      did_you_mean(value, names));
}

std::string EntryReader::tidied(FieldType type, const std::string& value) const {
  if (type == FieldType::text || (type == FieldType::optional_unit && value.empty())) {
    return value;
  }
  if (value.empty()) {
    bad("it is empty");
  }
  switch (type) {
    case FieldType::unit:
    case FieldType::optional_unit:
      if (const auto unit = numbered('U', value)) {
        return *unit;
      }
      bad(in_quotes(value) + " is not a unit such as U199");
    case FieldType::place:
      return numbered('H', value).value_or(value);
    case FieldType::number:
    case FieldType::roll:
      if (type == FieldType::roll ? !is_digits(value) : !is_decimal(value)) {
        bad(in_quotes(value) + " is not a number");
      }
      return value;
    default:
      return actor_named(type, value);
  }
}

Entry EntryReader::tidied(Entry entry) const {
  const std::string text = entry.text();
  if (text.size() > limits::entry_bytes) {
    bad(fmt::format("an entry is at most {} bytes long", limits::entry_bytes));
  }
  if (printable(text) != text || contains(text, '\n')) {
    bad("an entry is one line of plain UTF-8 text, with no control characters");
  }
  const Code* code = catalog_->find(entry.code);
  if (code == nullptr) {
    return entry;
  }
  if (code->derived) {
    bad(fmt::format("{} ({}) is written by the tool, never by a player", entry.code, code->about));
  }
  if (code->option != 0 && !contains(table_->setup->options, code->option)) {
    bad(fmt::format("{} ({}) needs option {}, which this game does not use", entry.code,
                    code->about, code->option));
  }
  if (entry.fields.size() + 1 == code->fields.size() &&
      code->fields.back().type == FieldType::optional_unit) {
    entry.fields.emplace_back();
  }
  if (entry.fields.size() != code->fields.size()) {
    bad(fmt::format("{} takes {}, not {}", entry.code, counted(code->fields.size(), "field"),
                    entry.fields.size()),
        form_of(entry.code, *code));
  }
  for (std::size_t index = 0; index < entry.fields.size(); ++index) {
    const Field& field = code->fields[index];
    try {
      entry.fields[index] = tidied(field.type, std::string(trim(entry.fields[index])));
    } catch (const Error& error) {
      bad(fmt::format("{}, {}: {}", entry.code, field.name, error.what()),
          form_of(entry.code, *code));
    }
  }
  return entry;
}

TypedEntry EntryReader::read_typed(std::string_view line) const {
  line = trim(line);
  if (constexpr std::string_view as_shown = "note:";
      lower(line.substr(0, as_shown.size())) == as_shown) {
    return {tidied(Entry{"Note", {squeeze(line.substr(as_shown.size()))}}), {}};
  }
  const char separator = separator_of(line);
  Strings fields = split_fields(line, separator);
  std::ranges::transform(fields, fields.begin(), squeeze);
  while (fields.size() > 1 && fields.back().empty()) {
    fields.pop_back();
  }
  const std::size_t all_fields = fields.size();
  if (fields.size() > 1 && numbered('E', fields.front())) {
    fields.erase(fields.begin());
  }
  TypedEntry typed{{code_named(fields.front()), {fields.begin() + 1, fields.end()}}, {}};
  Strings& rest = typed.entry.fields;
  const Code* code = catalog_->find(typed.entry.code);
  if (starts_with_transaction(code, rest)) {
    typed.transaction = numbered('T', rest.front()).value();
    rest.erase(rest.begin());
  }
  if (code != nullptr && is_free_text(*code) && rest.size() > 1) {
    // Its commas were not quoted, so the text is all that follows the fields before it.
    for (std::size_t field = rest.size(); field < all_fields; ++field) {
      line.remove_prefix(line.find(separator) + 1);
    }
    rest = {squeeze(line)};
  }
  typed.entry = tidied(std::move(typed.entry));
  return typed;
}

Entry EntryReader::read_stored(std::string_view text) const {
  Entry entry = Entry::split(text);
  entry.code = code_named(entry.code);
  entry = tidied(std::move(entry));
  if (entry.text() != text) {
    bad(in_quotes(text) + " is not written as the tool writes entries");
  }
  return entry;
}

}  // namespace mwif
