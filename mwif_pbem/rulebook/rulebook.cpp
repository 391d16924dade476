#include "mwif_pbem/rulebook/rulebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/rulebook/yaml_codec.h"

namespace mwif {
namespace {

constexpr std::string_view wif_name = "World in Flames";
constexpr int usual_turns = 100;
constexpr int usual_highest_option = 99;
constexpr int usual_modifier = 99;

/// In the order of the style sheet's colours.
constexpr std::array<const char*, limits::max_players> side_names = {
    "Blues", "Greens", "Oranges", "Purples", "Reds", "Teals", "Pinks", "Greys"};

struct RulesFile {
  Format format;
  std::string name;
  std::vector<Side> sides;
  Strings calendar;
  std::string start;
  std::optional<int> turns;
  std::vector<Fact> facts;
  std::vector<Step> steps;
  std::vector<Phase> phases;
  std::map<std::string, std::string> aliases;
  std::optional<int> highest_option;
  std::map<std::string, std::string> refused_options;
  std::vector<Scenario> scenarios;
  bool bundled = false;
  MWIF_FIELDS(format, name, sides, calendar, start, turns, facts, steps, phases, aliases,
              highest_option, refused_options, scenarios, bundled)
};

struct Revision {
  bool bundled = false;
  std::vector<Fact> facts;
  std::vector<Step> steps;
  std::vector<Phase> phases;
  Strings without_steps;
  Strings without_phases;
  MWIF_FIELDS(bundled, facts, steps, phases, without_steps, without_phases)
};

/// One that is new goes after the one before it in `revised`.
template <class Part>
void put_in(std::vector<Part>& parts, const std::vector<Part>& revised, const Strings& without,
            std::string Part::* key) {
  std::erase_if(parts, [&](const Part& part) { return contains(without, part.*key); });
  auto next = parts.end();
  for (const Part& part : revised) {
    auto place = std::ranges::find(parts, part.*key, key);
    if (place == parts.end()) {
      place = parts.insert(next, part);
    } else {
      *place = part;
    }
    next = place + 1;
  }
}

void complete(std::vector<Number>& numbers) {
  for (Number& number : numbers) {
    number.about = number.about.empty() ? number.name : number.about;
    if (number.samples.empty()) {
      number.samples = {number.min, number.max};
    }
  }
}

/// Either of an id and a name will do for both.
template <class Part>
void complete_names(Part& part) {
  part.id = part.id.empty() ? slug(part.name) : part.id;
  part.name = part.name.empty() ? part.id : part.name;
  complete(part.numbers);
}

void complete(Step& step) {
  complete_names(step);
  if (step.lottery) {
    step.dice = lottery_dice;
    step.fixed = true;
  }
  step.once = step.once || step.lottery || step.contest || !step.numbers.empty();
}

/// `next` is the phase after it in the file, or for the last the first.
void complete(Phase& phase, const std::string& next, bool last) {
  if (!phase.announce.empty() && phase.kind == PhaseKind::sequential) {
    phase.kind = PhaseKind::announcement;
  }
  if (!phase.owed && phase.announce.empty() &&
      (!phase.steps.empty() || !phase.choices.empty() || !phase.numbers.empty())) {
    refuse("bad-ruleset", "nobody owes it, so nobody would ever play it",
           "Add a line such as \"owed: each phasing\".");
  }
  std::string words = phase.announce;
  for (const char* known : {"{turn}", "{impulse}", "{initiative}", "{first}", "{first-players}"}) {
    words = replace_all(words, known, "");
  }
  if (contains(words, '{')) {
    refuse("bad-ruleset", "its announcement has something in braces that cannot be filled in",
           "Those are {turn}, {impulse}, {initiative}, {first} and {first-players}.");
  }
  if (phase.then.empty() || phase.then.back().when) {
    if (last) {
      refuse("bad-ruleset",
             "it is a dead end: no phase follows it, and it has no branch that always holds",
             "End it with a branch such as \"- {advance: next-side}\" or \"- {advance: end}\" "
             "under \"then:\".");
    }
    phase.then.emplace_back();
  }
  for (Branch& branch : phase.then) {
    branch.go = branch.go.empty() && branch.advance != Advance::end ? next : branch.go;
  }
  for (Choice& choice : phase.choices) {
    choice.about = choice.about.empty() ? choice.name : choice.about;
    if (choice.name != slug(choice.name)) {
      refuse("bad-ruleset", fmt::format("the choice {} could not be typed", in_quotes(choice.name)),
             "Give it a name of small letters, digits and dashes.");
    }
  }
}

/// Numbers and dice that depend on how many sides there are.
void fit_contests(Ruleset& ruleset, bool anew) {
  for (Step& step : ruleset.steps) {
    if (!step.contest || !step.dice || (!anew && !step.numbers.empty())) {
      continue;
    }
    step.dice->count = static_cast<int>(ruleset.sides.size());
    step.numbers.clear();
    for (const Side& side : ruleset.sides) {
      step.numbers.push_back({slug(side.name),
                              "the modifier for " + side.name,
                              -usual_modifier,
                              usual_modifier,
                              {0},
                              true});
    }
  }
}

template <class Part>
void note_places(const Yaml& file, const std::string& kind, const std::vector<Part>& parts,
                 Rulebook& book) {
  for (const Yaml& member : file.as_map_of(codec::names_of<RulesFile>())) {
    const std::vector<Yaml> items =
        member.key == kind + "s" ? member.as_list() : std::vector<Yaml>();
    for (std::size_t index = 0; index < items.size(); ++index) {
      book.places[kind + " " + parts[index].id] = items[index].place;
    }
  }
}

/// The checks name a phase or a step, and this adds its line.
void check_in_place(const Rulebook& book, const std::string& file,
                    const std::function<void()>& check) {
  try {
    check();
  } catch (const Error& error) {
    const auto place = book.places.find(split(error.what(), ":").front());
    throw error.at(place == book.places.end() ? file : place->second);
  }
}

std::vector<Scenario> scenarios_of(const RulesFile& given) {
  std::vector<Scenario> scenarios = given.scenarios;
  if (scenarios.empty()) {
    scenarios.emplace_back().name = given.name;
  }
  int number = 0;
  for (Scenario& scenario : scenarios) {
    ++number;
    scenario.number = scenario.number == 0 ? number : scenario.number;
    scenario.start = scenario.start.empty() ? given.start : scenario.start;
    scenario.turns = scenario.turns == 0 ? given.turns.value_or(usual_turns) : scenario.turns;
    if (scenario.start.empty() != given.calendar.empty()) {
      refuse("bad-ruleset", "a calendar and a start go together",
             R"(Write them as in "calendar: [Spring, Fall]" and "start: Spring 1901".)");
    }
    if (scenario.turns < 1 || scenario.turns > limits::turns) {
      refuse("bad-ruleset",
             fmt::format("a game has 1 to {} turns, not {}", limits::turns, scenario.turns));
    }
  }
  return scenarios;
}

void complete_phases(std::vector<Phase>& phases) {
  for (std::size_t index = 0; index < phases.size(); ++index) {
    within("phase " + phases[index].id, [&] {
      complete(phases[index], phases[(index + 1) % phases.size()].id, index + 1 == phases.size());
    });
  }
}

}  // namespace

void Rulebook::seat(std::size_t players) {
  if (side_each) {
    ruleset.sides.clear();
    for (std::size_t index = 0; index < players; ++index) {
      ruleset.sides.push_back({side_names.at(index), {side_names.at(index)}});
    }
  }
  fit_contests(ruleset, side_each);
}

Rulebook read_rulebook(std::string_view text, const std::string& file) {
  const Yaml yaml = Yaml::parse(text, file);
  auto given = from_yaml<RulesFile>(yaml);
  if (given.name.empty() || given.phases.empty()) {
    refuse("bad-ruleset", file + ": a ruleset needs a name and phases",
           "ini_examples/take-turns.yaml is a whole one.");
  }
  for (Side& side : given.sides) {
    side.powers = side.powers.empty() ? Strings{side.name} : side.powers;
  }
  for (Step& step : given.steps) {
    complete(step);
  }
  for (Phase& phase : given.phases) {
    phase.shown_as = phase.id.empty() && phase.shown_as.empty() ? phase.name : phase.shown_as;
    complete_names(phase);
  }

  Rulebook book{given.aliases,
                given.highest_option.value_or(usual_highest_option),
                given.refused_options,
                {},
                {},
                given.sides.empty(),
                {},
                {}};
  note_places(yaml, "step", given.steps, book);
  note_places(yaml, "phase", given.phases, book);
  check_in_place(book, file, [&] {
    complete_phases(given.phases);
    book.scenarios = scenarios_of(given);
    book.ruleset = {given.name,  given.sides,  given.calendar, given.facts,
                    given.steps, given.phases, given.bundled};
    book.seat(limits::min_players);
    check_ruleset(book.ruleset);
    for (const Scenario& scenario : book.scenarios) {
      within("the start", [&] { return period_named(scenario.start, book.ruleset); });
    }
  });

  Catalog catalog = shipped_codes("catalog.yaml");
  // A copy with house rules is still played with the game's codes.
  if (given.name == wif_name) {
    catalog.codes.merge(shipped_codes("wif/catalog.yaml").codes);
  }
  catalog.aliases = book.aliases;
  book.catalog = to_json(catalog);
  return book;
}

int period_named(const std::string& typed, const Ruleset& ruleset) {
  constexpr std::size_t year_digits = 4;
  if (ruleset.calendar.empty()) {
    if (!typed.empty()) {
      refuse("bad-turn", ruleset.name + " has no calendar, and starts with turn 1");
    }
    return 0;
  }
  const std::string text = fold(typed);
  for (std::size_t index = 0; index < ruleset.calendar.size(); ++index) {
    const std::string name = fold(ruleset.calendar[index]);
    const std::string year = text.starts_with(name) ? text.substr(name.size()) : "";
    if (year.size() == year_digits && is_digits(year)) {
      return (parse_int(year).value() * static_cast<int>(ruleset.calendar.size())) +
             static_cast<int>(index);
    }
  }
  refuse("bad-turn", in_quotes(typed) + " is not a turn",
         "Write one of " + in_words(ruleset.calendar, "or") + ", and the year in four digits.");
}

Catalog shipped_codes(const std::string& path) {
  return from_json<Catalog>(Yaml::parse(shipped_file(path), path).json());
}

void revise(Ruleset& ruleset, const std::string& path) {
  auto revision = from_yaml<Revision>(Yaml::parse(shipped_file(path), path));
  for (Step& step : revision.steps) {
    complete(step);
  }
  complete_phases(revision.phases);
  ruleset.bundled = ruleset.bundled || revision.bundled;
  put_in(ruleset.facts, revision.facts, {}, &Fact::name);
  put_in(ruleset.steps, revision.steps, revision.without_steps, &Step::id);
  put_in(ruleset.phases, revision.phases, revision.without_phases, &Phase::id);
  check_ruleset(ruleset);
}

const Rulebook& world_in_flames() {
  static const Rulebook book = read_rulebook(shipped_file("wif/wif.yaml"), "wif.yaml");
  return book;
}

}  // namespace mwif
