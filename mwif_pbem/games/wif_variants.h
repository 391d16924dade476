#pragma once

// The settings of game.ini that change the sequence of play of World in Flames.

#include "common/platform/ini.h"
#include "mwif_pbem/rulebook/rulebook.h"

namespace mwif::wif {

enum class Sequence : std::uint8_t { published, quick, of_semantics_1 };

struct Variant {
  Sequence sequence{};
  std::optional<Dice> land_dice{};
  int first_weather = 0;  ///< 0 where it is rolled.
};

[[nodiscard]] const Strings& variant_keys();
/// `options` are the game's optional rules.
[[nodiscard]] Variant read_variant(const IniSection& game, const std::vector<int>& options);

[[nodiscard]] Ruleset ruleset_of(const Variant& variant);
/// Nothing unless some variant has just this ruleset.
[[nodiscard]] std::optional<Variant> variant_of(const Ruleset& ruleset);
/// What such a variant has set that the published rules have otherwise, or "".
[[nodiscard]] std::string settings_in_words(const Ruleset& ruleset);

}  // namespace mwif::wif
