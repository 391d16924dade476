#include "mwif_pbem/games/wif_variants.h"

#include <fmt/core.h>

#include <algorithm>

namespace mwif::wif {
namespace {

constexpr std::string_view land_combat = "11.7.9.2";
constexpr const char* weather = "6";
constexpr const char* fixed_weather = "W1-first";
constexpr int two_dice_option = 43;
constexpr Dice two_dice{2, 10};
constexpr int highest_weather = 12;

/// The game's first impulse gets a phase of its own, with no weather roll.
void fix_first_weather(Ruleset& ruleset, int roll) {
  const auto usual = std::ranges::find(ruleset.phases, "W1", &Phase::id);
  Phase first = *usual;
  first.shown_as = std::exchange(first.id, fixed_weather);
  first.rolls.clear();
  std::erase(first.steps, weather);
  first.reminder = fmt::format("The scenario's first weather roll is {}.", roll);
  ruleset.phases.insert(usual + 1, std::move(first));
  std::ranges::find(ruleset.phases, "S3", &Phase::id)->then.front().go = fixed_weather;
}

}  // namespace

const Strings& variant_keys() {
  static const Strings keys = {"pace", "land_dice", "first_weather"};
  return keys;
}

Variant read_variant(const IniSection& game, const std::vector<int>& options) {
  Variant variant;
  if (const IniValue* pace = game.find("pace")) {
    variant.sequence =
        pace->one_of({"published", "quick"}) == 0 ? Sequence::published : Sequence::quick;
  }
  if (const IniValue* dice = game.find("land_dice")) {
    variant.land_dice = dice->read(Dice::parse);
  } else if (contains(options, two_dice_option)) {
    variant.land_dice = two_dice;
  }
  if (const IniValue* roll = game.find("first_weather")) {
    variant.first_weather = roll->number(1, highest_weather);
  }
  return variant;
}

Ruleset ruleset_of(const Variant& variant) {
  Ruleset ruleset = world_in_flames().ruleset;
  if (variant.sequence != Sequence::published) {
    revise(ruleset,
           variant.sequence == Sequence::quick ? "wif/quick.yaml" : "wif/semantics-1.yaml");
  }
  if (variant.land_dice) {
    std::ranges::find(ruleset.steps, land_combat, &Step::id)->dice = variant.land_dice;
  }
  if (variant.first_weather != 0) {
    fix_first_weather(ruleset, variant.first_weather);
  }
  return ruleset;
}

std::optional<Variant> variant_of(const Ruleset& ruleset) {
  const Step* combat = ruleset.thrown_step(land_combat);
  if (combat == nullptr) {
    return std::nullopt;
  }
  Variant variant{needs_semantics_2(ruleset) ? Sequence::published : Sequence::of_semantics_1,
                  combat->dice};
  variant.sequence = ruleset.bundled ? Sequence::quick : variant.sequence;
  if (const auto first = std::ranges::find(ruleset.phases, fixed_weather, &Phase::id);
      first != ruleset.phases.end()) {
    const Strings words = split_list(first->reminder, " .");
    variant.first_weather = words.empty() ? 0 : parse_int(words.back()).value_or(0);
  }
  return encode(ruleset_of(variant)) == encode(ruleset) ? std::optional(variant) : std::nullopt;
}

std::string settings_in_words(const Ruleset& ruleset) {
  const Variant variant = variant_of(ruleset).value_or(Variant());
  Strings parts;
  if (variant.sequence == Sequence::quick) {
    parts.emplace_back("the pace is quick");
  }
  if (variant.land_dice && variant.land_dice != world_in_flames().ruleset.step(land_combat).dice) {
    parts.push_back("land combat is rolled with " + variant.land_dice->text());
  }
  if (variant.first_weather != 0) {
    parts.push_back(fmt::format("the first weather roll is {}", variant.first_weather));
  }
  return in_words(parts);
}

}  // namespace mwif::wif
