#include "mwif_pbem/record_log/catalog.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/record_log/phrase.h"

namespace mwif {
namespace {

void need(bool holds, const std::string& message) {
  if (!holds) {
    refuse("bad-catalog", message);
  }
}

std::size_t count_of(const Code& code, FieldType type) {
  return static_cast<std::size_t>(std::ranges::count(code.fields, type, &Field::type));
}

void check_pairs(const Code& code, FieldType first, FieldType second) {
  Strings firsts;
  Strings seconds;
  for (const Field& field : code.fields) {
    if (field.type == first || field.type == second) {
      (field.type == first ? firsts : seconds).push_back(field.name);
    }
  }
  need(firsts == seconds, fmt::format("each {} field needs a field of type {} with the same name",
                                      name_of(first), name_of(second)));
}

void check_effects(const Code& code) {
  const bool unit = count_of(code, FieldType::unit) > 0;
  const bool force = count_of(code, FieldType::force) > 0;
  const std::size_t from = count_of(code, FieldType::from);
  const std::size_t to = count_of(code, FieldType::to);
  need(to <= 1 && from <= to, "a move has one `to` field, and at most one `from` field");
  need(unit || force || to + count_of(code, FieldType::before) == 0,
       "it needs a unit or force field, to say what moves or is counted");
  need(!code.state || unit || count_of(code, FieldType::optional_unit) > 0,
       "`state` needs a unit field");
  need(!code.force || (unit && force), "`force` needs a unit field and a force field");
  need(!code.hands_over || (unit && std::ranges::any_of(code.fields, is_actor, &Field::type)),
       "`hands_over` needs a unit field and a country field");
  check_pairs(code, FieldType::before, FieldType::after);
  check_pairs(code, FieldType::used_before, FieldType::used_after);
}

/// The tool writes these with so many fields. Were one open to players, they could type in a roll.
void check_tools_codes(const Catalog& catalog) {
  const std::map<std::string, std::size_t> written = {
      {"Mode", 4}, {"Scen", 1}, {"OptR", 3}, {"AddP", 4}, {"Adde", 2}, {"ARDi", 3},
      {"Bid", 3},  {"ARBi", 4}, {"Roll", 8}, {"Draw", 8}, {"Ask", 9},  {"Pool", 5},
      {"Hide", 3}, {"Show", 4}, {"File", 4}, {"Done", 4}, {"Note", 1}};
  for (const auto& [name, fields] : written) {
    const Code* code = catalog.find(name);
    const bool note = name == "Note";
    need(code != nullptr && code->derived != note && code->option == 0 &&
             code->fields.size() == fields &&
             count_of(*code, FieldType::text) + (note ? 0
                                                      : count_of(*code, FieldType::player) +
                                                            count_of(*code, FieldType::number)) ==
                 fields,
         "it must have the code " + name + " as the tool writes it");
  }
}

}  // namespace

MWIF_CODEC(template, Code);
MWIF_CODEC(template, Catalog);

Field Field::parse(std::string_view text) {
  const std::size_t space = std::min(text.find(' '), text.size());
  const std::string type = lower(text.substr(0, space));
  const auto types = names(FieldType{});
  if (!contains(types, type)) {
    refuse("bad-catalog",
           in_quotes(type) + " is not a type of field." +
               did_you_mean(type, {types.begin(), types.end()}),
           "A field is a type and a name, as in \"unit Unit\". The types are " +
               in_words({types.begin(), types.end()}) + ".");
  }
  const std::string_view name = trim(text.substr(space));
  return {from_json<FieldType>(type), name.empty() ? type : std::string(name)};
}

std::string Field::text() const { return name_of(type) + " " + name; }

std::string Field::label() const {
  if (type == FieldType::before || type == FieldType::used_before) {
    return name + " before";
  }
  return type == FieldType::after || type == FieldType::used_after ? name + " after" : name;
}

const Strings& RollSource::steps_while(const std::string& phasing) const {
  return side.empty() || side == phasing ? steps : otherwise;
}

bool RollSource::covers(const std::string& step, const std::string& phasing) const {
  return contains(steps_while(phasing), step) ||
         contains(steps_while(phasing), split(step, "/").back());
}

bool Code::plays_card() const { return count_of(*this, FieldType::card) > 0; }

std::string form_of(const std::string& name, const Code& code) {
  Strings words = {name};
  std::ranges::transform(code.fields, std::back_inserter(words), &Field::label);
  return join(words);
}

bool is_code_name(std::string_view name) {
  return name.size() >= 3 && name.size() <= 4 && slug(name) == lower(name) &&
         !contains(name, '-') && !is_digits(name.substr(0, 1));
}

void check_code(const std::string& name, const Code& code) {
  need(is_code_name(name),
       in_quotes(name) + " is not a code: that is three or four letters or digits, a letter first");
  within(name, [&] {
    check_label("`about`", code.about, limits::label_bytes);
    for (const Field& field : code.fields) {
      check_label("a field's name", field.name, limits::label_bytes);
    }
    need(count_of(code, FieldType::roll) == code.rolls.size(),
         "`rolls` must name the steps of each roll field");
    check_effects(code);
    need(!code.voids || (code.fields.size() == 2 && code.fields.front().type == FieldType::number),
         "`voids` needs a number and a reason");
    need(!code.keeps || code.fields.size() == (code.keeps == Upkeep::unit ? 7U : 2U),
         "it does not have the fields that `keeps` needs");
    if (!code.says.empty()) {
      check_phrase(code.says, code.fields.size());
    }
    for (const auto& [subject, fact] : code.facts) {
      check_phrase(subject, code.fields.size());
      check_phrase(fact, code.fields.size());
    }
  });
}

Catalog Catalog::from(const Json& json) {
  return within("the entry catalog", [&] {
    auto catalog = from_json<Catalog>(json);
    for (const auto& [name, code] : catalog.codes) {
      check_code(name, code);
    }
    check_tools_codes(catalog);
    return catalog;
  });
}

const Code* Catalog::find(const std::string& code) const {
  const auto found = codes.find(code);
  return found == codes.end() ? nullptr : &found->second;
}

Strings Catalog::names() const {
  Strings all;
  for (const auto& [name, code] : codes) {
    all.push_back(name);
  }
  return all;
}

}  // namespace mwif
