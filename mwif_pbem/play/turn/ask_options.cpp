#include "mwif_pbem/play/turn/ask_options.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/rules/quantity.h"
#include "mwif_pbem/play/turn/purposes.h"
#include "mwif_pbem/record_log/units.h"
#include "mwif_pbem/record_log/values.h"

namespace mwif {
namespace {

constexpr std::size_t most_lacks_named = 3;

/// Such as HQ, MECH, FTR2 or HQ-A. "Panzer IV" ends in a number.
bool looks_like_type(const std::string& word) {
  const std::size_t letters =
      std::min(word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), word.size());
  return letters >= 2 && letters <= 4 && word.size() <= letters + 2 &&
         (letters == word.size() || contains(std::string_view("-0123456789"), word[letters])) &&
         word.find_first_not_of("IVXL") != std::string::npos;
}

/// The name and the type in "Army Group North HQ". The type is "" where it ends in none.
std::pair<std::string, std::string> name_and_type(const Names& names, const std::string& text,
                                                  bool of_units) {
  const std::size_t space = text.rfind(' ');
  if (space == std::string::npos) {
    return {text, ""};
  }
  const std::string name = text.substr(0, space);
  const std::string last = text.substr(space + 1);
  const bool known = names.id_named('U', text) != text;
  const bool starts_known =
      !is_digits(name) && (numbered("U", name) || names.id_named('U', name) != name);
  if ((of_units && looks_like_type(last)) || (starts_known && !known)) {
    return {known ? text : name, last};
  }
  return {text, ""};
}

void check_one_type(const Names& names, const std::string& name, const std::string& type) {
  const std::size_t space = name.rfind(' ');
  if (space != std::string::npos && looks_like_type(name.substr(space + 1)) &&
      names.id_named('U', name) == name) {
    refuse("bad-ask",
           fmt::format("in {}, both {} and {} could be the type", in_quotes(name + " " + type),
                       name.substr(space + 1), type),
           "Say which, with type=... after the whole name.");
  }
}

void check_number(const Option& option, const std::string& key) {
  if (const std::string value = option.attribute(key);
      !value.empty() && lower(value) != "none" && !Quantity::parse(value)) {
    refuse("bad-ask",
           fmt::format("the {} of {} is {}, which orders cannot compare", key,
                       in_quotes(option.name), in_quotes(value)),
           "Nothing was sent. Write one number, or none.");
  }
}

Option read_option(const Names& names, const std::string& typed) {
  std::string text = Option::tidied(typed);
  if (const std::size_t equals = text.find('='); equals != std::string::npos) {
    const std::size_t word = text.find_last_of(' ', equals) + 1;
    const std::string name = text.substr(0, equals);
    if (word == 0 || names.id_named('U', name) != name) {
      text.replace(equals, 1, " cost=");
    }
  }
  Option option = Option::parse(text);
  for (auto& [key, value] : option.attributes) {
    key = lower(key);
    refuse_misspelling(key, {"cost", "type", "strength", "distance"});
  }
  return option;
}

}  // namespace

Strings attributes_listed(const Question& question) {
  constexpr std::string_view lead = "each with its ";
  Strings listed;
  if (const std::size_t start = question.options.find(lead); start != std::string::npos) {
    const std::string rest = question.options.substr(start + lead.size());
    for (const std::string& words :
         split_list(replace_all(rest.substr(0, rest.find(", and ")), " and ", ","))) {
      listed.push_back(lower(split(words, " ").back()));
    }
  }
  for (const Rule& rule : question.defaults) {
    for (const Sort& sort : rule.by) {
      if (!contains(listed, sort.attribute)) {
        listed.push_back(sort.attribute);
      }
    }
  }
  return listed;
}

void spell_options(const Names& names, const Question& question, Strings& options) {
  if (!takes_options(question.kind)) {
    spell_choices(question, options);
    return;
  }
  const Strings listed = attributes_listed(question);
  const bool of_units = contains(listed, "type") || contains(listed, "strength");
  std::vector<Option> read;
  Strings short_names;
  for (const std::string& typed : options) {
    Option& option = read.emplace_back(read_option(names, typed));
    auto [name, type] = option.attribute("type").empty()
                            ? name_and_type(names, option.name, of_units)
                            : std::pair(option.name, std::string());
    if (!type.empty()) {
      check_one_type(names, name, type);
      option.attributes.emplace_back("type", std::move(type));
    }
    short_names.push_back(std::move(name));
  }
  for (std::size_t index = 0; index < read.size(); ++index) {
    Option& option = read[index];
    // "1st INF" and "1st CAV" are two units.
    if (const std::string& name = short_names[index];
        numbered("U", name) || std::ranges::count(short_names, name) == 1) {
      option.name = name;
    }
    const std::string unit = names.id_named('U', option.name);
    option.name = unit != option.name ? unit : names.id_named('H', option.name);
    options[index] = option.text();
  }
}

void spell_options(const Processor& present, const Question& question, Strings& options) {
  spell_options(*present.words().names, question, options);
  if (!takes_options(question.kind)) {
    return;
  }
  for (std::string& text : options) {
    Option option = Option::parse(text);
    const Piece* unit = present.board().find(option.name);
    if (unit == nullptr) {
      continue;
    }
    for (const std::string& key : attributes_listed(question)) {
      if (std::string value = trait_of(*unit, key);
          !value.empty() && option.attribute(key).empty()) {
        option.attributes.emplace_back(key, std::move(value));
      }
    }
    text = option.text();
  }
}

std::string unit_spelt_out(const Names& names, const std::string& typed) {
  const auto [name, type] =
      contains(typed, ',') ? std::pair(typed, std::string()) : name_and_type(names, typed, true);
  return names.id_or_text('U', name) + (type.empty() ? "" : ", " + type);
}

void check_options_whole(const Question& question, const Strings& options) {
  if (!takes_options(question.kind) || (options.size() == 1 && question.kind != AnswerKind::some)) {
    return;
  }
  const Strings listed = attributes_listed(question);
  Strings lacks;
  for (const std::string& text : options) {
    const Option option = Option::parse(text);
    for (const char* key : {"cost", "strength", "distance"}) {
      check_number(option, key);
    }
    Strings lacking = listed;
    std::erase_if(lacking, [&](const std::string& key) { return !option.attribute(key).empty(); });
    if (!lacking.empty() && lacks.size() < most_lacks_named) {
      lacks.push_back(fmt::format("{} has no {}", in_quotes(option.name), in_words(lacking, "or")));
    }
  }
  if (!lacks.empty()) {
    refuse("bad-ask",
           fmt::format("{}. The other side's orders can go by each option's {}", join(lacks, "; "),
                       in_words(listed)),
           fmt::format("Nothing was sent. Write each as \"NAME {}=...\", and {}=none where a thing "
                       "has none.",
                       join(listed, "=... "), listed.back()));
  }
}

}  // namespace mwif
