#include "mwif_pbem/record_log/values.h"

#include <fmt/core.h>

#include "common/base/unicode.h"

namespace mwif {
namespace {

[[noreturn]] void bad_value(const std::string& message) { refuse("bad-entry", message); }

bool is_decimal(std::string_view value) {
  if (value.starts_with('+') || value.starts_with('-')) {
    value.remove_prefix(1);
  }
  const Strings parts = split(value, ".");
  return parts.size() <= 2 && std::ranges::all_of(parts, is_digits);
}

std::string tidy_number(const std::string& value) {
  std::string number = replace_all(value, ",", ".");
  if (!is_decimal(number)) {
    bad_value(in_quotes(value) + " is not a number");
  }
  if (number != value && split(value, ",").back().size() == 3) {
    bad_value(
        fmt::format("{} could be {} or {}", in_quotes(value), replace_all(value, ",", ""), number));
  }
  return number;
}

std::string without_padding(std::string_view number) {
  const bool negative = number.starts_with('-');
  number.remove_prefix(std::min(number.find_first_not_of("+-0"), number.size()));
  if (contains(number, '.')) {
    number = number.substr(0, number.find_last_not_of('0') + 1);
    number.remove_suffix(number.ends_with('.') ? 1 : 0);
  }
  return (negative && !number.empty() ? "-" : "") + std::string(number);
}

std::string tidy_yes_no(const std::string& value) {
  if (contains(Strings{"yes", "y", "true", "on", "1"}, lower(value))) {
    return "Yes";
  }
  if (contains(Strings{"no", "n", "false", "off", "0"}, lower(value))) {
    return "No";
  }
  bad_value(in_quotes(value) + " is not Yes or No");
}

/// Each name for a power or a side, with what it means.
std::vector<std::pair<std::string, std::string>> power_names(const Vocabulary& words) {
  std::vector<std::pair<std::string, std::string>> known;
  for (const Side& side : words.table.ruleset->sides) {
    known.emplace_back(side.name, side.name);
    for (const std::string& power : side.powers) {
      known.emplace_back(power, power);
    }
  }
  known.insert(known.end(), words.catalog->aliases.begin(), words.catalog->aliases.end());
  return known;
}

std::string tidy_actor(const Vocabulary& words, FieldType type, const std::string& value) {
  const Strings& players = words.table.names;
  if (const auto country = numbered("C", value);
      country && (type == FieldType::country || !is_digits(value))) {
    return *country;
  }
  if (const auto player = numbered("P", value)) {
    const auto number = static_cast<std::size_t>(parse_int(player->substr(1)).value_or(0));
    if (number < 1 || number > players.size()) {
      bad_value(fmt::format("this game has players P1 to P{}, and no {}", players.size(), *player));
    }
    return Seat(number - 1).text();
  }
  auto known = power_names(words);
  known.emplace_back("MWIF", "MWIF");
  for (const Seat seat : words.table.seats()) {
    known.emplace_back(players[seat.index()], seat.text());
  }
  const std::string folded = fold(value);
  Strings names;
  for (const auto& [name, meaning] : known) {
    if (name == value || fold(name) == folded) {
      return meaning;
    }
    names.push_back(name);
  }
  // Minor countries are many, and the catalog does not list them.
  if (type == FieldType::country && !folded.empty() && !numbered("U", value)) {
    return value;
  }
  bad_value(in_quotes(value) + " is not a player such as P1, a power or MWIF." +
            did_you_mean(value, names));
}

void refuse_misspelt_power(const Vocabulary& words, const std::string& country) {
  if (country.size() < shortest_misspelling || !words.side_of(country).empty()) {
    return;
  }
  for (const auto& [name, power] : power_names(words)) {
    if (lower(country).front() == lower(name).front() && slips_between(country, name) == 1) {
      bad_value(fmt::format("{} is not a power. Did you mean {}?", in_quotes(country), power));
    }
  }
}

}  // namespace

void Vocabulary::add_names(const std::map<std::string, std::string>& added) {
  if (!added.empty() && own_names.use_count() != 1) {
    own_names = std::make_shared<Names>(*names);
    names = own_names.get();
  }
  for (const auto& [id, name] : added) {
    own_names->add(id, name);
  }
}

std::optional<Seat> Vocabulary::seat_of(const std::string& actor) const {
  const std::string_view digits = actor.starts_with('P') ? std::string_view(actor).substr(1) : "";
  const auto number =
      static_cast<std::size_t>(is_digits(digits) ? parse_int(digits).value_or(0) : 0);
  return number >= 1 && number <= table.names.size() ? std::optional(Seat(number - 1))
                                                     : std::nullopt;
}

std::string Vocabulary::side_of(const std::string& actor) const {
  if (const auto seat = seat_of(actor)) {
    return table.side_of(*seat);
  }
  for (const Side& side : table.ruleset->sides) {
    if (side.name == actor || contains(side.powers, actor)) {
      return side.name;
    }
  }
  return "";
}

bool Vocabulary::owns(const std::string& actor, const std::string& owner,
                      const std::string& side) const {
  const auto seat = seat_of(actor);
  return actor == side || key_of(actor) == key_of(owner) ||
         (seat && contains(table.powers[seat->index()], owner));
}

std::string Vocabulary::shown(const std::string& actor) const {
  const auto seat = seat_of(actor);
  return seat ? table.names[seat->index()] : actor;
}

std::string tidy_value(const Vocabulary& words, FieldType type, const std::string& value) {
  if (type == FieldType::text || (type == FieldType::optional_unit && value.empty())) {
    return value;
  }
  if (value.empty()) {
    bad_value("it is empty");
  }
  if (type == FieldType::card) {
    return value;
  }
  if (is_actor(type)) {
    return tidy_actor(words, type, value);
  }
  if (is_place(type)) {
    return numbered("H", value).value_or(value);
  }
  if (is_unit(type)) {
    if (const auto unit = numbered("U", value)) {
      return *unit;
    }
    bad_value(in_quotes(value) + " is not a unit such as U199." +
              did_you_mean(value, words.names->all('U')));
  }
  if (type == FieldType::force) {
    if (!is_digits(value) && numbered("U", value)) {
      bad_value(in_quotes(value) + " is a unit, not a task force such as TF1");
    }
    return numbered("TF", value).value_or(value);
  }
  if (type == FieldType::roll && !is_digits(value)) {
    bad_value(in_quotes(value) + " is not a number");
  }
  return type == FieldType::yes_no ? tidy_yes_no(value) : tidy_number(value);
}

std::string typed_value(const Vocabulary& words, FieldType type, const std::string& value) {
  if (is_unit(type) || is_place(type)) {
    return tidy_value(words, type, words.names->id_named(is_unit(type) ? 'U' : 'H', value));
  }
  std::string tidy = tidy_value(words, type, value);
  if (type == FieldType::country) {
    refuse_misspelt_power(words, tidy);
  }
  return tidy;
}

void refuse_misspelling(const std::string& typed, const Strings& usual) {
  const auto meant = std::ranges::find_if(
      usual, [&](const std::string& word) { return slips_between(typed, word) == 1; });
  if (meant != usual.end() && std::ranges::count(usual, fold(typed), fold) == 0) {
    bad_value(fmt::format("{} is not understood. Did you mean {}?", in_quotes(typed), *meant));
  }
}

bool same_number(std::string_view a, std::string_view b) {
  return without_padding(a) == without_padding(b);
}

}  // namespace mwif
