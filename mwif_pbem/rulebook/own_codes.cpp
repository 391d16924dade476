#include "mwif_pbem/rulebook/own_codes.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "mwif_pbem/rulebook/yaml_codec.h"

namespace mwif {
namespace {

Strings steps_in(const Yaml& value, const Ruleset& ruleset) {
  Strings ids;
  for (const Yaml& item : value.as_list()) {
    Strings parts = split(item.as_text(), "/");
    for (std::string& part : parts) {
      const auto step = std::ranges::find(ruleset.steps, lower(trim(part)),
                                          [](const Step& each) { return lower(each.id); });
      if (step == ruleset.steps.end()) {
        item.refuse("there is no step " + in_quotes(part), "Give its number, as in 11.2.");
      }
      part = step->id;
    }
    ids.push_back(join(parts, "/"));
  }
  return ids;
}

void set(Code& code, const Yaml& value, const Ruleset& ruleset) {
  const std::map<std::string, bool*> switches = {
      {"lone", &code.lone}, {"any_side", &code.any_side}, {"hands_over", &code.hands_over}};
  if (const auto flag = switches.find(value.key); flag != switches.end()) {
    *flag->second = value.as_yes_or_no();
  } else if (value.key == "about" || value.key == "says") {
    (value.key == "about" ? code.about : code.says) = squeeze(value.as_text());
  } else if (value.key == "fields") {
    for (const Yaml& item : value.as_list()) {
      const std::string text = squeeze(item.as_text());
      code.fields.push_back(within(item.place, [&] { return Field::parse(text); }));
    }
  } else if (value.key == "steps") {
    code.steps = steps_in(value, ruleset);
  } else if (value.key == "rolls") {
    for (const Yaml& source : value.as_list()) {
      code.rolls.push_back({steps_in(source, ruleset), {}, {}});
    }
  } else if (value.key == "state") {
    code.state = from_yaml<UnitState>(value);
  } else if (value.key == "force") {
    code.force = from_yaml<Joining>(value);
  } else {
    for (const Yaml& fact : value.as_map()) {
      code.facts[squeeze(fact.key)] = squeeze(fact.as_text());
    }
  }
}

}  // namespace

void add_own_codes(const Yaml& file, const Ruleset& ruleset, Catalog& catalog) {
  const std::vector<Yaml> top = file.as_map_of({"codes"});
  if (top.empty() || top.front().as_map().empty()) {
    file.refuse("the file defines no code", "ini_examples/codes.yaml shows how to.");
  }
  for (const Yaml& definition : top.front().as_map()) {
    const Strings known = catalog.names();
    if (const auto same = std::ranges::find(known, lower(definition.key), lower);
        same != known.end()) {
      definition.refuse(
          fmt::format("there is already a code {} ({})", *same, catalog.find(*same)->about));
    }
    Code code;
    for (const Yaml& value :
         definition.as_map_of({"about", "says", "fields", "steps", "rolls", "lone", "any_side",
                               "state", "force", "hands_over", "facts"})) {
      set(code, value, ruleset);
    }
    if (code.about.empty()) {
      definition.refuse(in_quotes(definition.key) +
                        " needs a line such as \"about: a fort is built\"");
    }
    within(definition.place, [&] { check_code(definition.key, code); });
    catalog.codes[definition.key] = std::move(code);
  }
}

}  // namespace mwif
