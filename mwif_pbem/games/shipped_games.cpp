#include "mwif_pbem/games/shipped_games.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/games/skirmish/skirmish.h"
#include "mwif_pbem/games/wif_variants.h"
#include "mwif_pbem/record_log/units.h"

namespace mwif {
namespace {

/// Release 0.1.0 lacks it.
void drop_codes_of_semantics_2(Catalog& catalog) {
  std::erase_if(catalog.codes,
                [](const auto& named) { return named.second.voids || named.second.keeps; });
}

/// The rules and codes that this release would have put into that charter, if it knows the game.
std::optional<Rulebook> usual_book(const Charter& charter) {
  if (charter.referee) {
    Rulebook book = skirmish::rulebook();
    book.ruleset = skirmish::usual_ruleset(charter);
    return book;
  }
  for (const Rulebook* book : {&world_in_flames(), &skirmish::rulebook()}) {
    if (fold(book->ruleset.name) == fold(charter.ruleset->name)) {
      Rulebook usual = *book;
      usual.ruleset = wif::variant_of(charter.ruleset) ? *charter.ruleset : book->ruleset;
      return usual;
    }
  }
  return std::nullopt;
}

/// Takes those that `usual` lacks out of `catalog`, and describes them.
Strings take_own_codes(Catalog& catalog, const Catalog& usual) {
  Strings added;
  for (const std::string& name : catalog.names()) {
    if (usual.find(name) == nullptr) {
      added.push_back(fmt::format("{} ({})", name, catalog.find(name)->about));
      catalog.codes.erase(name);
    }
  }
  return added;
}

}  // namespace

Rulebook rulebook_named(const std::string& typed, const Path& file) {
  if (fold(typed) == "wif" || fold(typed) == "worldinflames") {
    return world_in_flames();
  }
  if (fold(typed) == "wifquick" && !path_exists(file)) {
    Rulebook book = world_in_flames();
    book.ruleset = wif::ruleset_of({wif::Sequence::quick});
    return book;
  }
  if (fold(typed) == skirmish::referee_name) {
    return skirmish::rulebook();
  }
  if (!path_exists(file)) {
    refuse("no-rules",
           fmt::format("there are no rules {}.{}", in_quotes(typed),
                       did_you_mean(typed, {"wif", "skirmish"})),
           how_to_name_rules);
  }
  return read_rulebook(read_text_file(file), file.string());
}

const Strings& referee_keys() {
  static const Strings keys = {"map", "armies", "pieces"};
  return keys;
}

std::optional<RefereeTerms> engage_referee(Rulebook& book, const IniSection& game,
                                           const Path& ini) {
  const bool refereed = !book.referee.empty();
  for (const std::string& key :
       refereed ? Strings{"units", "codes", "free_rolls", "first_side"} : referee_keys()) {
    if (const IniValue* value = game.find(key)) {
      refuse(
          "bad-ini",
          fmt::format("{}: {} has no use for {}", value->place, book.ruleset.name, in_quotes(key)),
          refereed ? "Take the line out." : "It goes with \"rules = skirmish\".");
    }
  }
  return refereed ? std::optional(skirmish::prepare(game, ini, book.ruleset)) : std::nullopt;
}

void vary_rules(Rulebook& book, const IniSection& game, const std::vector<int>& options) {
  if (const std::optional<wif::Variant> named = wif::variant_of(book.ruleset);
      named && named->sequence != wif::Sequence::of_semantics_1) {
    wif::Variant variant = wif::read_variant(game, options);
    variant.sequence = game.find("pace") == nullptr ? named->sequence : variant.sequence;
    variant.land_dice = variant.land_dice ? variant.land_dice : named->land_dice;
    book.ruleset = wif::ruleset_of(variant);
    return;
  }
  for (const std::string& key : wif::variant_keys()) {
    if (const IniValue* value = game.find(key)) {
      refuse("bad-ini",
             fmt::format("{}: {} is only for World in Flames as it comes with the tool",
                         value->place, in_quotes(key)),
             "Take the line out. Rules of your own say such things in their file.");
    }
  }
}

Notices fit_to_semantics_1(Charter& charter) {
  Catalog catalog = Catalog::from(charter.catalog.parsed());
  drop_codes_of_semantics_2(catalog);
  charter.catalog = to_json(catalog);
  std::optional<wif::Variant> variant = wif::variant_of(charter.ruleset);
  if ((!variant && needs_semantics_2(charter.ruleset)) ||
      std::ranges::any_of(std::views::values(catalog.codes), &Code::plays_card)) {
    refuse("old-semantics", "this dice server is of release 0.1.0, and cannot run these rules",
           "Use a newer server, or do without bundled, any_order, anytime, each, targets, "
           "goes_on and card fields.");
  }
  Notices notices;
  if (const std::string bare = Units::without_traits(charter.units);
      std::exchange(charter.units, bare) != bare) {
    notices.push_back(
        {"no-unit-traits",
         "Warning: this dice server is too old for units' type, cost and strength, so "
         "this game does without them."});
  }
  if (!variant) {
    return notices;
  }
  if (std::exchange(variant->sequence, wif::Sequence::of_semantics_1) == wif::Sequence::quick) {
    notices.push_back(
        {"no-quick-pace",
         "Warning: this dice server is too old for the quick pace, so this game has the "
         "published sequence of play."});
  }
  charter.ruleset = wif::ruleset_of(*variant);
  return notices;
}

std::unique_ptr<const Referee> referee_of(const Charter& charter) {
  if (charter.referee && charter.referee->name != skirmish::referee_name) {
    refuse_newer_format("this game's referee, " + in_quotes(charter.referee->name) + ",");
  }
  return charter.referee ? skirmish::referee(charter) : nullptr;
}

Notices notices_on_rules(const Charter& charter) {
  static_cast<void>(referee_of(charter));
  const std::optional<Rulebook> book = usual_book(charter);
  Catalog catalog = Catalog::from(charter.catalog.parsed());
  Catalog usual = book ? Catalog::from(book->catalog) : shipped_codes("catalog.yaml");
  usual.aliases = book ? usual.aliases : catalog.aliases;
  if (charter.semantics < 2) {
    drop_codes_of_semantics_2(usual);
  }
  const Strings added = take_own_codes(catalog, usual);

  Notices remarks;
  if (!book) {
    remarks.push_back(
        {"own-rules", prose("This game has the founder's own rules, {}. {} prints them.",
                            in_quotes(charter.ruleset->name), Act::show_rules)});
  }
  if (encode(catalog) != encode(usual) ||
      (book && (encode(charter.ruleset) != encode(book->ruleset) ||
                book->referee.empty() == charter.referee.has_value()))) {
    remarks.push_back(
        {"other-rules",
         "Warning: this game's sequence of play or entry codes differ from this release's own. The "
         "founder has another release, or has changed them. Ask which, before you play."});
  }
  if (const std::string settings = wif::settings_in_words(charter.ruleset); !settings.empty()) {
    remarks.push_back({"own-settings", "In this game " + settings + "."});
  }
  if (const Strings parts = charter.referee ? skirmish::own_parts(charter) : Strings();
      !parts.empty()) {
    remarks.push_back({"own-pieces", "This game has the founder's own " + join(parts, ", and ") +
                                         ". They need not be even."});
  }
  if (!added.empty()) {
    remarks.push_back({"own-codes", "This game has entry codes of its own: " + join(added) + "."});
  }
  return remarks;
}

Strings remarks_on_rules(const Charter& charter) { return texts_of(notices_on_rules(charter)); }

}  // namespace mwif
